#include "rewrites/loops/sharing.h"

#include "analysis/dependence/dependence.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/exports.h"
#include "dialect/reussir/reussir.h"
#include "ir/effects.h"
#include "ir/function.h"
#include "ir/interfaces/ownership.h"
#include "ir/interfaces/panic.h"
#include "ir/interfaces/view.h"

static bool may_refer(const Value *value)
{
    const Type *type = value->type;
    if (value_constant(value) || type_is_number(type) || type->kind == TYPE_VECTOR)
        return false;
    return !type_is(type, REUSSIR_RECORD_TYPE) || type_is_linear(type);
}

static const Op *callee_of(const Sharing *sharing, const Op *op)
{
    return op_has_trait(op, CALL_LIKE) ? analysis_callee(sharing->analysis, op) : NULL;
}

/* ---- Which values are shared ---- */

static void share(Sharing *sharing, Value *value)
{
    if (may_refer(value) && map_add(&sharing->is_shared, value))
        vec_push(&sharing->pending, value);
}

static void share_all(Sharing *sharing, Values values)
{
    for (size_t i = 0; i < values.count; i++)
        share(sharing, values_at(values, i));
}

/* Whether the op gives a buffer or a pointer that nothing accounts for, as that of a global. */
static bool has_unknown_source(const Op *op, const Value *result)
{
    return may_refer(result) && !type_is_reussir(result->type) && op->region_count == 0 &&
           !op_allocates(op) && !view_source(result) && !op_is(op, ARITH_SELECT) &&
           !constant_contents(result);
}

static void survey(Sharing *sharing, const Op *scope)
{
    FOR_EACH_NESTED_OP (op, scope) {
        const Op *callee = callee_of(sharing, op);
        if (callee && map_add(&sharing->is_scope, callee))
            vec_push(&sharing->scopes, (Op *)callee);
        for (size_t i = 0; i < op->operand_count; i++)
            if (!value_is_inside(op_operand(op, i), scope))
                share(sharing, op_operand(op, i));
        for (size_t i = 0; i < op->result_count; i++) {
            if (!has_unknown_source(op, op_result(op, i)))
                continue;
            share(sharing, op_result(op, i));
            sharing->callees_use_globals |= scope != sharing->loop && !callee;
        }
    }
}

static void share_within(Sharing *sharing, const Op *op)
{
    share_all(sharing, op_results(op));
    for (size_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, op_region(op, i))
            share_all(sharing, block_arguments(block));
}

/* A box that a callee returns is not shared: it would have had to retain that, an obstacle. */
static void follow(Sharing *sharing, const Use *use)
{
    const Op *user = use->op, *callee = callee_of(sharing, user);
    if (callee) {
        share(sharing, values_at(op_entry_arguments(callee), use_index(use)));
    } else if (user->successor_count != 0) {
        for (size_t i = 0; i < user->successor_count; i++)
            share_all(sharing, block_arguments(op_successor(user, i)));
    } else if (op_has_trait(user, TERMINATOR)) {
        if (!op_has_trait(op_parent(user), FUNCTION_LIKE))
            share_within(sharing, op_parent(user));
    } else if (!op_allocates(user)) {
        share_within(sharing, user);
    }
}

static bool is_in_scope(const Sharing *sharing, const Op *op)
{
    return op_contains(sharing->loop, op) ||
           map_has(&sharing->is_scope, op_enclosing_with_trait(op, FUNCTION_LIKE));
}

/* ---- Obstacles ---- */

static bool is_shared(const Sharing *sharing, const Value *value)
{
    return value && map_has(&sharing->is_shared, value);
}

/* With `marks`, only the operands that have one of them count. */
static bool has_shared_operand(const Sharing *sharing, const Op *op, unsigned marks)
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (is_shared(sharing, op_operand(op, i)) && (!marks || (op_operand_marks(op, i) & marks)))
            return true;
    return false;
}

static bool has_operand_that(const Op *op, bool (*has_type)(const Type *type))
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (has_type(op_operand(op, i)->type))
            return true;
    return false;
}

static bool counts_shared_box(const Sharing *sharing, const Op *op)
{
    if (op->info->dialect != &reussir_dialect || op_is(op, REUSSIR_RC_PREFETCH))
        return false;
    bool may_count = (op_own_effects(op) & (EFFECT_WRITE | EFFECT_FREE)) ||
                     op_inspects_reference_count(op) || op_is(op, REUSSIR_ARRAY_COPY);
    bool is_plain_store = op_is(op, REUSSIR_REF_STORE);
    return may_count && !is_plain_store && has_shared_operand(sharing, op, 0);
}

