/* Ops that read a tensor which linalg.fill has made, and so need only the value. */
#include "dialect/linalg/hooks.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/interfaces/result_sizes.h"

enum {
    /* How far up a chain of insertions one pattern looks, so that the chain takes linear time. */
    MAX_INSERTIONS_PASSED = 64,
};

Value *fill_value(const Value *tensor)
{
    const Op *fill = value_producer(tensor, LINALG_FILL);
    return fill ? op_operand(fill, 0) : NULL;
}

static Value *fill_init(const Value *tensor)
{
    return op_operand(value_op(tensor), 1);
}

/* False if either is NULL. */
static bool same_scalar(const Value *a, const Value *b)
{
    return a && b && (a == b || (value_constant(a) && value_constant(a) == value_constant(b)));
}

static bool replace_with_fill(Rewriter *rw, Op *op, Value *scalar, Value *init)
{
    Value *filled = op_result(build_fill(rw, scalar, init), 0);
    return replace_with(rw, op, build_tensor_cast(rw, filled, op_result_type(op)));
}

static bool extract_fill_value(Rewriter *rw, Op *op)
{
    Value *scalar = fill_value(op_operand(op, 0));
    return scalar && replace_with(rw, op, scalar);
}

/* For a copy, a transpose or a pack. A copy that converts the value stays. */
static bool fill_destination(Rewriter *rw, Op *op)
{
    Value *scalar = fill_value(op_operand(op, 0)), *dest = op_operand(op, 1);
    return scalar && scalar->type == dest->type->element && replace_with_fill(rw, op, scalar, dest);
}

static bool fill_packed(Rewriter *rw, Op *op)
{
    const Value *padding = op_padding_value(op);
    return (!padding || same_scalar(padding, fill_value(op_operand(op, 0)))) &&
           value_has_one_use(op_operand(op, 1)) && fill_destination(rw, op);
}

static bool skip_overwritten_fill(Rewriter *rw, Op *copy)
{
    if (!fill_value(op_operand(copy, 1)))
        return false;
    rewriter_set_operand(rw, copy, 1, fill_init(op_operand(copy, 1)));
    return true;
}

/* For a reshape or a concatenation: applies it to the inits of its first `count` operands. */
static bool fill_afterwards(Rewriter *rw, Op *op, size_t count)
{
    Value *scalar = fill_value(op_operand(op, 0));
    for (size_t i = 0; i < count; i++) {
        if (!same_scalar(scalar, fill_value(op_operand(op, i))))
            return false;
    }
    Op *early = rewriter_clone(rw, op, NULL);
    for (size_t i = 0; i < count; i++)
        rewriter_set_operand(rw, early, i, fill_init(op_operand(op, i)));
    return replace_with_fill(rw, op, scalar, op_result(early, 0));
}

static bool fill_reshaped(Rewriter *rw, Op *op)
{
    return fill_afterwards(rw, op, 1);
}

static bool fill_concatenated(Rewriter *rw, Op *op)
{
    return fill_afterwards(rw, op, op->operand_count);
}

static bool fill_padded(Rewriter *rw, Op *pad)
{
    Value *scalar = fill_value(op_operand(pad, 0));
    if (!same_scalar(scalar, pad_uniform_value(pad)) || op_result_type(pad)->layout)
        return false;
    Value *empty = build_tensor_empty(rw, build_result_sizes(rw, op_result(pad, 0)), scalar->type);
    return replace_with_fill(rw, pad, scalar, empty);
}

/* ---- Inserting a padded tensor where its padding is already ---- */

/* The first and the last position of a slice in one dimension, if they are constants. */
static bool slice_span(Slice slice, size_t dim, int64_t *first, int64_t *last)
{
    int64_t size, stride, reach;
    return mixed_constant(slice.offsets.items[dim], first) &&
           mixed_constant(slice.sizes.items[dim], &size) &&
           mixed_constant(slice.strides.items[dim], &stride) && size > 0 && stride > 0 &&
           checked_multiply(size - 1, stride, &reach) && checked_add(*first, reach, last);
}

static bool slices_are_apart(Slice a, Slice b)
{
    for (size_t dim = 0; dim < a.offsets.count; dim++) {
        int64_t a_first, a_last, b_first, b_last;
        if (slice_span(a, dim, &a_first, &a_last) && slice_span(b, dim, &b_first, &b_last) &&
            (a_last < b_first || b_last < a_first))
            return true;
    }
    return false;
}

/* What the slice of an insertion's destination was filled with, or NULL. */
static Value *value_under(const Op *insertion, Slice slice)
{
    const Value *dest = slice_whole(insertion);
    for (size_t i = 0; i < MAX_INSERTIONS_PASSED; i++) {
        const Op *earlier = value_op_if(dest, TENSOR_INSERT_SLICE);
        if (!earlier || !slices_are_apart(slice, op_slice(earlier)))
            break;
        dest = slice_whole(earlier);
    }
    return fill_value(dest);
}

static bool insert_unpadded(Rewriter *rw, Op *op)
{
    const Op *pad = value_producer(slice_part(op), TENSOR_PAD);
    if (!pad || op_result_type(pad)->shape.count != op_result_type(op)->shape.count ||
        pad_crops(pad))
        return false;
    Slice slice = op_slice(op);
    if (!mixed_list_is_all(slice.strides, 1) ||
        !same_scalar(value_under(op, slice), pad_uniform_value(pad)))
        return false;
    Mixed *offsets = ARENA_ARRAY(context_arena(rw->context), Mixed, slice.offsets.count);
    for (size_t i = 0; i < slice.offsets.count; i++)
        offsets[i] = build_size_sum(rw, MIXED(pad_low(pad).items[i], slice.offsets.items[i]));
    slice.offsets.items = offsets;
    slice.sizes = build_shaped_sizes(rw, op_operand(pad, 0));
    return replace_with(rw, op, build_insert_slice(rw, op_operand(pad, 0), slice_whole(op), slice));
}

const Pattern linalg_fill_patterns[] = {
    {LINALG_COPY, "fill-destination", fill_destination},
    {LINALG_COPY, "skip-overwritten-fill", skip_overwritten_fill},
    {LINALG_TRANSPOSE, "fill-destination", fill_destination},
    {LINALG_PACK, "fill-packed", fill_packed},
    {TENSOR_EXTRACT, "extract-fill-value", extract_fill_value},
    {TENSOR_COLLAPSE_SHAPE, "fill-reshaped", fill_reshaped},
    {TENSOR_EXPAND_SHAPE, "fill-reshaped", fill_reshaped},
    {TENSOR_CONCAT, "fill-concatenated", fill_concatenated},
    {TENSOR_PAD, "fill-padded", fill_padded},
    {TENSOR_INSERT_SLICE, "insert-unpadded", insert_unpadded},
    {0},
};
