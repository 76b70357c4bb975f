/* A transfer pads by itself: lanes beyond its tensor are read as its padding, and are not written.
 * So it can often use the source of a tensor.pad in place of the result. */
#include "dialect/affine/affine.h"
#include "ir/dominance.h"
#include "ir/fold.h"
#include "rewrites/linalg/vectorize/kinds.h"

/* The op that makes the value, if it pads only at the ends, and with one value; or NULL. */
static const Op *trailing_pad(const Value *tensor)
{
    const Op *pad = value_producer(tensor, TENSOR_PAD);
    return pad && mixed_list_is_all(pad_low(pad), 0) && !pad_crops(pad) && pad_uniform_value(pad) &&
                   type_is_number(tensor->type->element)
               ? pad
               : NULL;
}

/* A transfer checks the bounds only of the dimensions that its vector lies along. */
static bool can_skip_pad(const Op *op, const Op *pad)
{
    Transfer transfer = op_transfer(op);
    if (transfer.mask || masking_op(op))
        return false;
    MixedList high = pad_high(pad);
    for (size_t i = 0; i < high.count; i++)
        if (!mixed_is(high.items[i], 0) && !affine_map_uses_dim(attr_map(transfer.map), i))
            return false;
    return true;
}

static bool read_from_source(Rewriter *rw, Op *op)
{
    Transfer read = op_transfer(op);
    const Op *pad = trailing_pad(read.base);
    if (!pad || !transfer_is_in_bounds(&read) || !can_skip_pad(op, pad))
        return false;
    read.base = op_operand(pad, 0);
    read.padding = build_padding_value(rw, pad);
    read.in_bounds = 0;
    return replace_with(rw, op, op_result(build_transfer(rw, read), 0));
}

static bool is_same_size(Mixed a, Mixed b)
{
    if (mixed_equal(a, b))
        return true;
    const Op *first = a.value ? value_op_if(a.value, AFFINE_MIN) : NULL;
    const Op *second = b.value ? value_op_if(b.value, AFFINE_MIN) : NULL;
    return first && second && first->attrs == second->attrs &&
           values_equal(op_operands(first), op_operands(second));
}

/* Whether the slice is what was there before `source` was padded. */
static bool undoes_pad(const Op *extraction, const Value *source)
{
    Slice slice = op_slice(extraction);
    if (op_result_type(extraction) != source->type || !mixed_list_is_all(slice.offsets, 0) ||
        !mixed_list_is_all(slice.strides, 1) || slice.sizes.count != source->type->shape.count)
        return false;
    const Op *cast = value_op_if(source, TENSOR_CAST);
    const Op *origin = value_op_if(cast ? op_operand(cast, 0) : source, TENSOR_EXTRACT_SLICE);
    for (size_t i = 0; i < slice.sizes.count; i++)
        if (source->type->shape.items[i] == DYNAMIC &&
            !(origin && is_same_size(slice_part_sizes(origin).items[i], slice.sizes.items[i])))
            return false;
    return true;
}

static bool write_to_source(Rewriter *rw, Op *extraction)
{
    const Op *op = value_producer(slice_whole(extraction), VECTOR_TRANSFER_WRITE);
    const Op *pad = op ? trailing_pad(op_transfer(op).base) : NULL;
    if (!pad || !value_has_one_use(op_result(op, 0)) || !can_skip_pad(op, pad) ||
        !undoes_pad(extraction, op_operand(pad, 0)))
        return false;
    Transfer write = op_transfer(op);
    write.base = op_operand(pad, 0);
    write.in_bounds = 0;
    rewriter_before(rw, (Op *)op);
    return replace_with(rw, extraction, op_result(build_transfer(rw, write), 0));
}

static bool insert_from_source(Rewriter *rw, Op *insertion)
{
    const Type *type = slice_part(insertion)->type;
    const Op *pad = trailing_pad(slice_part(insertion));
    if (!pad || type_element_count(type) <= 0 || type->shape.count > MAX_VECTOR_RANK ||
        !mixed_list_is_all(op_slice(insertion).strides, 1))
        return false;
    Dims shape = dims_of(type->shape);
    Value *vector = build_whole_read(rw, op_operand(pad, 0), &shape, build_padding_value(rw, pad),
                                     CLIP_BY_BOUNDS);
    return replace_with(rw, insertion,
                        build_transfer_under(rw, transfer_into_slice(rw, insertion, vector), NULL));
}

const Pattern pad_into_transfer_patterns[] = {
    {VECTOR_TRANSFER_READ, "read-from-unpadded", read_from_source},
    {TENSOR_EXTRACT_SLICE, "write-to-unpadded", write_to_source},
    {TENSOR_INSERT_SLICE, "insert-from-unpadded", insert_from_source},
    {0},
};
