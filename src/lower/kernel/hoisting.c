/* Clears the loops of what need not be in them. */
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "lower/kernel/kernel.h"

/* ---- Counts. An inlined callee leaves its caller's rc.inc and its own rc.dec behind. ---- */

static bool is_blind_to_counts(const Op *op)
{
    return op_own_effects(op) == 0 || op->info->dialect == &memref_dialect ||
           op_is(op, REUSSIR_PANIC) || op_is(op, REUSSIR_RC_INC);
}

static bool cancel_in_block(Rewriter *rw, Block *block, bool *changed);

/* Returns whether the op, with all that is left in it, is blind to counts. */
static bool cancel_inside(Rewriter *rw, Op *op, bool *changed)
{
    bool is_blind = is_blind_to_counts(op);
    for (size_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, op_region(op, i))
            is_blind &= cancel_in_block(rw, block, changed);
    }
    return is_blind;
}

static bool cancel_in_block(Rewriter *rw, Block *block, bool *changed)
{
    Map increments = {0}; /* The latest of each box, since something last looked at a count. */
    bool is_blind = true;
    FOR_EACH_OP_SAFE (op, block) {
        Op *increment = is_plain_release(op) ? map_get(&increments, op_operand(op, 0)) : NULL;
        if (increment) {
            map_remove(&increments, op_operand(op, 0));
            rewriter_erase_op(rw, increment);
            rewriter_erase_op(rw, op);
            *changed = true;
        } else if (op_is(op, REUSSIR_RC_INC)) {
            map_put(&increments, op_operand(op, 0), op);
        } else if (!cancel_inside(rw, op, changed)) {
            map_free(&increments);
            is_blind = false;
        }
    }
    map_free(&increments);
    return is_blind;
}

bool cancel_idle_counts(Rewriter *rw, Op *function)
{
    bool changed = false;
    cancel_inside(rw, function, &changed);
    return changed;
}

/* ---- Pure ops ---- */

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
