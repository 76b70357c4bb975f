/* Hoists invariant ops out of loop nests. */
#include "dialect/reussir/reussir.h"
#include "ir/effects.h"
#include "ir/equivalence.h"
#include "ir/interfaces/loop.h"
#include "lower/kernel/kernel.h"
#include "passes/licm.h"

enum {
    MAX_FIELD_STEPS = 12, /* Each box on the way to a field takes three ops. */
    MAX_SEARCHED_USES = 64,
};

/* Whether the op is a step in reading a field of a shared box, which never changes. */
static bool reaches_into_box(const Op *op)
{
    return (op_is(op, REUSSIR_RC_BORROW) || op_is(op, REUSSIR_REF_PROJECT) ||
            op_is(op, REUSSIR_REF_LOAD)) &&
           pointer_capability(op_operand(op, 0)->type) == CAPABILITY_SHARED;
}

static bool leads_to_array(const Op *op, unsigned steps)
{
    if (steps == 0 || !reaches_into_box(op))
        return false;
    if (type_is_box_of(op_result_type(op), REUSSIR_ARRAY_TYPE))
        return true;
    FOR_EACH_USE (use, op_result(op, 0)) {
        if (leads_to_array(use->op, steps - 1))
            return true;
    }
    return false;
}

/* The box that a `panic()` seems to return is a constant, which is defined even where that call is
 * not reached. So is what pure ops make of it. */
static bool starts_at_real_box(const Op *op)
{
    while (op && (reaches_into_box(op) || op_is(op, REUSSIR_RECORD_EXTRACT)))
        op = value_op(op_operand(op, 0));
    return !op || op->region_count != 0 || !op_is_pure(op);
}

/* An array that is read from a struct before the loop is known to have its own owner, and one
 * extent throughout. Inside the loop, it could be any array. */
static bool reads_array_field(const Op *op)
{
    return leads_to_array(op, MAX_FIELD_STEPS) && starts_at_real_box(op);
}

/* Other reussir ops may be valid only under an enclosing test, as a cast to one
 * case of an enum is. */
static bool may_leave_loops(const Op *op)
{
    if (reads_array_field(op))
        return true;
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
    return op->region_count == 0 && op->result_count != 0 && op_can_be_hoisted(op);
}

/* An op that has made the same step from the same value whenever `op` runs, or NULL. */
static const Op *find_earlier_step(const Op *op)
{
    size_t searched = 0;
    FOR_EACH_USE (use, op_operand(op, 0)) {
        const Op *other = use->op, *later = op_ancestor_in(op, other->block);
        if (later && later != other && ops_equivalent(other, op) && op_is_before(other, later))
            return other;
        if (++searched == MAX_SEARCHED_USES)
            break;
    }
    return NULL;
}

/* Makes the array whose extent bounds a loop the same value as the one that the loop indexes. CSE
 * would not, since it does not know that a field never changes. */
static void merge_field_reads(Rewriter *rw, Op *function)
{
    OpVec steps = {0};
    FOR_EACH_NESTED_OP (op, function) {
        if (reads_array_field(op))
            vec_push(&steps, op);
    }
    for (size_t i = 0; i < steps.count; i++) {
        const Op *earlier = find_earlier_step(steps.items[i]);
        if (earlier)
            rewriter_replace_op(rw, steps.items[i], op_results(earlier));
    }
    vec_free(&steps);
}

bool hoist_out_of_nests(Rewriter *rw, Op *function)
{
    if (!hoist_from_nests(rw, function, may_leave_loops))
        return false;
    merge_field_reads(rw, function);
    return true;
}
