#include "lower/ownership/observable.h"

#include "dialect/memref/memref.h"
#include "ir/effects.h"
#include "lower/ownership/passes.h"

enum {
    MOST_OPS_SEARCHED = 10000,
    ANYTHING = OBSERVABLE_ORDER | OBSERVABLE_STOP | OBSERVABLE_FREE,
};

/* Others cannot change an array that this code holds, nor see one that it may write. */
static bool views_array(const Value *memref)
{
    return value_op_if(memref, REUSSIR_ARRAY_VIEW) != NULL;
}

static unsigned effects_of_reussir_op(const Op *op)
{
    if (op_is(op, REUSSIR_PANIC))
        return OBSERVABLE_PANIC;
    if (op_is(op, REUSSIR_REF_LOAD))
        return pointer_capability(op_operand(op, 0)->type) == CAPABILITY_FIELD ? ANYTHING : 0;
    if (released_value(op) || op_is(op, REUSSIR_ARRAY_UNIQUE))
        return OBSERVABLE_FREE;
    if (op_is(op, REUSSIR_RC_CREATE)) /* An array may be too large. */
        return OBSERVABLE_STOP;
    bool is_hidden = op_own_effects(op) == 0 || op_creates_fields(op) || retained_value(op) ||
                     op_is(op, REUSSIR_RECORD_TAG) || op_is(op, REUSSIR_RC_PREFETCH) ||
                     op_is(op, REUSSIR_CLOSURE_BIND) || op_is(op, REUSSIR_CLOSURE_APPLY);
    return is_hidden ? 0 : ANYTHING;
}

static unsigned own_effects(const Op *op)
{
    if (op->info->dialect == &reussir_dialect)
        return effects_of_reussir_op(op);
    if (op_is(op, MEMREF_LOAD) || op_is(op, MEMREF_STORE))
        return views_array(op_operand(op, op_is(op, MEMREF_STORE))) ? 0 : ANYTHING;
    if (op_is(op, SCF_WHILE))
        return OBSERVABLE_STOP;
    return op_own_effects(op) == 0 || op_is(op, FUNC_FUNC) ? 0 : ANYTHING;
}

unsigned observable_effects(SymbolTables *symbols, const Op *op)
{
    VEC(const Op *) pending = {0};
    Map seen = {0};
    unsigned effects = 0;
    vec_push(&pending, op);
    for (int budget = MOST_OPS_SEARCHED; pending.count > 0;) {
        const Op *root = vec_pop(&pending);
        FOR_EACH_NESTED_OP (inner, root) {
            const Op *callee = op_is(inner, FUNC_CALL) ? call_callee(symbols, inner) : NULL;
            bool has_body = op_is(callee, FUNC_FUNC) && !function_is_declaration(callee);
            unsigned own = --budget < 0 ? ANYTHING : has_body ? 0 : own_effects(inner);
            effects |= own == OBSERVABLE_PANIC && root != op ? OBSERVABLE_STOP : own;
            if (has_body && budget > 0 && map_add(&seen, callee))
                vec_push(&pending, callee);
            else if (has_body) /* It may be recursive. */
                effects |= OBSERVABLE_STOP;
        }
    }
    vec_free(&pending);
    map_free(&seen);
    return effects;
}
