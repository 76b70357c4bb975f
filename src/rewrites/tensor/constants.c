/* Computing a tensor at compile time. */
#include "dialect/arith/arith.h"
#include "dialect/tensor/tensor.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "rewrites/tensor/tensor_rewrites.h"

enum {
    MAX_LISTED_ELEMENTS = 1 << 22, /* In a new constant that is no splat. */
};

/* The number that the body of a tensor.generate or tensor.pad always yields, or NULL. */
static const Attr *yielded_number(const Op *op)
{
    const Value *yielded = op_operand(op_body(op, 0)->last, 0);
    const Attr *constant = value_constant(yielded);
    return constant && (constant->kind == ATTR_INTEGER || constant->kind == ATTR_FLOAT) &&
                   op_effects(op) == 0
               ? constant
               : NULL;
}

static bool evaluate_generate(Rewriter *rw, Op *op)
{
    const Attr *element = yielded_number(op);
    return element && type_element_count(op_result_type(op)) != DYNAMIC &&
           replace_with(rw, op, build_constant(rw, attr_splat(op_result_type(op), element)));
}

static const Attr *padded_constant(const Type *type, const Attr *source, MixedList low,
                                   const Attr *padding)
{
    size_t total = (size_t)type_element_count(type);
    const Attr **elements = xcalloc(total, sizeof *elements);
    for (size_t i = 0; i < total; i++)
        elements[i] = padding;
    IntList shape = source->type->shape;
    for (int64_t i = 0, count = type_element_count(source->type); i < count; i++) {
        int64_t position = 0, stride = 1, rest = i;
        for (size_t d = shape.count; d-- > 0; rest /= shape.items[d]) {
            position += ((rest % shape.items[d]) + low.items[d].constant) * stride;
            stride *= type->shape.items[d];
        }
        elements[position] = attr_dense_element(source, (size_t)i);
    }
    const Attr *padded = attr_dense(type, (AttrList){elements, total});
    free(elements);
    return padded;
}

static bool evaluate_pad(Rewriter *rw, Op *pad)
{
    const Attr *source = value_constant(op_operand(pad, 0)), *padding = yielded_number(pad);
    if (!source || source->kind != ATTR_DENSE || !padding || op_has_attr(pad, "nofold") ||
        pad_crops(pad))
        return false;
    MixedList low = pad_low(pad), high = pad_high(pad);
    mixed_list_fold(rw->context, &low, 0);
    mixed_list_fold(rw->context, &high, 0);
    const Type *type = padded_type(source->type, low, high);
    int64_t count = type_element_count(type);
    bool is_splat = attr_scalar(source) == padding;
    if (count == DYNAMIC || count_dynamic(type->shape) != 0 ||
        (count > MAX_LISTED_ELEMENTS && !is_splat) ||
        !shapes_are_compatible(type, op_result_type(pad)))
        return false;
    Value *constant = build_constant(rw, is_splat ? attr_splat(type, padding)
                                                  : padded_constant(type, source, low, padding));
    return replace_with(rw, pad, build_tensor_cast(rw, constant, op_result_type(pad)));
}

static bool evaluate_unshared_pad(Rewriter *rw, Op *pad)
{
    return value_has_one_use(op_operand(pad, 0)) && evaluate_pad(rw, pad);
}

const Pattern constant_tensor_patterns[] = {
    {TENSOR_GENERATE, "evaluate-generate", evaluate_generate},
    {TENSOR_PAD, "evaluate-pad", evaluate_pad},
    {0},
};

const Pattern unshared_constant_tensor_patterns[] = {
    {TENSOR_GENERATE, "evaluate-generate", evaluate_generate},
    {TENSOR_PAD, "evaluate-pad", evaluate_unshared_pad},
    {0},
};
