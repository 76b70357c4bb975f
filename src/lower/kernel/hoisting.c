/* Clears the loops of what need not be in them. */
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "lower/kernel/kernel.h"

static bool is_induction_variable(const Value *value)
{
    return value->is_argument && value->index == 0 &&
           op_is(block_parent(value_block(value)), SCF_FOR);
}

/* The other reussir ops may hold only under the test that they stand in, as a cast to one case
 * does. */
static bool may_leave_loops(const Op *op)
{
    bool is_array_borrow =
        op_is(op, REUSSIR_RC_BORROW) && type_is_box_of(op_operand(op, 0)->type, REUSSIR_ARRAY_TYPE);
    if (op->info->dialect == &reussir_dialect && !is_array_borrow &&
        !op_is(op, REUSSIR_ARRAY_VIEW) && !op_is(op, REUSSIR_RECORD_EXTRACT))
        return false;
    for (size_t i = 0; i < op->operand_count; i++) {
        if (is_induction_variable(op_operand(op, i)))
            return false;
    }
    return op->region_count == 0 && op->result_count != 0 && op_is_pure(op);
}

static bool defines_an_operand(const Op *holder, const Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        if (block_parent(value_block(op_operand(op, i))) == holder)
            return true;
    }
    return false;
}

/* NULL if it depends on the innermost loop around it, or is in none. */
static Op *outermost_loop_to_leave(const Op *op)
{
    Op *loop = NULL;
    for (Op *holder = op_parent(op);
         !op_has_trait(holder, ISOLATED) && !defines_an_operand(holder, op);
         holder = op_parent(holder)) {
        if (op_has_trait(holder, LOOP_LIKE))
            loop = holder;
    }
    return loop;
}

bool hoist_out_of_nests(Rewriter *rw, Op *function)
{
    OpVec ops = {0};
    bool changed = false;
    op_collect(function, NULL, &ops);
    for (size_t i = 0; i < ops.count; i++) {
        Op *loop = may_leave_loops(ops.items[i]) ? outermost_loop_to_leave(ops.items[i]) : NULL;
        if (loop) {
            rewriter_before(rw, loop);
            rewriter_move(rw, ops.items[i]);
            changed = true;
        }
    }
    vec_free(&ops);
    return changed;
}
