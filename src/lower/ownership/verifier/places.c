#include "lower/ownership/verifier/places.h"

#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"

void places_free(Places *places)
{
    arena_free(&places->arena);
    map_free(&places->of_value);
    hash_set_free(&places->parts);
}

bool type_is_address(const Type *type)
{
    return type_is(type, REUSSIR_REF_TYPE) || type->kind == TYPE_MEMREF;
}

bool type_is_owned(const Type *type)
{
    const Type *pointer = type_is(type, REUSSIR_NULLABLE_TYPE) ? type->element : type;
    return type_is(pointer, REUSSIR_TOKEN_TYPE) || !type_is_trivial(type);
}

bool place_is_refcounted(const PlaceNode *place)
{
    return type_is(place->type, REUSSIR_TOKEN_TYPE) ||
           (type_is(place->type, REUSSIR_RC_TYPE) && !type_is_trivial(place->type));
}

/* ---- Parts ---- */

static PlaceNode *new_place(Places *places, PlaceNode fields)
{
    PlaceNode *place = ARENA_NEW(&places->arena, PlaceNode);
    *place = fields;
    place->root = fields.root ? fields.root : place;
    place->number = places->count++;
    return place;
}

static bool is_same_part(const void *item, const void *key)
{
    const PlaceNode *a = item, *b = key;
    return a->whole == b->whole && a->index == b->index && a->type == b->type;
}

static PlaceNode *wrapped_place(const Places *places, const Op *wrapper, size_t index)
{
    if (op_is(wrapper, REUSSIR_RECORD_COMPOUND))
        return place_of(places, op_operand(wrapper, index));
    bool is_present = wrapper->operand_count > 0 && op_case_tag(wrapper) == index;
    return is_present ? place_of(places, op_operand(wrapper, 0)) : NULL;
}

/* The type is part of the key, since a cast sees one closure's box as several structs. */
static PlaceNode *part_of(Places *places, PlaceNode *whole, size_t index, const Type *type)
{
    if (!whole)
        return NULL;
    if (whole->value && op_wraps_operands(value_op(whole->value)))
        return wrapped_place(places, value_op(whole->value), index);
    PlaceNode key = {type, whole->root, whole, .index = index};
    uint64_t hash = hash_pointer(hash_mix(whole->number, index), type);
    PlaceNode *part = hash_set_find(&places->parts, hash, is_same_part, &key);
    if (!part) {
        part = new_place(places, key);
        hash_set_add(&places->parts, hash, part);
    }
    return part;
}

PlaceNode *place_of(const Places *places, const Value *value)
{
    return map_get(&places->of_value, value);
}

PlaceNode *place_under(Places *places, const PlaceNode *place, PlaceNode *root)
{
    return place == place->root ? root
                                : part_of(places, place_under(places, place->whole, root),
                                          place->index, place->type);
}

PlaceNode *place_case(Places *places, PlaceNode *whole, size_t tag)
{
    if (!whole)
        return NULL;
    return type_is_variant(whole->type) ? part_of(places, whole, tag, record_case(whole->type, tag))
                                        : part_of(places, whole, 0, whole->type->element);
}

static PlaceNode *place_member(Places *places, PlaceNode *record, size_t index)
{
    if (!record)
        return NULL;
    return part_of(places, record, index, record_member_type(record->type, index, CAPABILITY_FLEX));
}

PlaceNode *place_field(Places *places, const Value *box, size_t tag, size_t index)
{
    PlaceNode *record = part_of(places, place_of(places, box), 0, box->type->element);
    bool has_cases = type_is_variant(box->type->element);
    return place_member(places, has_cases ? place_case(places, record, tag) : record, index);
}

void collect_refcounted(Places *places, PlaceNode *place, PlaceVec *refcounted)
{
    if (!place || !type_is_owned(place->type))
        return;
    if (place_is_refcounted(place)) {
        vec_push(refcounted, place);
    } else if (type_is(place->type, REUSSIR_NULLABLE_TYPE)) {
        collect_refcounted(places, place_case(places, place, 0), refcounted);
    } else {
        for (size_t i = 0; i < record_body(place->type).members.count; i++)
            collect_refcounted(places,
                               type_is_variant(place->type) ? place_case(places, place, i)
                                                            : place_member(places, place, i),
                               refcounted);
    }
}

/* ---- Naming a function's values ---- */

