#include "lower/to_llvm/masked_divisions.h"

#include "analysis/integers/model.h"
#include "dialect/llvm/llvm.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "ir/symbols.h"

enum {
    MAX_UNROLLED_TRIPS = 256,
    MAX_CALL_DEPTH = 50,
    MAX_USES_FOLLOWED = 200,
    MAX_CASTS = 64, /* In unreachable code, casts may form a cycle. */
};

typedef struct Masks {
    Arena arena;
    Map users;     /* From a function's name to the OpVec of the ops that name it. */
    Map is_masked; /* Caches, for a function, whether a call of it may be masked. */
    int depth;
} Masks;

/* ---- Which code may run under a mask ---- */

/* A conditional that panics becomes an early exit from the loop, not a mask. */
static bool is_guard(const Op *op)
{
    return op_is(op, SCF_IF) && (block_panics(if_then(op)) || block_panics(if_else(op)));
}

static bool is_extent(const Value *value)
{
    for (int i = 0; i < MAX_CASTS && value_op(value) && op_has_trait(value_op(value), CAST_LIKE);
         i++)
        value = op_operand(value_op(value), 0);
    return value_op_if(value, MEMREF_DIM) != NULL;
}

/* Whether LLVM will not unroll the loop fully. Then it vectorizes no loop around this one. */
static bool stays_a_loop(const Op *loop)
{
    uint64_t trips;
    return for_constant_trips(loop, &trips)
               ? trips > MAX_UNROLLED_TRIPS
               : value_constant(for_lower(loop)) && is_extent(for_upper(loop));
}

/* An inner loop of at most one trip becomes a conditional, and its bounds the condition. */
static bool has_varying_bounds(const Op *loop)
{
    uint64_t trips;
    if (for_constant_trips(loop, &trips))
        return false;
    for (const Op *outer = loop; (outer = op_enclosing_with_trait(outer, LOOP_LIKE));) {
        for (size_t i = 0; i < FOR_CONTROL_OPERANDS; i++) {
            if (!value_is_invariant(op_operand(loop, i), outer))
                return true;
        }
    }
    return false;
}

static bool is_entry_from_c(const Op *user)
{
    return op_is(user, REUSSIR_TRAMPOLINE) || op_is(user, REUSSIR_EXPORT);
}

static bool is_called(const Masks *masks, const Op *function)
{
    const OpVec *users = map_get(&masks->users, symbol_name(function));
    for (size_t i = 0; users && i < users->count; i++) {
        if (!is_entry_from_c(users->items[i]))
            return !op_find_attr(function, "no_inline");
    }
    return false;
}

/* Whether the innermost loop around the op may get such bounds from a caller. */
static bool caller_may_vary_bounds(const Masks *masks, const Op *op)
{
    const Op *loop = op_enclosing_with_trait(op, LOOP_LIKE);
    const Op *function = op_enclosing_with_trait(op, FUNCTION_LIKE);
    uint64_t trips;
    return function && op_is(loop, SCF_FOR) && !op_enclosing_with_trait(loop, LOOP_LIKE) &&
           !for_constant_trips(loop, &trips) && !stays_a_loop(loop) && is_called(masks, function);
}

static bool may_be_masked(Masks *masks, const Op *op);

/* Recursion and a taken address both count as masked: LLVM may turn a recursion into a loop, and an
 * indirect call into a direct one. */
static bool has_masked_call(Masks *masks, const Op *function)
{
    if (op_find_attr(function, "no_inline"))
        return false;
    if (map_has(&masks->is_masked, function))
        return map_get_int(&masks->is_masked, function);
    map_put_int(&masks->is_masked, function, true);
    const OpVec *users = map_get(&masks->users, symbol_name(function));
    bool has = ++masks->depth > MAX_CALL_DEPTH;
    for (size_t i = 0; users && !has && i < users->count; i++) {
        const Op *user = users->items[i];
        has = op_has_trait(user, CALL_LIKE) ? may_be_masked(masks, user) : !is_entry_from_c(user);
    }
    masks->depth--;
    map_put_int(&masks->is_masked, function, has);
    return has;
}

static bool may_be_masked(Masks *masks, const Op *op)
{
    if (caller_may_vary_bounds(masks, op))
        return true;
    for (const Op *holder = op_parent(op); holder; op = holder, holder = op_parent(op)) {
        if (op->block->previous)
            return true;
        if (op_has_trait(holder, FUNCTION_LIKE))
            return has_masked_call(masks, holder);
        if (op_is(holder, SCF_FOR) && stays_a_loop(holder) &&
            !op_enclosing_with_trait(holder, LOOP_LIKE))
            return false;
        if (op_is(holder, SCF_FOR) ? has_varying_bounds(holder) : !is_guard(holder))
            return true;
    }
    return false;
}

