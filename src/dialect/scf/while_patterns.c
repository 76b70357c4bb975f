/* Canonicalization of scf.while. */
#include "dialect/arith/arith.h"
#include "dialect/scf/hooks.h"
#include "ir/fold.h"

static Op *condition_op(const Op *loop)
{
    return while_before(loop)->last;
}

static Value *condition_of(const Op *loop)
{
    return op_operand(condition_op(loop), 0);
}

static Values forwarded(const Op *loop)
{
    return values_drop(op_operands(condition_op(loop)), 1);
}

/* The body runs only when the condition holds. */
static bool assume_condition(Rewriter *rw, Op *loop)
{
    Value *truth = NULL;
    for (size_t i = 0; i < loop->result_count; i++) {
        Value *argument = block_argument(while_after(loop), i);
        if (values_at(forwarded(loop), i) != condition_of(loop) || !value_is_used(argument))
            continue;
        if (!truth)
            truth = build_bool(rw, true);
        rewriter_replace_uses(rw, argument, truth);
    }
    return truth != NULL;
}

/* Folds the body's comparisons of `argument` that repeat `test`, or its negation. The argument
 * stands for the operand `side` of the test. */
static bool fold_repeated_tests(Rewriter *rw, const Op *test, size_t side, const Value *argument)
{
    IntPredicate known = (IntPredicate)op_int_attr(test, "predicate");
    OpVec repeats = {0};
    FOR_EACH_USE (use, argument) {
        if (!op_is(use->op, ARITH_CMPI))
            continue;
        IntPredicate asked = (IntPredicate)op_int_attr(use->op, "predicate");
        if (use_index(use) == side && op_operand(use->op, 1 - side) == op_operand(test, 1 - side) &&
            (asked == known || asked == cmpi_negated(known)))
            vec_push(&repeats, use->op);
    }
    for (size_t i = 0; i < repeats.count; i++)
        replace_with(rw, repeats.items[i],
                     build_bool(rw, op_int_attr(repeats.items[i], "predicate") == known));
    bool changed = repeats.count != 0;
    vec_free(&repeats);
    return changed;
}

static bool assume_comparison(Rewriter *rw, Op *loop)
{
    const Op *test = value_op_if(condition_of(loop), ARITH_CMPI);
    bool changed = false;
    for (size_t i = 0; test && i < loop->result_count; i++)
        for (size_t side = 0; side < 2; side++)
            if (values_at(forwarded(loop), i) == op_operand(test, side))
                changed |=
                    fold_repeated_tests(rw, test, side, block_argument(while_after(loop), i));
    return changed;
}

/* Whether the first region forwards all its arguments, but in another order. */
static bool forwards_permutation(const Op *loop)
{
    Values arguments = block_arguments(while_before(loop));
    if (arguments.count != loop->result_count || values_equal(arguments, forwarded(loop)))
        return false;
    Map seen = {0};
    bool is_permutation = true;
    for (size_t i = 0; is_permutation && i < arguments.count; i++) {
        const Value *value = values_at(forwarded(loop), i);
        is_permutation =
            value->is_argument && value_block(value) == while_before(loop) && map_add(&seen, value);
    }
    map_free(&seen);
    return is_permutation;
}

static bool align_arguments(Rewriter *rw, Op *loop)
{
    if (!forwards_permutation(loop))
        return false;

    size_t count = loop->result_count;
    Block *after = while_after(loop);
    Op *condition = condition_op(loop);
    Values arguments = block_arguments(while_before(loop));
    Op *aligned = scf_rebuild(rw, loop, op_operands(loop), values_types(arguments));
    for (size_t i = 0; i < count; i++)
        rewriter_add_argument(rw, after, values_at(arguments, i)->type);

    ValueVec results = {0};
    for (size_t i = 0; i < count; i++) {
        size_t position = op_operand(condition, i + 1)->index;
        rewriter_replace_uses(rw, block_argument(after, 0),
                              block_argument(after, count - i + position));
        rewriter_erase_argument(rw, after, 0);
        rewriter_set_operand(rw, condition, i + 1, values_at(arguments, i));
        vec_push(&results, op_result(aligned, position));
    }
    rewriter_replace_op(rw, loop, VALUES_IN(results));
    vec_free(&results);
    return true;
}

/* An scf.if on the loop's own condition that stands just before it and has nothing in
 * its else; or NULL. */
static Op *sinkable_if(const Op *loop)
{
    Op *branch = condition_op(loop)->previous;
    if (!op_is(branch, SCF_IF) || op_operand(branch, 0) != condition_of(loop) ||
        (if_else(branch) && if_else(branch)->first != if_else(branch)->last))
        return NULL;
    return branch;
}

/* Makes the ops of `block` use new arguments of the body for the values of the first region, and
 * appends those values. */
static void pass_captures(Rewriter *rw, Op *loop, const Block *block, ValueVec *passed)
{
    Map arguments = {0};
    FOR_EACH_OP (root, block) {
        FOR_EACH_NESTED_OP (op, root) {
            for (size_t i = 0; i < op->operand_count; i++) {
                Value *value = op_operand(op, i);
                if (value_block(value) != while_before(loop))
                    continue;
                if (!map_has(&arguments, value)) {
                    map_put(&arguments, value,
                            rewriter_add_argument(rw, while_after(loop), value->type));
                    vec_push(passed, value);
                }
                rewriter_set_operand(rw, op, i, map_get(&arguments, value));
            }
        }
    }
    map_free(&arguments);
}

/* Moves the ops that run only if the loop continues to the start of its body. */
static bool sink_if(Rewriter *rw, Op *loop)
{
    Op *branch = sinkable_if(loop);
    if (!branch)
        return false;

    Op *condition = condition_op(loop);
    Block *after = while_after(loop);
    Op *yield = if_then(branch)->last;
    ValueVec operands = {0};
    values_append(&operands, op_operands(condition));
    pass_captures(rw, loop, if_then(branch), &operands);
    for (size_t i = 0; i < loop->result_count; i++) {
        const Value *value = operands.items[i + 1];
        if (value_op(value) != branch)
            continue;
        operands.items[i + 1] = op_operand(if_else(branch)->last, value->index);
        rewriter_replace_uses(rw, block_argument(after, i), op_operand(yield, value->index));
    }
    rewriter_set_operands(rw, condition, VALUES_IN(operands));
    vec_free(&operands);

    rewriter_erase_op(rw, yield);
    rewriter_at_start(rw, after);
    rewriter_inline_block(rw, if_then(branch), NO_VALUES);
    rewriter_erase_op(rw, branch);
    Op *wider = scf_rebuild(rw, loop, op_operands(loop), values_types(block_arguments(after)));
    rewriter_replace_op(rw, loop, values_slice(op_results(wider), 0, loop->result_count));
    return true;
}

const Pattern scf_while_patterns[] = {
    {SCF_WHILE, "assume-condition", assume_condition},
    {SCF_WHILE, "assume-comparison", assume_comparison},
    {SCF_WHILE, "align-arguments", align_arguments},
    {SCF_WHILE, "sink-if", sink_if},
    {0},
};