static PlaceNode *new_root(Places *places, const Value *value, PlaceNode *array)
{
    const Type *type = value->type;
    if (!type_is_address(type) && !type_is_owned(type) && !type_is(type, REUSSIR_RC_TYPE))
        return NULL;
    type = type_is(type, REUSSIR_REF_TYPE) ? type->element : type;
    return new_place(places, (PlaceNode){type, .whole = array, .value = value});
}

static PlaceNode *place_of_result(Places *places, const Op *op, const Value *result)
{
    PlaceNode *first = op->operand_count > 0 ? place_of(places, op_operand(op, 0)) : NULL;
    if (op_is(op, UB_POISON) || op_is(op, REUSSIR_RC_TAGGED) || op_is(op, REUSSIR_HOLE_OPEN) ||
        op_is(op, MEMREF_ALLOC) || op_is(op, MEMREF_ALLOCA))
        return NULL;
    if (op_is(op, REUSSIR_RC_BORROW))
        return part_of(places, first, 0, result->type->element);
    if (op_is(op, REUSSIR_RECORD_COERCE) || op_is(op, REUSSIR_NULLABLE_COERCE))
        return place_case(places, first, op_case_tag(op));
    if (op_is(op, REUSSIR_REF_PROJECT))
        return part_of(places, first, (size_t)op_int_attr(op, "index"), result->type->element);
    if (op_is(op, REUSSIR_RECORD_EXTRACT))
        return place_member(places, first, (size_t)op_int_attr(op, "index"));
    if (op_is(op, REUSSIR_REF_LOAD) || op_is(op, REUSSIR_REF_SPILLED))
        return first;
    if (view_source(result))
        return place_of(places, view_source(result));
    return new_root(places, result, op_is(op, MEMREF_LOAD) ? first : NULL);
}

static PlaceNode *place_of_argument(Places *places, const Op *op, const Value *argument)
{
    size_t region = region_index(value_block(argument)->region);
    if (op_is(op, REUSSIR_RECORD_DISPATCH))
        return place_case(places, place_of(places, op_operand(op, 0)),
                          (size_t)op_attr(op, "tagSets")->elements.items[region]->ints.items[0]);
    if (op_is(op, REUSSIR_NULLABLE_DISPATCH))
        return place_case(places, place_of(places, op_operand(op, 0)), 0);
    if (op_is(op, REUSSIR_ARRAY_WITH_UNIQUE_VIEW) && op->result_count > 0)
        return place_case(places, place_of(places, op_result(op, 0)), 0);
    return new_root(places, argument, NULL);
}

static void name_arguments(Places *places, const Op *op)
{
    for (size_t i = 0; i < op->region_count; i++) {
        const Block *block = op_body(op, i);
        for (size_t j = 0; block && j < block->arguments.count; j++)
            map_put(&places->of_value, block_argument(block, j),
                    place_of_argument(places, op, block_argument(block, j)));
    }
}

/* The body and the results of an `scf.while` have only this one source. */
static void name_forwarded(Places *places, const Op *condition)
{
    const Op *loop = op_parent(condition);
    for (size_t i = 0; i < loop->result_count; i++) {
        PlaceNode *place = place_of(places, op_operand(condition, i + 1));
        map_put(&places->of_value, op_result(loop, i), place);
        map_put(&places->of_value, block_argument(while_after(loop), i), place);
    }
}

static void mark_in_result(Places *places, const Value *value)
{
    ValueVec pending = {0};
    vec_push(&pending, (Value *)value);
    while (pending.count > 0) {
        const Value *part = vec_pop(&pending);
        PlaceNode *place = place_of(places, part);
        if (!place || place->is_in_result)
            continue;
        place->is_in_result = true;
        if (op_creates_fields(value_op(part)) || op_wraps_operands(value_op(part)))
            values_append(&pending, op_operands(value_op(part)));
    }
    vec_free(&pending);
}

void name_places(Places *places, const Op *function)
{
    name_arguments(places, function);
    for (const Op *op = op_next_preorder(function, function); op;) {
        for (size_t i = 0; i < op->result_count; i++)
            map_put(&places->of_value, op_result(op, i),
                    place_of_result(places, op, op_result(op, i)));
        if (op_is(op, SCF_CONDITION))
            name_forwarded(places, op);
        if (op_is(op, REUSSIR_HOLE_FILL))
            mark_in_result(places, op_operand(op, 1));
        if (op_has_trait(op, ISOLATED)) {
            op = op_next_skipping(op, function);
        } else {
            name_arguments(places, op);
            op = op_next_preorder(op, function);
        }
    }
}