/* Whether the use is a store that LLVM may forward to a load, as it does for a small buffer. */
static bool may_be_forwarded(const Use *use)
{
    if (!op_is(use->op, MEMREF_STORE))
        return op_is(use->op, LLVM_STORE) || op_is(use->op, VECTOR_STORE);
    int64_t elements = type_element_count(op_operand(use->op, 1)->type);
    return elements != DYNAMIC && elements <= MAX_UNROLLED_TRIPS;
}

/* Appends the values that are computed from this use. Returns false if the operand escapes to where
 * it cannot be followed. */
static bool follow_use(const Use *use, ValueVec *made)
{
    const Op *user = use->op, *parent = op_parent(user);
    if (!op_has_trait(user, TERMINATOR)) {
        values_append(made, op_results(user));
        return !op_has_trait(user, CALL_LIKE) && !op_has_trait(user, LOOP_LIKE) &&
               !may_be_forwarded(use);
    }
    if (!op_is(user, SCF_YIELD) || op_is(parent, SCF_WHILE))
        return false;
    vec_push(made, op_result(parent, use_index(use)));
    if (op_is(parent, SCF_FOR) && !stays_a_loop(parent))
        vec_push(made, values_at(for_iter_args(parent), use_index(use)));
    return true;
}

/* LLVM sinks an op, and all that it is computed from, into the branch that uses it. */
static bool may_sink_under_mask(Masks *masks, const Op *division)
{
    ValueVec pending = {0};
    Map seen = {0};
    vec_push(&pending, op_result(division, 0));
    bool may = false;
    for (int budget = MAX_USES_FOLLOWED; !may && pending.count != 0;) {
        const Value *value = vec_pop(&pending);
        if (!map_add(&seen, value))
            continue;
        for (const Use *use = value->first_use; !may && use; use = use->next)
            may = --budget < 0 || may_be_masked(masks, use->op) || !follow_use(use, &pending);
    }
    vec_free(&pending);
    map_free(&seen);
    return may;
}

static void index_users(Masks *masks, Op *module)
{
    AttrVec references = {0};
    FOR_EACH_NESTED_OP (op, module) {
        symbol_collect_references(op->attrs, &references);
        while (references.count != 0) {
            const char *name = vec_pop(&references)->text.data;
            if (!map_has(&masks->users, name))
                map_put(&masks->users, name, ARENA_NEW(&masks->arena, OpVec));
            OpVec *users = map_get(&masks->users, name);
            vec_push_in(&masks->arena, users, op);
        }
    }
    vec_free(&references);
}

/* ---- The divisions ---- */

static void hide_result(Rewriter *rw, Op *division)
{
    Value *result = op_result(division, 0);
    if (!value_is_used(result) ||
        (value_has_one_use(result) && llvm_is_opaque(result->first_use->op)))
        return;
    rewriter_after(rw, division);
    bool is_index = type_scalar(result->type)->kind == TYPE_INDEX;
    const Type *word = type_with_scalar(result->type, type_i64(rw->context));
    Value *first =
        is_index ? build_cast(rw, ARITH_INDEX_CAST, result, word) : llvm_opaque(rw, result);
    Value *last =
        is_index ? build_cast(rw, ARITH_INDEX_CAST, llvm_opaque(rw, first), result->type) : first;
    rewriter_replace_uses(rw, result, last);
    rewriter_set_operand(rw, value_op(first), 0, result);
}

static const OpDef *const dividing_ops[] = {
    ARITH_DIVSI,      ARITH_DIVUI, ARITH_REMSI, ARITH_REMUI, ARITH_CEILDIVSI, ARITH_CEILDIVUI,
    ARITH_FLOORDIVSI, LLVM_SDIV,   LLVM_UDIV,   LLVM_SREM,   LLVM_UREM,
};

static bool is_at_risk(Masks *masks, const Op *division)
{
    return !value_constant(op_operand(division, 1)) &&
           op_result_type(division)->kind != TYPE_TENSOR &&
           (may_be_masked(masks, division) || may_sink_under_mask(masks, division));
}

void protect_masked_divisions(Rewriter *rw, Op *module)
{
    OpVec candidates = {0};
    for (size_t i = 0; i < COUNT_OF(dividing_ops); i++)
        op_collect(module, dividing_ops[i], &candidates);
    Masks masks = {0};
    if (candidates.count != 0)
        index_users(&masks, module);
    for (size_t i = 0; i < candidates.count; i++) {
        if (is_at_risk(&masks, candidates.items[i]))
            hide_result(rw, candidates.items[i]);
    }
    arena_free(&masks.arena);
    map_free(&masks.users);
    map_free(&masks.is_masked);
    vec_free(&candidates);
}
