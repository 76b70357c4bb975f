#include "lower/ownership/last_calls.h"

#include "ir/effects.h"
#include "lower/ownership/passes.h"
#include "lower/ownership/paths.h"

enum {
    MOST_FORKS = 8,
};

/* The one use of the value in `block` or below it; NULL if there are none or several. */
static const Use *sole_use_in(const Value *value, const Block *block)
{
    const Use *found = NULL;
    FOR_EACH_USE (use, value) {
        if (!op_ancestor_in(use->op, block))
            continue;
        if (found)
            return NULL;
        found = use;
    }
    return found;
}

const Op *branch_of_all_uses(const Value *value, const Block *block)
{
    const Op *branch = NULL;
    FOR_EACH_USE (use, value) {
        const Op *holder = op_ancestor_in(use->op, block);
        if (holder && (holder == use->op || (branch && holder != branch)))
            return NULL;
        branch = holder ? holder : branch;
    }
    return op_is_branch(branch) ? branch : NULL;
}

static Route follow_result(const Use *use, const Block *block)
{
    bool is_boxed = false, is_wrapped = false;
    while (use && use->op->block == block) {
        const Op *user = use->op;
        const Value *next = NULL;
        if (op_is(user, FUNC_RETURN) && user->operand_count == 1)
            return is_boxed ? ROUTE_IN_A_BOX : is_wrapped ? ROUTE_NONE : ROUTE_AS_IT_IS;
        if (op_is(user, SCF_YIELD) && op_is_branch(op_parent(user))) {
            next = op_result(op_parent(user), use_index(use));
            block = value_block(next);
        } else if (op_creates_fields(user) || op_wraps_operands(user)) {
            next = op_result(user, 0);
            is_boxed |= op_creates_fields(user);
            is_wrapped = true;
        }
        use = next && value_has_one_use(next) ? next->first_use : NULL;
    }
    return ROUTE_NONE;
}

static Route route_in(const Value *result, const Block *block, int forks)
{
    const Op *branch = forks < MOST_FORKS ? branch_of_all_uses(result, block) : NULL;
    if (!branch)
        return follow_result(sole_use_in(result, block), block);
    Route best = ROUTE_NONE;
    for (size_t i = 0; i < branch->region_count && best != ROUTE_IN_A_BOX; i++) {
        Route route = route_in(result, op_body(branch, i), forks + 1);
        best = MAX(best, route);
    }
    return best;
}

Route result_route(const Op *call)
{
    return call->result_count == 1 ? route_in(op_result(call, 0), call->block, 0) : ROUTE_NONE;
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
    bool is_tail =
        exit && op_is(exit, FUNC_RETURN) && values_equal(op_operands(exit), VALUES_IN(results));
    vec_free(&results);
    return is_tail;
}

bool may_return_by_tail_calls(SymbolTables *symbols, const Op *function)
{
    VEC(const Op *) pending = {0};
    Map seen = {0};
    bool may = false;
    vec_push(&pending, function);
    while (!may && pending.count > 0) {
        const Op *caller = vec_pop(&pending);
        FOR_EACH_NESTED_OP (op, caller) {
            if (!(op_has_trait(op, CALL_LIKE) || op_is(op, REUSSIR_CLOSURE_EVAL)) ||
                !is_tail_call(op))
                continue;
            const Op *callee = op_is(op, FUNC_CALL) ? call_callee(symbols, op) : NULL;
            may |= !callee || (callee == function && caller != function);
            if (callee && callee != function && map_add(&seen, callee))
                vec_push(&pending, callee);
        }
    }
    vec_free(&pending);
    map_free(&seen);
    return may;
}
