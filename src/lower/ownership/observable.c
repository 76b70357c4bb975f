#include "lower/ownership/observable.h"

#include "dialect/memref/memref.h"
#include "ir/effects.h"
#include "lower/ownership/passes.h"

enum {
    MAX_OPS_SEARCHED = 10000,
    DEEPEST_CALL = 100,
};

typedef struct EffectScanner {
    SymbolTables *symbols;
    Observable *seen;
    Map is_open; /* For each function that has been entered, whether the search is still in it. */
    int budget, depth;
} EffectScanner;

/* Others cannot change an array that this code holds, nor see one that it may write. */
static bool views_array(const Value *memref)
{
    return value_op_if(memref, REUSSIR_ARRAY_VIEW) != NULL;
}

static bool is_unobservable(const Op *op)
{
    if (op_is(op, MEMREF_LOAD) || op_is(op, MEMREF_STORE))
        return views_array(op_operand(op, op_is(op, MEMREF_STORE)));
    if (op_is(op, REUSSIR_REF_LOAD))
        return pointer_capability(op_operand(op, 0)->type) != CAPABILITY_FIELD;
    return op_own_effects(op) == 0 || op_creates_fields(op) || op_retains(op) ||
           op_is(op, REUSSIR_RECORD_TAG) || op_is(op, REUSSIR_RC_PREFETCH) ||
           op_is(op, REUSSIR_CLOSURE_BIND) || op_is(op, REUSSIR_CLOSURE_APPLY) ||
           op_is(op, FUNC_FUNC);
}

static void note_panic(Observable *seen, const char *message, bool is_in_sight)
{
    seen->has_other_panics |= seen->panic && seen->panic != message;
    seen->has_indirect_panic |= !is_in_sight;
    seen->panic = message;
}

static void observe_all(EffectScanner *observer, const Op *root);

static void observe_call(EffectScanner *observer, const Op *call)
{
    Observable *seen = observer->seen;
    const Op *callee = call_callee(observer->symbols, call);
    if (!op_is(callee, FUNC_FUNC) || function_is_declaration(callee) ||
        observer->depth == DEEPEST_CALL) {
        seen->has_side_effects = true;
    } else if (map_get_int(&observer->is_open, callee)) {
        seen->may_not_end = seen->is_recursive = true;
    } else if (!map_has(&observer->is_open, callee)) {
        map_put_int(&observer->is_open, callee, true);
        observer->depth++;
        observe_all(observer, callee);
        observer->depth--;
        map_put_int(&observer->is_open, callee, false);
    }
}

static void observe_one(EffectScanner *observer, const Op *op)
{
    Observable *seen = observer->seen;
    if (op_is(op, FUNC_CALL))
        observe_call(observer, op);
    else if (op_is(op, REUSSIR_PANIC))
        note_panic(seen, op_string_attr(op, "message"), observer->depth == 0);
    else if (op_is(op, REUSSIR_RC_CREATE)) /* The runtime panics if an array is too large. */
        note_panic(seen, op_name(op), false);
    else if (released_value(op) || op_is(op, REUSSIR_ARRAY_UNIQUE))
        seen->may_free = true;
    else if (op_is(op, SCF_WHILE))
        seen->may_not_end = true;
    else
        seen->has_side_effects |= !is_unobservable(op);
}

/* Stops at the first side effect, after which no client needs the rest. */
static void observe_all(EffectScanner *observer, const Op *root)
{
    for (const Op *op = root; op && !observer->seen->has_side_effects;
         op = op_next_preorder(op, root)) {
        observer->seen->has_side_effects |= --observer->budget < 0;
        observe_one(observer, op);
    }
}

void observe(SymbolTables *symbols, const Op *op, Observable *seen)
{
    EffectScanner observer = {symbols, seen, .budget = MAX_OPS_SEARCHED};
    observe_all(&observer, op);
    map_free(&observer.is_open);
}
