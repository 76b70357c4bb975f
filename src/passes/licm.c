#include "passes/licm.h"

#include "analysis/integers/model.h"
#include "ir/effects.h"
#include "ir/interfaces/loop.h"

enum {
    MAX_HOISTED_DEPTH = 16,
};

/* Whether `root`, or an op inside it, uses a value that is defined directly in `holder`. */
static bool depends_on(const Op *root, const Op *holder)
{
    FOR_EACH_NESTED_OP (op, root)
        for (size_t i = 0; i < op->operand_count; i++)
            if (block_parent(value_block(op_operand(op, i))) == holder)
                return true;
    return false;
}

static void move_before(Rewriter *rw, Op *op, Op *loop)
{
    rewriter_before(rw, loop);
    rewriter_move(rw, op);
}

/* ---- Out of one loop ---- */

void hoist_from_block(Rewriter *rw, Block *block, const Op *end, HoistFilter *may_move)
{
    /* Definitions precede their uses, so one pass also finds the ops that hoisting
     * makes invariant. */
    Op *loop = block_parent(block);
    FOR_EACH_OP_SAFE (op, block) {
        if (op == end)
            break;
        if (!op_has_trait(op, TERMINATOR) && !depends_on(op, loop) && may_move(op))
            move_before(rw, op, loop);
    }
}

static bool surely_starts(const Op *loop)
{
    for (size_t i = 0; i < loop_rank(loop); i++) {
        LoopDimension range = loop_dimension(loop, i);
        int64_t lower, upper;
        if (has_mapped_bounds(range) || !mixed_constant(range.lower, &lower) ||
            !mixed_constant(range.upper, &upper) || lower >= upper ||
            (range.is_unsigned && lower < 0))
            return false;
    }
    return op_is_counted_loop(loop);
}

/* The first op of the loop's block that may not run even once; NULL if all do. An op that
 * may end the process counts as writing. */
static const Op *first_uncertain_op(const Block *block)
{
    const Op *op = block->first;
    if (surely_starts(block_parent(block)))
        while (op && !(op_effects(op) & EFFECT_WRITE))
            op = op->next;
    return op;
}

static void hoist_pure_ops(Rewriter *rw, Block *block)
{
    hoist_from_block(rw, block, first_uncertain_op(block), op_is_pure);
    hoist_from_block(rw, block, NULL, op_can_be_hoisted);
}

void hoist_invariants(Rewriter *rw, Op *loop)
{
    for (size_t i = 0; i < loop->region_count; i++)
        FOR_EACH_BLOCK (block, op_region(loop, i))
            hoist_pure_ops(rw, block);
}

void hoist_all_invariants(Rewriter *rw, Op *root)
{
    FOR_EACH_OP_POSTORDER (op, root)
        if (op_has_trait(op, LOOP_LIKE))
            hoist_invariants(rw, op);
}

/* ---- Out of whole nests ---- */

/* NULL if it depends on the innermost loop around it, or is in none. */
static Op *outermost_loop_to_leave(const Op *op)
{
    Op *loop = NULL;
    for (Op *holder = op_parent(op); !op_has_trait(holder, ISOLATED) && !depends_on(op, holder);
         holder = op_parent(holder))
        if (op_has_trait(holder, LOOP_LIKE))
            loop = holder;
    return loop;
}

bool hoist_from_nests(Rewriter *rw, Op *function, HoistFilter *may_move)
{
    OpVec ops = {0};
    bool changed = false;
    op_collect(function, NULL, &ops);
    for (size_t i = 0; i < ops.count; i++) {
        Op *loop = may_move(ops.items[i]) ? outermost_loop_to_leave(ops.items[i]) : NULL;
        if (loop)
            move_before(rw, ops.items[i], loop);
        changed |= loop != NULL;
    }
    vec_free(&ops);
    return changed;
}

/* ---- One value, with what it is computed from ---- */

static bool is_computed_purely(const Value *value, const Op *loop, unsigned depth)
{
    if (!value_is_inside(value, loop))
        return true;
    const Op *op = value_op(value);
    if (depth == MAX_HOISTED_DEPTH || !op_can_be_hoisted(op))
        return false;
    for (size_t i = 0; i < op->operand_count; i++)
        if (!is_computed_purely(op_operand(op, i), loop, depth + 1))
            return false;
    return true;
}

bool value_can_leave(const Value *value, const Op *loop)
{
    return value_is_invariant(value, loop) && is_computed_purely(value, loop, 0);
}

void hoist_value(Rewriter *rw, Value *value, Op *loop)
{
    if (!value_is_inside(value, loop))
        return;
    Op *op = value_op(value);
    for (size_t i = 0; i < op->operand_count; i++)
        hoist_value(rw, op_operand(op, i), loop);
    move_before(rw, op, loop);
}
