#include "analysis/tail_position.h"

#include "analysis/branches.h"
#include "dialect/func/func.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"

/* Whether, on every path through `start`, control goes from `exit` to the op after its
 * parent. A function whose self tail calls have become a loop makes its other tail calls in
 * the last iteration. */
static bool leaves_parent(const Op *exit, const Block *start)
{
    if (op_is(exit, SCF_CONDITION))
        return truth_through(start, op_operand(exit, 0)) == TRUTH_NEVER;
    return op_is(exit, SCF_YIELD) && op_is_conditional(op_parent(exit));
}

/* Moves the walk out to the parent of its block. Fails if the terminator drops
 * one of the values. */
static bool step_out(TailWalk *walk)
{
    const Op *exit = walk->block->last, *parent = op_parent(exit);
    Values sent = values_drop(op_operands(exit), op_is(exit, SCF_CONDITION));
    for (size_t i = 0; i < walk->values.count; i++) {
        size_t position = 0;
        while (position < sent.count && values_at(sent, position) != walk->values.items[i])
            position++;
        if (position == sent.count)
            return false;
        walk->values.items[i] = op_result(parent, position);
    }
    walk->producer = parent;
    walk->block = parent->block;
    return true;
}

static bool exit_takes_only_values(const TailWalk *walk)
{
    return values_equal(op_operands(walk->block->last), VALUES_IN(walk->values));
}

static bool walk_to_return(TailWalk *walk, TailRule rule, void *data)
{
    const Block *start = walk->block;
    while (rule(walk, data)) {
        if (op_is(walk->block->last, FUNC_RETURN))
            return exit_takes_only_values(walk);
        if (!leaves_parent(walk->block->last, start) || !step_out(walk))
            break;
    }
    return false;
}

bool is_in_tail_position(const Op *op, const Block *block, TailRule rule, void *data)
{
    TailWalk walk = {op, block, {0}};
    values_append(&walk.values, op_results(op));
    bool is_tail = walk_to_return(&walk, rule, data);
    vec_free(&walk.values);
    return is_tail;
}

/* ---- The common rules ---- */

static bool only_pure_ops_follow(TailWalk *walk, void *data)
{
    (void)data;
    const Op *op = walk->producer->next;
    while (op && op != walk->block->last && op_is_pure(op))
        op = op->next;
    return op == walk->block->last;
}

bool is_tail_call(const Op *call)
{
    return is_in_tail_position(call, call->block, only_pure_ops_follow, NULL);
}

static bool nothing_follows(TailWalk *walk, void *data)
{
    (void)data;
    const Op *exit = walk->block->last;
    return walk->producer->next == exit && !op_is(exit, SCF_CONDITION) &&
           exit_takes_only_values(walk);
}

bool is_immediate_tail_call(const Op *call)
{
    return is_in_tail_position(call, call->block, nothing_follows, NULL);
}
