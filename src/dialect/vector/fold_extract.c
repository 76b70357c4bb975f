/* Folds and canonicalization of vector.extract: it looks through whatever made its source. */
#include "dialect/vector/folding.h"

/* Another place that holds what an extract takes. With an empty position, it may be a scalar. */
typedef struct ExtractSource {
    Value *vector;
    Dims position;
} ExtractSource;

/* A broadcast, or a shape cast that only adds leading unit dimensions. */
static bool is_broadcast_like(const Op *op)
{
    if (!op_is(op, VECTOR_SHAPE_CAST))
        return op_is(op, VECTOR_BROADCAST);
    size_t from = vector_rank(source_type(op)), to = vector_rank(op_result_type(op));
    return from <= to &&
           (from == 0 || vector_part_type(op_result_type(op), to - from) == source_type(op));
}

static bool is_static(const Op *extract)
{
    return extract->operand_count == 1 && !has_poison_position(extract);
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

/* Where the selection, without its first `skipped` numbers, lies in `vector`. One extract can take
 * it only if the result's dimensions come last, in their order. */
static bool find_selection(const Op *op, Value *vector, const Dims *selection, size_t skipped,
                           ExtractSource *found)
{
    size_t count = static_position(op).count;
    for (size_t i = count; i < selection->count; i++)
        if (selection->items[i] != (int64_t)count - 1 - (int64_t)i)
            return false;
    if (skipped > count)
        return false;
    *found =
        (ExtractSource){vector, dims_of((IntList){selection->items + skipped, count - skipped})};
    return true;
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

static bool find_past_chain(const Op *op, ExtractSource *found)
{
    Dims selection = selection_of(op);
    Value *vector = op_operand(op, 0);
    for (size_t i = 0; i <= MAX_LANE_WORK; i++) {
        const Op *link = value_op(vector);
        if (op_is(link, VECTOR_TRANSPOSE)) {
            selection = position_before_transpose(op_ints_attr(link, "permutation"), &selection);
            vector = op_operand(link, 0);
        } else if (!op_is(link, VECTOR_INSERT)) {
            return find_selection(op, vector, &selection, 0, found);
        } else if (lies_apart(&selection, static_position(link))) {
            vector = op_operand(link, 1);
        } else {
            return lies_within(&selection, static_position(link)) &&
                   find_selection(op, op_operand(link, 0), &selection, static_position(link).count,
                                  found);
        }
    }
    return false;
}

/* ---- Other sources. `found` starts as the first operand of `origin`, at the op's position. ----
 */

static bool find_past_extract(const Op *op, const Op *origin, ExtractSource *found)
{
    if (!is_static(origin) || static_position(origin).count == vector_rank(source_type(origin)))
        return false;
    found->position = dims_of(static_position(origin));
    for (size_t i = 0; i < static_position(op).count; i++)
        dims_push(&found->position, static_position(op).items[i]);
    return true;
}

static bool find_past_shuffle(const Op *origin, ExtractSource *found)
{
    if (vector_rank(source_type(origin)) != 1 || found->position.count != 1)
        return false;
    int64_t picked = op_ints_attr(origin, "mask").items[found->position.items[0]];
    int64_t first_count = source_type(origin)->shape.items[0];
    bool is_second = picked >= first_count;
    found->vector = op_operand(origin, is_second);
    found->position.items[0] = is_second ? picked - first_count : picked;
    return true;
}

static bool find_past_shape_cast(const Op *op, ExtractSource *found)
{
    size_t rank = vector_rank(op_result_type(op));
    int64_t lane;
    if (!first_lane(op, &lane) || rank > vector_rank(found->vector->type))
        return false;
    found->position = position_of_lane(found->vector->type->shape, lane);
    found->position.count -= rank;
    return true;
}

static bool find_past_slice(const Op *origin, ExtractSource *found)
{
    Dims offsets = slice_offsets(origin);
    for (size_t i = 0; i < found->position.count; i++)
        found->position.items[i] += offsets.items[i];
    return true;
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

static bool find_past_inserted_slices(const Op *op, const Op *insert, ExtractSource *found)
{
    for (size_t i = 0; insert && i <= MAX_LANE_WORK; i++) {
        if (vector_rank(op_result_type(op)) > vector_rank(source_type(insert)))
            return false;
        found->vector = op_operand(insert, 0);
        if (find_in_inserted(insert, static_position(op), &found->position))
            return true;
        insert = value_op_if(op_operand(insert, 1), VECTOR_INSERT_STRIDED_SLICE);
    }
    return false;
}

static bool find_past(const Op *op, const Op *origin, ExtractSource *found)
{
    *found = (ExtractSource){op_operand(origin, 0), dims_of(static_position(op))};
    if (op_is(origin, VECTOR_EXTRACT))
        return find_past_extract(op, origin, found);
    if (op_is(origin, VECTOR_INSERT) || op_is(origin, VECTOR_TRANSPOSE))
        return find_past_chain(op, found);
    if (op_is(origin, VECTOR_SHUFFLE))
        return find_past_shuffle(origin, found);
    if (op_is(origin, VECTOR_SHAPE_CAST))
        return find_past_shape_cast(op, found);
    if (op_is(origin, VECTOR_EXTRACT_STRIDED_SLICE))
        return find_past_slice(origin, found);
    return op_is(origin, VECTOR_INSERT_STRIDED_SLICE) &&
           find_past_inserted_slices(op, origin, found);
}

/* For an extract at a static position: an earlier value that holds the same part. */
static bool find_earlier_source(const Op *op, ExtractSource *found)
{
    const Op *origin = source_op_if(op, NULL);
    if (!origin || origin->info->dialect != &vector_dialect || origin->operand_count == 0 ||
        !is_static(op) || !find_past(op, origin, found))
        return false;
    const Type *type = found->vector->type;
    if (found->position.count == 0 && type == op_result_type(op))
        return true;
    return found->vector != op_operand(op, 0) && type->kind == TYPE_VECTOR &&
           found->position.count <= vector_rank(type) &&
           vector_part_type(type, found->position.count) == op_result_type(op);
}

/* ---- The hooks ---- */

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
    ExtractSource earlier;
    if (find_earlier_source(op, &earlier) && earlier.vector->type == type)
        return fold_to_value(results, earlier.vector);
    int64_t first;
    if (!first_lane(op, &first))
        return false;
    if (op_is(origin, VECTOR_FROM_ELEMENTS) && type->kind != TYPE_VECTOR)
        return fold_to_value(results, op_operand(origin, (size_t)first));
    if (!is_dense(constants[0]))
        return false;

    AttrVec lanes = {0};
    for (int64_t i = 0; i < lane_count(type); i++)
        vec_push(&lanes, attr_dense_element(constants[0], (size_t)(first + i)));
    return fold_to_lanes(op, results, &lanes);
}

static bool extract_before_broadcast(Rewriter *rw, Op *op, Value *source)
{
    MixedList position = vector_position(op);
    size_t added = vector_rank(source_type(op)) - vector_rank(source->type);
    if (source->type->kind != TYPE_VECTOR || position.count < added ||
        vector_part_type(source->type, position.count - added) != op_result_type(op))
        return false;

    /* A dimension that was stretched has only its index 0 in the source. */
    MixedVec inner = {0};
    for (size_t i = added; i < position.count; i++)
        vec_push(&inner,
                 dimension_is_unit(source->type, i - added) ? mixed_int(0) : position.items[i]);
    rewriter_set_operand(rw, op, 0, source);
    op_set_mixed_list(rw, op, "static_position", "dynamic_position", LIST_OF(MixedList, inner));
    vec_free(&inner);
    return true;
}

bool vector_normalize_extract(Rewriter *rw, Op *op)
{
    const Op *origin = source_op_if(op, NULL);
    if (fold_constant_indices(rw, op) ||
        (is_broadcast_like(origin) && extract_before_broadcast(rw, op, op_operand(origin, 0))))
        return true;
    ExtractSource earlier;
    if (!find_earlier_source(op, &earlier) || earlier.vector->type->kind != TYPE_VECTOR)
        return false;
    rewriter_set_operand(rw, op, 0, earlier.vector);
    rewriter_set_attr(rw, op, "static_position",
                      attr_int_array(rw->context, 64, LIST_OF(IntList, earlier.position)));
    return true;
}

/* ---- Making a part directly, with an op like the one that makes the whole ---- */

static bool make_with_shape_cast(Rewriter *rw, Op *op, Value *source)
{
    const Type *type = op_result_type(op);
    return lane_count(type) == lane_count(source->type) && lane_count(type) != INT64_MAX &&
           scalable_count(type) == scalable_count(source->type) &&
           replace_with(rw, op, build_shape_cast(rw, type, source));
}

static bool make_from_elements(Rewriter *rw, Op *op, const Op *origin)
{
    const Type *type = op_result_type(op);
    int64_t first;
    if (!first_lane(op, &first))
        return false;
    Values elements = values_slice(op_operands(origin), (size_t)first, (size_t)lane_count(type));
    return replace_with(rw, op, build_from_elements(rw, type, elements));
}

static bool make_mask(Rewriter *rw, Op *op, const Op *mask)
{
    const Type *type = op_result_type(op), *whole = source_type(op);
    IntList position = static_position(op);
    if (position.count == vector_rank(whole))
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

static bool make_part_directly(Rewriter *rw, Op *op)
{
    const Op *origin = source_op_if(op, NULL);
    if (op_result_type(op)->kind != TYPE_VECTOR)
        return false;
    if (is_broadcast_like(origin) && can_broadcast(source_type(origin), op_result_type(op)))
        return replace_with_broadcast(rw, op, op_operand(origin, 0));
    if (op_is(origin, VECTOR_SHAPE_CAST))
        return make_with_shape_cast(rw, op, op_operand(origin, 0));
    if (op_is(origin, VECTOR_CREATE_MASK))
        return make_mask(rw, op, origin);
    return op_is(origin, VECTOR_FROM_ELEMENTS) && make_from_elements(rw, op, origin);
}

const Pattern vector_extract_patterns[] = {
    {VECTOR_EXTRACT, "make-part-directly", make_part_directly},
    {0},
};
