#include "rewrites/tensor/slice_motion.h"

#include "dialect/affine/index_math.h"
#include "dialect/arith/arith.h"
#include "dialect/tensor/tensor.h"
#include "ir/dominance.h"
#include "ir/fold.h"
#include "ir/interfaces/tiling.h"

static bool is_dense(const Op *slice)
{
    return mixed_list_is_all(op_slice(slice).strides, 1);
}

/* index * stride + offset, with the terms in MLIR's order for merged slices. */
static Mixed build_merged_offset(Rewriter *rw, Mixed index, Mixed stride, Mixed offset)
{
    Context *context = rw->context;
    const AffineExpr *scaled =
        affine_binary(AFFINE_MUL, affine_symbol(context, 0), affine_symbol(context, 1));
    return index_apply(rw, affine_binary(AFFINE_ADD, scaled, affine_symbol(context, 2)), 0,
                       MIXED(index, stride, offset));
}

bool merge_extract_slices(Rewriter *rw, Op *slice)
{
    const Op *producer = value_producer(slice_whole(slice), TENSOR_EXTRACT_SLICE);
    if (!producer)
        return false;
    Slice outer = op_slice(producer), inner = op_slice(slice);
    const bool *dropped = slice_dropped_dimensions(producer);
    size_t rank = outer.sizes.count;
    Mixed *offsets = new_indices(rw->context, 3 * rank);
    Mixed *sizes = offsets + rank, *strides = sizes + rank;
    for (size_t i = 0, kept = 0; i < rank; i++) {
        offsets[i] = outer.offsets.items[i];
        sizes[i] = outer.sizes.items[i];
        strides[i] = outer.strides.items[i];
        if (dropped[i])
            continue;
        offsets[i] = build_merged_offset(rw, inner.offsets.items[kept], strides[i], offsets[i]);
        strides[i] = index_of_symbols(rw, AFFINE_MUL, inner.strides.items[kept], strides[i]);
        sizes[i] = inner.sizes.items[kept++];
    }
    Slice merged = {{offsets, rank}, {sizes, rank}, {strides, rank}};
    Value *whole = slice_whole(producer);
    /* Code that never runs may reach out of bounds, which constant offsets would make invalid. */
    if (!slice_may_fit(merged, whole->type->shape))
        for (size_t i = 0; i < rank; i++)
            offsets[i] = mixed_value(build_mixed(rw, offsets[i]));
    return replace_with(rw, slice, build_extract_slice(rw, op_result_type(slice), whole, merged));
}

/* The reshape of this kind that the op takes a plain box out of, or NULL. */
static const Op *sliced_reshape(const Op *slice, const OpDef *def)
{
    return is_dense(slice) && op_result_type(slice)->shape.count == op_slice(slice).sizes.count
               ? value_producer(slice_whole(slice), def)
               : NULL;
}

/* After the first dimension that it has several elements of, a run has all of each. */
static bool is_one_run(Slice box, MixedList shape, Span group)
{
    size_t dim = group.start, end = group.start + group.count;
    while (dim < end && mixed_is(box.sizes.items[dim], 1))
        dim++;
    for (dim++; dim < end; dim++)
        if (!mixed_is(box.offsets.items[dim], 0) ||
            !mixed_equal(box.sizes.items[dim], shape.items[dim]))
            return false;
    return true;
}

/* A factor that is a constant leaves the other a dimension of the map, as in MLIR. */
static Mixed multiply(Rewriter *rw, Mixed a, Mixed b)
{
    return a.value ? index_binary(rw, AFFINE_MUL, a, b) : index_binary(rw, AFFINE_MUL, b, a);
}

