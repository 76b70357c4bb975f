/* Folds and canonicalization of vector.extract: it looks through whatever made its source. */
#include "dialect/vector/folding.h"

/* A broadcast, or a shape cast that only adds leading unit dimensions. */
static bool is_broadcast_like(const Op *op)
{
    if (!op_is(op, VECTOR_SHAPE_CAST))
        return op_is(op, VECTOR_BROADCAST);
    size_t from = vector_rank(source_type(op)), to = vector_rank(op_result_type(op));
    return from <= to &&
           (from == 0 || vector_part_type(op_result_type(op), to - from) == source_type(op));
}

bool vector_fold_extract(const Op *op, const Attr *const *constants, Folded *results)
{
    Value *source = op_operand(op, 0);
    const Type *type = op_result_type(op);
    if (source->type == type)
        return fold_to_value(results, source);
    if (has_poison_position(op))
        return fold_to_poison(op, results);
    if (fold_uniform(op, constants[0], results))
        return true;

    const Op *origin = value_op(source);
    if (is_broadcast_like(origin) && source_type(origin) == type)
        return fold_to_value(results, op_operand(origin, 0));
    int64_t first;
    if (!first_lane(op, &first))
        return false;
    if (op_is(origin, VECTOR_FROM_ELEMENTS) && type->kind != TYPE_VECTOR)
        return fold_to_value(results, op_operand(origin, (size_t)first));
    if (op_is(origin, VECTOR_INSERT) &&
        int_lists_equal(static_position(origin), static_position(op)))
        return fold_to_value(results, op_operand(origin, 0));
    if (!is_dense(constants[0]))
        return false;

    AttrVec lanes = {0};
    for (int64_t i = 0; i < lane_count(type); i++)
        vec_push(&lanes, attr_dense_element(constants[0], (size_t)(first + i)));
    return fold_to_lanes(op, results, &lanes);
}

/* Replaces the op by the part of `vector` at `position`, if that has the right type. */
static bool extract_instead(Rewriter *rw, Op *op, Value *vector, const Dims *position)
{
    if (position->count == 0 && vector->type == op_result_type(op))
        return replace_with(rw, op, vector);
    return vector->type->kind == TYPE_VECTOR && position->count <= vector_rank(vector->type) &&
           vector_part_type(vector->type, position->count) == op_result_type(op) &&
           replace_with(rw, op, build_extract_at(rw, vector, LIST_OF(IntList, *position)));
}

static bool is_static(const Op *extract)
{
    return extract->operand_count == 1 && !has_poison_position(extract);
}

static bool extract_past_extract(Rewriter *rw, Op *op, const Op *outer)
{
    if (!is_static(outer) || static_position(outer).count == vector_rank(source_type(outer)))
        return false;
    Dims position = dims_of(static_position(outer));
    for (size_t i = 0; i < static_position(op).count; i++)
        dims_push(&position, static_position(op).items[i]);
    return extract_instead(rw, op, op_operand(outer, 0), &position);
}

/* ---- Chains of inserts and transposes ----
 *
 * A selection has a number for each dimension of a vector: the index that is extracted there, or
 * -1 - k where that dimension becomes dimension k of the result. */

static Dims selection_of(const Op *extract)
{
    Dims selection = dims_of(static_position(extract));
    for (int64_t k = 0; selection.count < vector_rank(source_type(extract)); k++)
        dims_push(&selection, -1 - k);
    return selection;
}

/* Extracts what the selection, without its first `skipped` numbers, selects in `vector`. That
 * takes one op only if the result's dimensions come last, in their order. */
static bool extract_selection(Rewriter *rw, Op *op, Value *vector, const Dims *selection,
                              size_t skipped)
{
    size_t count = static_position(op).count;
    for (size_t i = count; i < selection->count; i++)
        if (selection->items[i] != (int64_t)count - 1 - (int64_t)i)
            return false;
    if (skipped > count || vector == op_operand(op, 0))
        return false;
    Dims position = dims_of((IntList){selection->items + skipped, count - skipped});
    return extract_instead(rw, op, vector, &position);
}