static Obstacle obstacle_at(const Sharing *sharing, const Op *op)
{
    if (has_operand_that(op, type_is_tensor))
        return OBSTACLE_TENSOR;
    if (callee_of(sharing, op) || op_may_panic(op) || op_has_trait(op, FUNCTION_LIKE) ||
        op->successor_count != 0)
        return OBSTACLE_NONE;
    if (op_is(op, MEMREF_ATOMIC_RMW) || op_is(op, MEMREF_GENERIC_ATOMIC_RMW))
        return OBSTACLE_ATOMIC;
    if (counts_shared_box(sharing, op))
        return OBSTACLE_COUNT;
    if (has_shared_operand(sharing, op, MARK_WRITTEN) && !op_is(op, REUSSIR_RC_PREFETCH) &&
        has_operand_that(op, type_is_linear) && module_has_exports(op))
        return OBSTACLE_ESCAPE;
    bool keeps_to_boxes = op->info->dialect == &reussir_dialect && !op_is(op, REUSSIR_CLOSURE_EVAL);
    bool may_do_anything = (op_own_effects(op) & EFFECT_UNKNOWN) || op_has_trait(op, WRITES_MEMORY);
    return may_do_anything && !keeps_to_boxes ? OBSTACLE_OUTPUT : OBSTACLE_NONE;
}

static void judge(Sharing *sharing, const Op *scope)
{
    FOR_EACH_NESTED_OP (op, scope) {
        sharing->callees_write |= scope != sharing->loop && !op_is(op, REUSSIR_RC_PREFETCH) &&
                                  has_shared_operand(sharing, op, MARK_WRITTEN | MARK_FREED);
        Obstacle obstacle = obstacle_at(sharing, op);
        if (obstacle != OBSTACLE_NONE && sharing->obstacle == OBSTACLE_NONE) {
            sharing->obstacle = obstacle;
            sharing->culprit = op;
        }
    }
}

Sharing find_sharing(Analysis *analysis, const Op *loop)
{
    Sharing sharing = {analysis, loop, .obstacle = OBSTACLE_NONE};
    vec_push(&sharing.scopes, (Op *)loop);
    for (size_t i = 0; i < sharing.scopes.count; i++)
        survey(&sharing, sharing.scopes.items[i]);
    while (sharing.pending.count != 0) {
        const Value *value = vec_pop(&sharing.pending);
        FOR_EACH_USE (use, value)
            if (is_in_scope(&sharing, use->op))
                follow(&sharing, use);
    }
    for (size_t i = 0; i < sharing.scopes.count; i++)
        judge(&sharing, sharing.scopes.items[i]);
    return sharing;
}

void sharing_free(Sharing *sharing)
{
    vec_free(&sharing->scopes);
    vec_free(&sharing->pending);
    map_free(&sharing->is_scope);
    map_free(&sharing->is_shared);
}

/* ---- Accesses ---- */

bool access_is_shared(const Sharing *sharing, const Access *access)
{
    const Op *op = access->op;
    if (access->kind != ACCESS_ELEMENT && access->kind != ACCESS_BUFFER &&
        access->kind != ACCESS_UNKNOWN)
        return false;
    if (access->kind != ACCESS_UNKNOWN && access_is_private(access, sharing->loop))
        return false;
    return !op_is(op, REUSSIR_RC_PREFETCH) &&
           (has_shared_operand(sharing, op, 0) ||
            (op_has_trait(op, CALL_LIKE) && sharing->callees_use_globals));
}

static bool only_reads(const Sharing *sharing, const Access *access)
{
    return !access->writes || (op_has_trait(access->op, CALL_LIKE) && !sharing->callees_write);
}

static bool call_may_read(const Sharing *sharing, const Op *call, const Access *write)
{
    bool may_read = sharing->callees_use_globals;
    for (size_t i = 0; i < call->operand_count && !may_read; i++) {
        if (!is_shared(sharing, op_operand(call, i)))
            continue;
        Origins passed = origins_of(sharing->analysis, op_operand(call, i), sharing->loop);
        Assumption unused;
        may_read = origins_alias(sharing->analysis, &passed, &write->origins, &unused) != ALIAS_NO;
    }
    return may_read;
}

bool shared_accesses_may_meet(const Sharing *sharing, const Access *a, const Access *b)
{
    if (!only_reads(sharing, a) && !only_reads(sharing, b))
        return true;
    const Access *read = only_reads(sharing, a) ? a : b, *other = read == a ? b : a;
    return !only_reads(sharing, other) &&
           (read->kind != ACCESS_UNKNOWN || call_may_read(sharing, read->op, other));
}
