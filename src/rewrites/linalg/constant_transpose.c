/* Transposing a constant at compile time. */
#include "dialect/arith/arith.h"
#include "ir/fold.h"
#include "rewrites/linalg/generics.h"
#include "rewrites/linalg/linalg_rewrites.h"

/* The position among the input's elements of the result's element at `position`. */
static size_t source_position(const Op *op, const int64_t *loop_strides, size_t position)
{
    AffineExprList loops = structured_map(op, 1).results;
    IntList shape = op_result_type(op)->shape;
    size_t source = 0;
    for (size_t i = shape.count; i-- > 0;) {
        source += position % (size_t)shape.items[i] * (size_t)loop_strides[loops.items[i]->value];
        position /= (size_t)shape.items[i];
    }
    return source;
}

static const Attr *transposed_elements(const Op *op, const Attr *input)
{
    AttrList elements = input->elements;
    if (elements.count <= 1)
        return attr_dense(op_result_type(op), elements);
    AffineExprList loops = structured_map(op, 0).results;
    int64_t *strides = xcalloc(loops.count, sizeof *strides), stride = 1;
    for (size_t i = loops.count; i-- > 0; stride *= input->type->shape.items[i])
        strides[loops.items[i]->value] = stride;
    AttrVec moved = {0};
    for (size_t i = 0; i < elements.count; i++)
        vec_push(&moved, elements.items[source_position(op, strides, i)]);
    const Attr *result = attr_dense(op_result_type(op), LIST_OF(AttrList, moved));
    vec_free(&moved);
    free(strides);
    return result;
}

/* A constant with other uses would be stored twice. The verifier lets a size of 0 match any other.
 */
static bool transpose_constant(Rewriter *rw, Op *op)
{
    if (!structured_only_transposes(op) || count_dynamic(op_result_type(op)->shape) != 0)
        return false;
    const Attr *input = value_constant(op_operand(op, 0));
    if (!input || input->kind != ATTR_DENSE || input->type->kind != TYPE_TENSOR ||
        type_element_count(input->type) != type_element_count(op_result_type(op)) ||
        !type_is_number(input->type->element) || !is_only_use_of_producer(op_operand(op, 0)))
        return false;
    return replace_with(rw, op, build_constant(rw, transposed_elements(op, input)));
}

const Pattern constant_transpose_patterns[] = {
    {ANY_DESTINATION_OP, "transpose-constant", transpose_constant},
    {0},
};
