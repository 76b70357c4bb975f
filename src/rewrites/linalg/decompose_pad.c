/* A tensor.pad as the two steps that it stands for. */
#include "dialect/arith/arith.h"
#include "dialect/linalg/linalg.h"
#include "dialect/tensor/tensor.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "rewrites/linalg/linalg_rewrites.h"

Value *build_padding_value(Rewriter *rw, const Op *pad)
{
    Value *value = pad_uniform_value(pad);
    return value_is_inside(value, pad) ? op_result(rewriter_clone(rw, value_op(value), NULL), 0)
                                       : value;
}

Value *build_pad_insertion(Rewriter *rw, const Op *pad, Value *filled)
{
    /* An empty source may lie past the end, where no slice is valid. */
    if (int_list_holds(op_operand(pad, 0)->type->shape, 0))
        return filled;
    Slice slice = build_whole_slice(rw, op_operand(pad, 0));
    slice.offsets = pad_low(pad);
    return build_insert_slice(rw, op_operand(pad, 0), filled, slice);
}

const Op *find_unsafe_padding_op(const Op *pad)
{
    FOR_EACH_OP (op, op_body(pad, 0))
        if (op->next && !op_can_be_hoisted(op))
            return op;
    return NULL;
}

static Value *build_padded_size(Rewriter *rw, const Op *pad, size_t dim)
{
    Value *size = build_shaped_dim(rw, op_operand(pad, 0), dim);
    Value *low = build_mixed(rw, pad_low(pad).items[dim]);
    size = folded(rw, build_binary(rw, ARITH_ADDI, size, low));
    Value *high = build_mixed(rw, pad_high(pad).items[dim]);
    return folded(rw, build_binary(rw, ARITH_ADDI, size, high));
}

static Value *build_all_padding(Rewriter *rw, const Op *pad, Values sizes)
{
    const Type *type = op_result_type(pad);
    if (pad_uniform_value(pad)) {
        Value *empty = build_value(rw, TENSOR_EMPTY, type, sizes);
        return op_result(build_fill(rw, build_padding_value(rw, pad), empty), 0);
    }
    Op *generate = build_op(rw, TENSOR_GENERATE, .operands = sizes, .results = TYPES(type));
    rewriter_clone_region(rw, op_region(pad, 0), op_region(generate, 0), NULL, NULL);
    return op_result(generate, 0);
}

static bool decompose_pad(Rewriter *rw, Op *pad)
{
    if (pad_crops(pad) || find_unsafe_padding_op(pad))
        return false;
    IntList shape = op_result_type(pad)->shape;
    ValueVec sizes = {0};
    for (size_t dim = 0; dim < shape.count; dim++)
        if (shape.items[dim] == DYNAMIC)
            vec_push(&sizes, build_padded_size(rw, pad, dim));
    Value *padding = build_all_padding(rw, pad, VALUES_IN(sizes));
    vec_free(&sizes);
    return replace_with(rw, pad, build_pad_insertion(rw, pad, padding));
}

const Pattern pad_decomposition_patterns[] = {
    {TENSOR_PAD, "decompose-pad", decompose_pad},
    {0},
};
