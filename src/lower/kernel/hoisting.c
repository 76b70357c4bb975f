/* Hoists invariant ops out of loop nests. */
#include "dialect/reussir/reussir.h"
#include "ir/effects.h"
#include "ir/interfaces/loop.h"
#include "lower/kernel/kernel.h"
#include "passes/licm.h"

/* Other reussir ops may be valid only under an enclosing test, as a cast to one
 * case of an enum is. */
static bool may_leave_loops(const Op *op)
{
    bool is_array_borrow =
        op_is(op, REUSSIR_RC_BORROW) && type_is_box_of(op_operand(op, 0)->type, REUSSIR_ARRAY_TYPE);
    if (op->info->dialect == &reussir_dialect && !is_array_borrow &&
        !op_is(op, REUSSIR_ARRAY_VIEW) && !op_is(op, REUSSIR_RECORD_EXTRACT))
        return false;
    /* Arithmetic on a counter stays where it is, so that it does not come between two loops of a
     * perfect nest. */
    LoopDimension counted;
    for (size_t i = 0; i < op->operand_count; i++) {
        if (find_counted_dimension(op_operand(op, i), &counted))
            return false;
    }
    return op->region_count == 0 && op->result_count != 0 && op_is_pure(op);
}

bool hoist_out_of_nests(Rewriter *rw, Op *function)
{
    return hoist_from_nests(rw, function, may_leave_loops);
}
