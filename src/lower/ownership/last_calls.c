#include "lower/ownership/last_calls.h"

#include "analysis/tail_position.h"
#include "lower/ownership/passes.h"

enum {
    MAX_FORKS = 8,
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

/* The constructors that a result goes through on its way to the return. */
typedef struct Constructors {
    bool wraps; /* There is at least one. */
    bool boxes; /* One of them builds a box. */
} Constructors;

/* The rule for tail position modulo constructors: any op may follow, but only a constructor may use
 * the result, and the same then goes for what that builds. */
static bool only_constructors_use(TailWalk *walk, void *data)
{
    Constructors *passed = data;
    Value **value = &walk->values.items[0];
    for (const Use *use; (use = sole_use_in(*value, walk->block));) {
        const Op *user = use->op;
        if (user == walk->block->last)
            return !op_is(user, SCF_CONDITION);
        if (user->block != walk->block || !(op_creates_fields(user) || op_wraps_operands(user)))
            break;
        passed->wraps = true;
        passed->boxes |= op_creates_fields(user);
        *value = op_result(user, 0);
    }
    return false;
}

static Route route_through(const Op *call, const Block *block)
{
    Constructors passed = {0};
    if (!is_in_tail_position(call, block, only_constructors_use, &passed))
        return ROUTE_NONE;
    return passed.boxes ? ROUTE_IN_BOX : passed.wraps ? ROUTE_NONE : ROUTE_DIRECT;
}

static Route route_in(const Op *call, const Block *block, int forks)
{
    const Op *branch = forks < MAX_FORKS ? branch_of_all_uses(op_result(call, 0), block) : NULL;
    if (!branch)
        return route_through(call, block);
    Route best = ROUTE_NONE;
    for (size_t i = 0; i < branch->region_count && best != ROUTE_IN_BOX; i++) {
        Route route = route_in(call, op_body(branch, i), forks + 1);
        best = MAX(best, route);
    }
    return best;
}

Route result_route(const Op *call)
{
    return call->result_count == 1 ? route_in(call, call->block, 0) : ROUTE_NONE;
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