static bool lies_apart(const Dims *selection, IntList written)
{
    for (size_t i = 0; i < written.count; i++)
        if (written.items[i] >= 0 && selection->items[i] >= 0 &&
            written.items[i] != selection->items[i])
            return true;
    return false;
}

static bool lies_within(const Dims *selection, IntList written)
{
    for (size_t i = 0; i < written.count; i++)
        if (written.items[i] < 0 || written.items[i] != selection->items[i])
            return false;
    return true;
}

static bool extract_past_chain(Rewriter *rw, Op *op)
{
    Dims selection = selection_of(op);
    Value *vector = op_operand(op, 0);
    for (size_t i = 0; i <= MAX_LANE_WORK; i++) {
        const Op *link = value_op(vector);
        if (op_is(link, VECTOR_TRANSPOSE)) {
            selection = position_before_transpose(op_ints_attr(link, "permutation"), &selection);
            vector = op_operand(link, 0);
        } else if (!op_is(link, VECTOR_INSERT)) {
            return extract_selection(rw, op, vector, &selection, 0);
        } else if (lies_apart(&selection, static_position(link))) {
            vector = op_operand(link, 1);
        } else {
            return lies_within(&selection, static_position(link)) &&
                   extract_selection(rw, op, op_operand(link, 0), &selection,
                                     static_position(link).count);
        }
    }
    return false;
}

/* ---- Other sources ---- */

static bool extract_past_broadcast(Rewriter *rw, Op *op, Value *source)
{
    const Type *type = op_result_type(op);
    if (type->kind == TYPE_VECTOR && can_broadcast(source->type, type))
        return replace_with_broadcast(rw, op, source);
    MixedList position = vector_position(op);
    size_t added = vector_rank(source_type(op)) - vector_rank(source->type);
    if (source->type->kind != TYPE_VECTOR || position.count < added ||
        vector_part_type(source->type, position.count - added) != type)
        return false;

    /* A dimension that was stretched has only its index 0 in the source. */
    MixedVec inner = {0};
    for (size_t i = added; i < position.count; i++)
        vec_push(&inner,
                 dimension_is_unit(source->type, i - added) ? mixed_int(0) : position.items[i]);
    Value *part = build_extract(rw, source, LIST_OF(MixedList, inner));
    vec_free(&inner);
    return replace_with(rw, op, part);
}

static bool extract_past_shuffle(Rewriter *rw, Op *op, const Op *shuffle)
{
    if (vector_rank(source_type(shuffle)) != 1 || static_position(op).count != 1)
        return false;
    int64_t picked = op_ints_attr(shuffle, "mask").items[static_position(op).items[0]];
    int64_t first_count = source_type(shuffle)->shape.items[0];
    bool is_second = picked >= first_count;
    Dims position = dims_filled(1, is_second ? picked - first_count : picked);
    return extract_instead(rw, op, op_operand(shuffle, is_second), &position);
}

static bool extract_past_shape_cast(Rewriter *rw, Op *op, Value *source)
{
    const Type *type = op_result_type(op);
    int64_t lane;
    if (is_static(op) && first_lane(op, &lane) && vector_rank(type) <= vector_rank(source->type)) {
        Dims position = position_of_lane(source->type->shape, lane);
        position.count -= vector_rank(type);
        if (extract_instead(rw, op, source, &position))
            return true;
    }
    return type->kind == TYPE_VECTOR && lane_count(type) == lane_count(source->type) &&
           scalable_count(type) == scalable_count(source->type) &&
           replace_with(rw, op, build_shape_cast(rw, type, source));
}

static bool extract_past_slice(Rewriter *rw, Op *op, const Op *slice)
{
    Dims position = dims_of(static_position(op)), offsets = slice_numbers(slice, "offsets");
    for (size_t i = 0; i < MIN(position.count, offsets.count); i++)
        position.items[i] += offsets.items[i];
    return extract_instead(rw, op, op_operand(slice, 0), &position);
}