static bool slice_before_expanding(Rewriter *rw, Op *slice)
{
    const Op *expand = sliced_reshape(slice, TENSOR_EXPAND_SHAPE);
    size_t rank = expand ? op_operand(expand, 0)->type->shape.count : 0;
    if (rank == 0)
        return false;
    Slice box = op_slice(slice);
    MixedList shape = expand_output_shape(expand);
    for (size_t i = 0; i < rank; i++)
        if (!is_one_run(box, shape, reshape_group(expand, i)))
            return false;
    shape = build_shaped_sizes(rw, slice_whole(slice));
    Mixed *offsets = new_indices(rw->context, rank), *sizes = new_indices(rw->context, rank);
    ValueVec digits = {0};
    for (size_t i = 0; i < rank; i++) {
        Span group = reshape_group(expand, i);
        sizes[i] = mixed_int(1);
        for (size_t k = 0; k < group.count; k++)
            sizes[i] = multiply(rw, sizes[i], box.sizes.items[group.start + k]);
        digits.count = 0;
        for (size_t k = 0; k < group.count; k++)
            vec_push(&digits, build_mixed(rw, box.offsets.items[group.start + k]));
        MixedList basis = {shape.items + group.start, group.count};
        offsets[i] = mixed_value(build_linearize(rw, VALUES_IN(digits), basis, true));
    }
    vec_free(&digits);
    Slice run = dense_slice(rw->context, (MixedList){offsets, rank}, (MixedList){sizes, rank});
    Value *part = build_extract_slice(rw, NULL, op_operand(expand, 0), run);
    IntList merged =
        collapsed_shape(op_result_type(slice)->shape, op_attr(expand, "reassociation"));
    part = build_tensor_cast(rw, part, type_with_shape(part->type, merged));
    return replace_with(rw, slice,
                        build_tensor_expand(rw, op_result_type(slice), part,
                                            op_attr(expand, "reassociation"), box.sizes));
}

/* A run whose place is known only at run time is a box if just one dimension is longer than 1. */
static bool find_line(IntList shape, Mixed offset, Mixed size, Mixed *offsets, Mixed *sizes)
{
    size_t long_count = 0;
    for (size_t i = 0; i < shape.count; i++) {
        long_count += shape.items[i] != 1;
        offsets[i] = shape.items[i] != 1 ? offset : mixed_int(0);
        sizes[i] = shape.items[i] != 1 ? size : mixed_int(1);
    }
    return long_count == 1;
}

/* Finds the box of `shape` that a run of its elements is, if it is one. It has all of the inner
 * dimensions, a part of the next, and one element of each that is left. As in MLIR, that part must
 * stop before the end of its dimension. */
static bool find_box(IntList shape, Mixed offset, Mixed size, Mixed *offsets, Mixed *sizes)
{
    int64_t start, length;
    if (!mixed_constant(offset, &start) || !mixed_constant(size, &length))
        return find_line(shape, offset, size, offsets, sizes);
    bool is_outer = false;
    for (size_t i = shape.count; i-- > 0;) {
        int64_t extent = shape.items[i];
        if (extent == DYNAMIC && is_outer && (i == 0 || start == 0))
            extent = INT64_MAX;
        if (extent <= 0 || start < 0 || length <= 0)
            return false;
        bool is_whole = length >= extent;
        if (is_whole ? length % extent != 0 || start % extent != 0
                     : !is_outer && length >= extent - (start % extent))
            return false;
        offsets[i] = mixed_int(start % extent);
        sizes[i] = mixed_int(MIN(length, extent));
        start /= extent;
        length = is_whole ? length / extent : 1;
        is_outer |= !is_whole;
    }
    return true;
}

static bool slice_before_collapsing(Rewriter *rw, Op *slice)
{
    const Op *collapse = sliced_reshape(slice, TENSOR_COLLAPSE_SHAPE);
    Slice run = op_slice(slice);
    if (!collapse || run.sizes.count == 0)
        return false;
    IntList shape = op_operand(collapse, 0)->type->shape;
    Mixed *offsets = new_indices(rw->context, shape.count);
    Mixed *sizes = new_indices(rw->context, shape.count);
    for (size_t i = 0; i < run.sizes.count; i++) {
        Span group = reshape_group(collapse, i);
        if (!find_box((IntList){shape.items + group.start, group.count}, run.offsets.items[i],
                      run.sizes.items[i], offsets + group.start, sizes + group.start))
            return false;
    }
    Slice box = dense_slice(rw->context, (MixedList){offsets, shape.count},
                            (MixedList){sizes, shape.count});
    Value *part = build_extract_slice(rw, NULL, op_operand(collapse, 0), box);
    part = build_tensor_collapse(rw, part, op_attr(collapse, "reassociation"));
    return replace_with(rw, slice, build_tensor_cast(rw, part, op_result_type(slice)));
}

const Pattern bubble_up_slice_patterns[] = {
    {TENSOR_EXTRACT_SLICE, "slice-before-expanding", slice_before_expanding},
    {TENSOR_EXTRACT_SLICE, "slice-before-collapsing", slice_before_collapsing},
    {0},
};
