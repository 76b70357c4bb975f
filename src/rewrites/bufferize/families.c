#include "rewrites/bufferize/families.h"

#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"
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

static BufferFamily *entry_of(Families *families, const Value *memref)
{
    BufferFamily *entry = map_get(&families->of_value, memref);
    if (!entry) {
        entry = ARENA_NEW(&families->arena, BufferFamily);
        map_put(&families->of_value, memref, entry);
        vec_push(&families->all, entry);
    }
    return entry;
}

BufferFamily *family_of(Families *families, const Value *value)
{
    return type_is_memref(value->type) ? representative(entry_of(families, value)) : NULL;
}

void family_adopt(Families *families, const Value *member, const Value *newcomer)
{
    map_put(&families->of_value, newcomer, family_of(families, member));
}

static void add_source(Families *families, const Value *source, const Value *memref)
{
    BufferFamily *entry = entry_of(families, memref);
    vec_push_in(&families->arena, &entry->sources, entry_of(families, source));
}

static BufferFamily *join(Families *families, const Value *source, const Value *memref)
{
    BufferFamily *kept = family_of(families, source), *other = family_of(families, memref);
    add_source(families, source, memref);
    if (kept != other) {
        other->joined = kept;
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
    return is_new_allocation(families, value) && !entry_of(families, value)->escapes;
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
        entry_of(families, use->value)->escapes = true;
    for (size_t i = 0; i < use->op->result_count; i++) {
        const Value *result = op_result(use->op, i);
        if (type_is_memref(result->type) && !is_new_allocation(families, result))
            join(families, use->value, result)->has_choice = true;
    }
}

/* A vector.type_cast counts in other elements, but both of its memrefs start at the pointer. */
static bool may_move_pointer(const Op *view)
{
    return !view_guarantees(view, VIEW_KEEPS_POINTER) && !op_is(view, VECTOR_TYPE_CAST);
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
        join(families, use->value, view)->has_moved_pointer |= may_move_pointer(op);
    else if (op_has_trait(op, CALL_LIKE))
        follow_call(families, use);
    else if (!returns_ownership(families, use) && !only_borrows(families, use))
        entry_of(families, use->value)->escapes = true;
}

static void link_call(Families *families, const Op *call)
{
    const Op *callee = call_callee(&families->symbols, call);
    Values parameters = callee ? op_entry_arguments(callee) : NO_VALUES;
    for (size_t i = 0; i < MIN(parameters.count, call_arguments(call).count); i++) {
        const Value *inside = values_at(parameters, i),
                    *outside = values_at(call_arguments(call), i);
        if (type_is_memref(inside->type) && type_is_memref(outside->type))
            add_source(families, outside, inside);
    }
}

static void spread_escapes(Families *families)
{
    VEC(BufferFamily *) pending = {0};
    for (size_t i = 0; i < families->all.count; i++) {
        BufferFamily *entry = families->all.items[i];
        const BufferFamily *family = representative(entry);
        entry->escapes |= family->has_choice && family->has_moved_pointer;
        if (entry->escapes)
            vec_push(&pending, entry);
    }
    while (pending.count != 0) {
        const BufferFamily *entry = vec_pop(&pending);
        for (size_t i = 0; i < entry->sources.count; i++) {
            BufferFamily *source = entry->sources.items[i];
            if (!source->escapes)
                vec_push(&pending, source);
            source->escapes = true;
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