/* Sets `inner` to the position within what a strided insert writes; fails if it lies elsewhere. */
static bool find_in_inserted(const Op *insert, IntList position, Dims *inner)
{
    Dims offsets = slice_numbers(insert, "offsets");
    IntList shape = source_type(insert)->shape;
    size_t added = offsets.count - shape.count;
    inner->count = 0;
    for (size_t i = 0; i < position.count; i++) {
        int64_t index = position.items[i] - offsets.items[i];
        if (index < 0 || index >= (i < added ? 1 : shape.items[i - added]))
            return false;
        if (i >= added)
            dims_push(inner, index);
    }
    return true;
}

static bool extract_past_inserted_slices(Rewriter *rw, Op *op, const Op *insert)
{
    Dims inner = {0};
    for (size_t i = 0; insert && i <= MAX_LANE_WORK; i++) {
        if (vector_rank(op_result_type(op)) > vector_rank(source_type(insert)))
            return false;
        if (find_in_inserted(insert, static_position(op), &inner))
            return extract_instead(rw, op, op_operand(insert, 0), &inner);
        insert = value_op_if(op_operand(insert, 1), VECTOR_INSERT_STRIDED_SLICE);
    }
    return false;
}

static bool extract_from_elements(Rewriter *rw, Op *op, const Op *origin)
{
    const Type *type = op_result_type(op);
    int64_t first;
    if (type->kind != TYPE_VECTOR || !first_lane(op, &first))
        return false;
    Values elements = values_slice(op_operands(origin), (size_t)first, (size_t)lane_count(type));
    return replace_with(rw, op, build_from_elements(rw, type, elements));
}

static bool extract_from_create_mask(Rewriter *rw, Op *op, const Op *mask)
{
    const Type *type = op_result_type(op), *whole = source_type(op);
    IntList position = static_position(op);
    if (type->kind != TYPE_VECTOR || position.count == vector_rank(whole))
        return false;
    bool is_clear = mask_is_all(op_operand(op, 0), false), is_known = true;
    for (size_t i = 0; i < position.count; i++) {
        int64_t bound;
        if (!value_constant_int(op_operand(mask, i), &bound))
            is_known = false;
        else if (position.items[i] != DYNAMIC)
            is_clear |= position.items[i] >= bound;
        else
            is_known &= bound >= whole->shape.items[i] && !dimension_is_scalable(whole, i);
    }
    if (is_clear)
        return replace_with(rw, op, build_int(rw, type, 0));
    Values bounds = values_drop(op_operands(mask), position.count);
    return is_known && replace_with(rw, op, build_value(rw, VECTOR_CREATE_MASK, type, bounds));
}

static bool extract_from_origin(Rewriter *rw, Op *op)
{
    const Op *origin = value_op(op_operand(op, 0));
    if (!origin || origin == op)
        return false;
    if (is_broadcast_like(origin) && extract_past_broadcast(rw, op, op_operand(origin, 0)))
        return true;
    if (op_is(origin, VECTOR_SHAPE_CAST))
        return extract_past_shape_cast(rw, op, op_operand(origin, 0));
    if (op_is(origin, VECTOR_CREATE_MASK))
        return extract_from_create_mask(rw, op, origin);
    if (!is_static(op))
        return false;
    if (op_is(origin, VECTOR_EXTRACT))
        return extract_past_extract(rw, op, origin);
    if (op_is(origin, VECTOR_INSERT) || op_is(origin, VECTOR_TRANSPOSE))
        return extract_past_chain(rw, op);
    if (op_is(origin, VECTOR_SHUFFLE))
        return extract_past_shuffle(rw, op, origin);
    if (op_is(origin, VECTOR_EXTRACT_STRIDED_SLICE))
        return extract_past_slice(rw, op, origin);
    if (op_is(origin, VECTOR_INSERT_STRIDED_SLICE))
        return extract_past_inserted_slices(rw, op, origin);
    return op_is(origin, VECTOR_FROM_ELEMENTS) && extract_from_elements(rw, op, origin);
}

const Pattern vector_extract_patterns[] = {
    {VECTOR_EXTRACT, "extract-from-origin", extract_from_origin},
    {0},
};
