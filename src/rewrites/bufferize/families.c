#include "rewrites/bufferize/families.h"

#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "ir/effects.h"
#include "ir/function.h"
#include "ir/interfaces/region_flow.h"
#include "rewrites/bufferize/bufferizable.h"

static BufferFamily *representative(BufferFamily *family)
{
    for (; family->joined; family = family->joined)
        if (family->joined->joined)
            family->joined = family->joined->joined;
    return family;
}

BufferFamily *family_of(Families *families, const Value *value)
{
    if (!type_is_memref(value->type))
        return NULL;
    BufferFamily *family = map_get(&families->of_value, value);
    if (!family) {
        family = ARENA_NEW(&families->arena, BufferFamily);
        map_put(&families->of_value, value, family);
        vec_push(&families->all, family);
    }
    return representative(family);
}

void family_adopt(Families *families, const Value *member, const Value *newcomer)
{
    map_put(&families->of_value, newcomer, family_of(families, member));
}

static BufferFamily *join(Families *families, const Value *a, const Value *b)
{
    BufferFamily *kept = family_of(families, a), *other = family_of(families, b);
    if (kept != other) {
        other->joined = kept;
        kept->escapes |= other->escapes;
        kept->has_choice |= other->has_choice;
        kept->has_moved_pointer |= other->has_moved_pointer;
    }
    return kept;
}

/* ---- Ownership ---- */

static bool result_is_owned(const Families *families, const Op *function, size_t index)
{
    return !families->is_owned || (function && families->is_owned(function, index));
}

static bool is_new_allocation(Families *families, const Value *value)
{
    const Op *op = value_op(value);
    if (!op || !type_is_memref(value->type))
        return false;
    if (op_has_trait(op, CALL_LIKE))
        return result_is_owned(families, call_callee(&families->symbols, op), value->index);
    return allocates_on_heap(op) && !op_has_attr(op, MANUAL_DEALLOCATION_ATTR);
}

bool needs_freeing(Families *families, const Value *value)
{
    return is_new_allocation(families, value) && !family_of(families, value)->escapes;
}

bool returns_ownership(const Families *families, const Use *use)
{
    return op_is(use->op, FUNC_RETURN) && type_is_memref(use->value->type) &&
           result_is_owned(families, op_parent(use->op), use_index(use));
}

/* ---- Following the uses ---- */

static void find_receivers(const Use *use, ValueVec *receivers)
{
    const Op *op = use->op, *owner = op_exits_region(op) ? op_parent(op) : op;
    if (op_is(op, ARITH_SELECT))
        vec_push(receivers, op_result(op, 0));
    else if (op_def(op)->successor_operands)
        bufferizable_branch.receivers(use, receivers);
    else if (op_has_region_flow(owner) && span_contains(flow_sent(owner, op), use_index(use)))
        bufferizable_region_flow.receivers(use, receivers);
}

static bool has_only_plain_results(const Op *op)
{
    for (size_t i = 0; i < op->result_count; i++) {
        const Type *type = op_result(op, i)->type;
        if (!type_is_number(type) && type->kind != TYPE_VECTOR)
            return false;
    }
    return true;
}

/* Whether the op is done with the buffer when it ends. */
static bool only_borrows(const Families *families, const Use *use)
{
    const Op *op = use->op;
    unsigned marks = op_operand_marks(op, use_index(use));
    if ((marks & MARK_FREED) || op_has_trait(op, TERMINATOR) || op_is(op, MEMREF_EXTRACT_POINTER) ||
        op_is(op, BUFFERIZATION_DEALLOC) || op_is(op, BUFFERIZATION_TO_TENSOR))
        return false;
    if (marks & (MARK_READ | MARK_WRITTEN))
        return true;
    unsigned effects = op_own_effects(op);
    bool may_store_it =
        effects & EFFECT_UNKNOWN ? families->distrusts_unknown_code : effects & EFFECT_WRITE;
    return !may_store_it && has_only_plain_results(op);
}

/* A result that the caller does not own may be any of the arguments. */
static void follow_call(Families *families, const Use *use)
{
    const Op *callee = call_callee(&families->symbols, use->op);
    if (families->distrusts_unknown_code && (!callee || function_is_declaration(callee)))
        family_of(families, use->value)->escapes = true;
    for (size_t i = 0; i < use->op->result_count; i++) {
        const Value *result = op_result(use->op, i);
        if (type_is_memref(result->type) && !is_new_allocation(families, result))
            join(families, use->value, result)->has_choice = true;
    }
}

static void follow_use(Families *families, const Use *use, ValueVec *receivers)
{
    const Op *op = use->op;
    const Value *view = view_made_by(use);
    receivers->count = 0;
    find_receivers(use, receivers);
    for (size_t i = 0; i < receivers->count; i++)
        join(families, use->value, receivers->items[i])->has_choice = true;
    if (receivers->count != 0)
        return;
    if (view && type_is_memref(view->type))
        join(families, use->value, view)->has_moved_pointer |=
            !view_guarantees(op, VIEW_KEEPS_POINTER);
    else if (op_has_trait(op, CALL_LIKE))
        follow_call(families, use);
    else if (!returns_ownership(families, use) && !only_borrows(families, use))
        family_of(families, use->value)->escapes = true;
}

static void link_call(Families *families, const Op *call)
{
    const Op *callee = call_callee(&families->symbols, call);
    Values parameters = callee ? op_entry_arguments(callee) : NO_VALUES;
    for (size_t i = 0; i < MIN(parameters.count, call_arguments(call).count); i++) {
        BufferFamily *inside = family_of(families, values_at(parameters, i));
        BufferFamily *outside = family_of(families, values_at(call_arguments(call), i));
        if (inside && outside)
            vec_push_in(&families->arena, &inside->passed_from, outside);
    }
}

/* What escapes in a callee escapes in its callers. */
static void spread_escapes(Families *families)
{
    VEC(BufferFamily *) pending = {0};
    for (size_t i = 0; i < families->all.count; i++) {
        BufferFamily *family = families->all.items[i];
        family->escapes |= family->has_choice && family->has_moved_pointer;
        if (family->escapes && !family->joined)
            vec_push(&pending, family);
    }
    while (pending.count != 0) {
        const BufferFamily *family = vec_pop(&pending);
        for (size_t i = 0; i < family->passed_from.count; i++) {
            BufferFamily *outside = family->passed_from.items[i];
            if (!outside->escapes)
                vec_push(&pending, outside);
            outside->escapes = true;
        }
    }
    vec_free(&pending);
}

void families_find(Families *families, const Op *root)
{
    ValueVec receivers = {0};
    FOR_EACH_NESTED_OP (op, root)
        for (size_t i = 0; i < op->operand_count; i++)
            if (type_is_memref(op_operand(op, i)->type))
                follow_use(families, &op_uses(op)[i], &receivers);
    vec_free(&receivers);
    FOR_EACH_NESTED_OP (op, root)
        if (op_has_trait(op, CALL_LIKE))
            link_call(families, op);
    spread_escapes(families);
}

void families_free(Families *families)
{
    symbol_tables_free(&families->symbols);
    map_free(&families->of_value);
    vec_free(&families->all);
    arena_free(&families->arena);
}
