/* Folds and canonicalization of the strided slices. */
#include "dialect/vector/folding.h"

/* ---- vector.extract_strided_slice ---- */

bool vector_fold_extract_slice(const Op *op, const Attr *const *constants, Folded *results)
{
    if (source_type(op) == op_result_type(op))
        return fold_to_value(results, op_operand(op, 0));
    if (!is_dense(constants[0]))
        return false;
    if (fold_uniform(op, constants[0], results))
        return true;
    IntList shape = op_result_type(op)->shape;
    Dims offsets = slice_offsets(op), position = dims_filled(shape.count, 0);
    AttrVec lanes = {0};
    do {
        Dims from = position_before_slice(&offsets, &position);
        int64_t lane = lane_at(source_type(op)->shape, LIST_OF(IntList, from));
        vec_push(&lanes, attr_dense_element(constants[0], (size_t)lane));
    } while (next_position(&position, shape));
    return fold_to_lanes(op, results, &lanes);
}

/* Makes the slice take its lanes from `vector`, where they start at `offsets`. */
static bool slice_instead(Rewriter *rw, Op *op, Value *vector, const Dims *offsets)
{
    Dims sizes = slice_numbers(op, "sizes");
    IntList shape = op_result_type(op)->shape;
    for (size_t i = sizes.count; i < shape.count; i++)
        if (vector->type->shape.items[i] != shape.items[i])
            return false;
    rewriter_set_operand(rw, op, 0, vector);
    set_slice_numbers(rw, op, "offsets", (IntList){offsets->items, sizes.count});
    return true;
}

/* Looks through strided inserts for one that wrote all of the slice. */
bool vector_normalize_extract_slice(Rewriter *rw, Op *op)
{
    const Op *insert = source_op_if(op, VECTOR_INSERT_STRIDED_SLICE);
    IntList sizes = op_result_type(op)->shape;
    for (size_t step = 0; insert && step <= MAX_LANE_WORK; step++) {
        IntList written = source_type(insert)->shape;
        if (written.count != sizes.count)
            return false;
        Dims offsets = slice_offsets(op), start = slice_offsets(insert);
        bool is_apart = false, is_inside = true;
        for (size_t i = 0; i < sizes.count; i++) {
            int64_t offset = offsets.items[i] -= start.items[i];
            is_apart |= offset >= written.items[i] || offset + sizes.items[i] <= 0;
            is_inside &= offset >= 0 && offset + sizes.items[i] <= written.items[i];
        }
        if (!is_apart)
            return is_inside && slice_instead(rw, op, op_operand(insert, 0), &offsets);
        insert = value_op_if(op_operand(insert, 1), VECTOR_INSERT_STRIDED_SLICE);
    }
    return false;
}

static bool slice_before_broadcast(Rewriter *rw, Op *op)
{
    const Op *broadcast = source_op_if(op, VECTOR_BROADCAST);
    if (!broadcast)
        return false;
    Value *source = op_operand(broadcast, 0);
    IntList shape = op_result_type(op)->shape;
    size_t added = shape.count - vector_rank(source->type);
    Dims all_offsets = slice_offsets(op), offsets = {0}, sizes = {0};
    for (size_t i = added; i < slice_numbers(op, "offsets").count; i++) {
        bool is_stretched = dimension_is_unit(source->type, i - added);
        dims_push(&offsets, is_stretched ? 0 : all_offsets.items[i]);
        dims_push(&sizes, is_stretched ? 1 : shape.items[i]);
    }
    if (!can_broadcast(source->type, op_result_type(op)))
        source =
            build_extract_strided(rw, source, LIST_OF(IntList, offsets), LIST_OF(IntList, sizes));
    return replace_with_broadcast(rw, op, source);
}

/* A slice that is one whole row, of any rank, is an extract. */
static bool slice_as_extract(Rewriter *rw, Op *op)
{
    IntList whole = source_type(op)->shape, shape = op_result_type(op)->shape;
    Dims offsets = slice_numbers(op, "offsets");
    size_t depth = offsets.count;
    while (depth != 0 && shape.items[depth - 1] == whole.items[depth - 1])
        depth--;
    if (source_type(op)->flags != 0 || depth == 0 || depth == whole.count)
        return false;
    for (size_t i = 0; i < depth; i++)
        if (shape.items[i] != 1)
            return false;
    while (depth + 1 < offsets.count && shape.items[depth] == 1)
        depth++;
    Value *row = build_extract_at(rw, op_operand(op, 0), (IntList){offsets.items, depth});
    return replace_with(rw, op, build_shape_cast(rw, op_result_type(op), row));
}

/* ---- vector.insert_strided_slice ---- */

/* Whether it writes what its destination already holds there. */
static bool changes_nothing(const Op *op)
{
    Value *value = op_operand(op, 0), *dest = op_operand(op, 1);
    const Op *slice = value_op_if(value, VECTOR_EXTRACT_STRIDED_SLICE);
    if (slice)
        return op_operand(slice, 0) == dest && op_attr(slice, "offsets") == op_attr(op, "offsets");
    return splat_scalar(value) && splat_scalar(value) == splat_scalar(dest);
}

bool vector_fold_insert_slice(const Op *op, const Attr *const *constants, Folded *results)
{
    const Type *type = op_result_type(op);
    if (source_type(op) == type || changes_nothing(op))
        return fold_to_value(results, op_operand(op, source_type(op) != type));
    if (!is_dense(constants[0]) || !is_updatable_constant(op_operand(op, 1)))
        return false;
    AttrVec lanes = {0};
    for (int64_t i = 0; i < lane_count(type); i++)
        vec_push(&lanes, attr_dense_element(constants[1], (size_t)i));
    assert(lanes.items);
    Dims offsets = slice_offsets(op), position = dims_filled(vector_rank(source_type(op)), 0);
    size_t next = 0;
    do {
        Dims to = position_before_slice(&offsets, &position);
        lanes.items[lane_at(type->shape, LIST_OF(IntList, to))] =
            attr_dense_element(constants[0], next++);
    } while (next_position(&position, source_type(op)->shape));
    return fold_to_lanes(op, results, &lanes);
}

const Pattern vector_slice_patterns[] = {
    {VECTOR_EXTRACT_STRIDED_SLICE, "slice-before-broadcast", slice_before_broadcast},
    {VECTOR_EXTRACT_STRIDED_SLICE, "slice-as-extract", slice_as_extract},
    {0},
};
