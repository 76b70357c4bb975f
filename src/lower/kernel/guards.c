/* A guard is an scf.if with one side that panics. */
#include "analysis/integers/ranges.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "lower/kernel/kernel.h"

/* What is left to test of a conjunction; NULL if all of it is certain. */
static Value *unproved_part(Rewriter *rw, Ranges *ranges, const Op *guard, Value *condition,
                            int depth)
{
    enum {
        DEEPEST = 8
    };
    const Op *both = depth < DEEPEST ? value_op_if(condition, ARITH_ANDI) : NULL;
    if (!both)
        return ranges_decide(ranges, guard, condition) == TRUTH_ALWAYS ? NULL : condition;
    Value *left = unproved_part(rw, ranges, guard, op_operand(both, 0), depth + 1);
    Value *right = unproved_part(rw, ranges, guard, op_operand(both, 1), depth + 1);
    if (left == op_operand(both, 0) && right == op_operand(both, 1))
        return condition;
    return left && right ? build_binary(rw, ARITH_ANDI, left, right) : left ? left : right;
}

/* The panic need not keep alive an index that cannot be at fault. */
static void forget_proved_bounds(Rewriter *rw, Ranges *ranges, const Op *guard)
{
    Op *panic = leading_panic(if_else(guard));
    ValueVec kept = {0};
    for (size_t i = 0; i < panic->operand_count; i += 2) {
        Value *index = op_operand(panic, i), *extent = op_operand(panic, i + 1);
        if (value_is_inside(index, guard) || value_is_inside(extent, guard) ||
            !ranges_prove(ranges, guard, CMPI_ULT, index, extent))
            values_append(&kept, VALUES(index, extent));
    }
    rewriter_set_operands(rw, panic, VALUES_IN(kept));
    vec_free(&kept);
}

static bool weaken_guard(Rewriter *rw, Ranges *ranges, Op *guard)
{
    Value *condition = op_operand(guard, 0), *rest = condition;
    rewriter_before(rw, guard);
    if (block_panics(if_else(guard))) {
        rest = unproved_part(rw, ranges, guard, condition, 0);
        if (rest && rest != condition)
            forget_proved_bounds(rw, ranges, guard);
    } else if (block_panics(if_then(guard)) &&
               ranges_decide(ranges, guard, condition) == TRUTH_NEVER) {
        rest = build_bool(rw, false);
    }

    if (!rest)
        replace_op_with_block(rw, guard, if_then(guard), NO_VALUES);
    else if (rest != condition)
        rewriter_set_operand(rw, guard, 0, rest);
    return rest != condition;
}

/* In program order, since removing a guard exposes the values that it computed
 * to the later ones. */
bool remove_proved_guards(Rewriter *rw, Op *function)
{
    OpVec branches = {0};
    Ranges ranges = {0};
    bool changed = false;
    op_collect(function, SCF_IF, &branches);
    for (size_t i = 0; i < branches.count; i++)
        changed |= weaken_guard(rw, &ranges, branches.items[i]);
    ranges_free(&ranges);
    vec_free(&branches);
    return changed;
}
