#include "lower/ownership/last_calls.h"

#include "ir/effects.h"
#include "lower/ownership/passes.h"
#include "lower/ownership/paths.h"

Route result_route(const Op *call)
{
    bool is_boxed = false, is_wrapped = false;
    for (const Value *value = call->result_count == 1 ? op_result(call, 0) : NULL;
         value && value_has_one_use(value) && value->first_use->op->block == value_block(value);) {
        const Op *user = value->first_use->op;
        if (op_is(user, FUNC_RETURN) && user->operand_count == 1)
            return is_boxed ? ROUTE_IN_A_BOX : is_wrapped ? ROUTE_NONE : ROUTE_AS_IT_IS;
        if (op_is(user, SCF_YIELD) && op_is_branch(op_parent(user))) {
            value = op_result(op_parent(user), use_index(value->first_use));
            continue;
        }
        bool boxes = op_creates_fields(user) && !op_named_operand(user, "region");
        is_boxed |= boxes;
        is_wrapped = true;
        value = boxes || op_wraps_operands(user) ? op_result(user, 0) : NULL;
    }
    return ROUTE_NONE;
}

/* Gives `values` the names that they have once `exit` has handed them to its parent's results. */
static bool follow_out(const Op *exit, ValueVec *values)
{
    Values sent = values_drop(op_operands(exit), op_is(exit, SCF_CONDITION));
    for (size_t i = 0; i < values->count; i++) {
        size_t position = 0;
        while (position < sent.count && values_at(sent, position) != values->items[i])
            position++;
        if (position == sent.count)
            return false;
        values->items[i] = op_result(op_parent(exit), position);
    }
    return true;
}

/* The op that ends the block, if only pure ones lie between; otherwise NULL. */
static const Op *exit_after(const Op *op)
{
    for (op = op->next; op->next; op = op->next) {
        if (!op_is_pure(op))
            return NULL;
    }
    return op;
}

/* A function that also calls itself last has become a loop, which its other tail calls leave. */
static bool leaves_parent(const Op *exit, const Op *call)
{
    if (op_is(exit, SCF_CONDITION))
        return truth_through(call->block, op_operand(exit, 0)) == TRUTH_NEVER;
    const Op *parent = op_parent(exit);
    return op_is(exit, SCF_YIELD) && (op_is(parent, SCF_IF) || op_is(parent, SCF_INDEX_SWITCH));
}

bool is_tail_call(const Op *call)
{
    ValueVec results = {0};
    values_append(&results, op_results(call));
    const Op *exit = exit_after(call);
    while (exit && leaves_parent(exit, call) && follow_out(exit, &results))
        exit = exit_after(op_parent(exit));
    bool is_tail = op_is(exit, FUNC_RETURN) && values_equal(op_operands(exit), VALUES_IN(results));
    vec_free(&results);
    return is_tail;
}
