/* A convolution as a matrix product. The windows of its input are copied out side by side, so each
 * element of the result is still the sum of the same products, in the same order. */
#include "dialect/linalg/classify.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/permutation.h"
#include "ir/reshape.h"
#include "rewrites/linalg/restructure.h"

static const Attr *dims_attr(Context *context, size_t count, IntList positions)
{
    return attr_affine_map(context, affine_map_of_dims(context, count, positions));
}

/* A new tensor of that shape, whose element at each point is the source's at `subscripts`. */
static Op *build_gathering(Rewriter *rw, Value *source, IntList shape, AffineMap subscripts)
{
    Context *context = rw->context;
    const Attr *maps[] = {attr_affine_map(context, subscripts),
                          attr_affine_map(context, affine_identity_map(context, shape.count))};
    Value *init =
        build_value(rw, TENSOR_EMPTY, type_tensor(shape, source->type->element), NO_VALUES);
    Op *copy = build_generic(rw, VALUES(source), VALUES(init), (AttrList){maps, 2},
                             parallel_iterators(context, shape.count));
    Rewriter inner = *rw;
    rewriter_at_end(&inner, structured_body(copy));
    build_linalg_yield(&inner, VALUES(structured_element(copy, 0)));
    return copy;
}

static Value *collapse(Rewriter *rw, Value *tensor, IntList groups)
{
    return build_tensor_collapse(rw, tensor, reassociation_of(rw->context, groups));
}

static Value *expand(Rewriter *rw, Value *tensor, const Type *type, IntList groups)
{
    return build_tensor_expand(rw, type, tensor, reassociation_of(rw->context, groups),
                               mixed_shape(type, NO_VALUES));
}

/* ---- With channels that mix ---- */

/* Makes the counters of some loops the digits of `linear`, and returns how far that counts. */
static int64_t split_counter(const Op *op, const AffineExpr *linear, IntList loops,
                             const AffineExpr **counters)
{
    int64_t count = 1;
    for (size_t i = 0; i < loops.count; i++)
        count *= structured_static_range(op, (size_t)loops.items[i]);
    int64_t stride = count;
    for (size_t i = 0; i < loops.count; i++) {
        stride /= structured_static_range(op, (size_t)loops.items[i]);
        const AffineExpr *divisor = affine_constant(linear->context, stride);
        counters[loops.items[i]] = affine_binary(AFFINE_FLOOR_DIV, linear, divisor);
        linear = affine_binary(AFFINE_MOD, linear, divisor);
    }
    return count;
}

/* Each window is a row of its image's matrix, or a column if the channels come first. */
static Op *build_windows(Rewriter *rw, const Op *op, ConvolutionLoops loops, bool as_columns)
{
    Context *context = rw->context;
    const AffineExpr *counters[7];
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        counters[i] = affine_dim(context, 0);
    size_t position = as_columns ? 2 : 1, term = 3 - position;
    int64_t shape[3] = {structured_static_range(op, 0)};
    shape[position] = split_counter(op, affine_dim(context, position), loops.image, counters);
    shape[term] = split_counter(op, affine_dim(context, term), INTS(4, 5, 6), counters);
    AffineMap unrolled = {3, 0, {counters, COUNT_OF(counters)}};
    return build_gathering(rw, op_operand(op, 0), (IntList){shape, 3},
                           affine_map_compose(context, structured_map(op, 0), unrolled));
}

static void swap_operands(Rewriter *rw, Op *binary)
{
    rewriter_set_operands(rw, binary, VALUES(op_operand(binary, 1), op_operand(binary, 0)));
}

/* The ops that convert the factors change places too. */
static void swap_factors(Rewriter *rw, Op *product)
{
    const Op *converted = value_op(op_operand(product, 0));
    rewriter_before(rw, product->block->first);
    while (converted && converted->next != product)
        rewriter_move(rw, converted->next);
    swap_operands(rw, product);
}

static void clone_multiply_add(Rewriter rw, const Op *op, Op *product, bool swaps_inputs)
{
    ValueVec yielded = {0};
    Values elements = block_arguments(structured_body(product));
    rewriter_at_end(&rw, structured_body(product));
    rewriter_instantiate_body(&rw, structured_body(op),
                              VALUES(values_at(elements, swaps_inputs),
                                     values_at(elements, !swaps_inputs), values_at(elements, 2)),
                              &yielded);
    build_linalg_yield(&rw, VALUES_IN(yielded));
    /* MLIR writes the operands in this order. */
    Op *sum = value_op(yielded.items[0]);
    swap_operands(&rw, sum);
    if (swaps_inputs)
        swap_factors(&rw, value_op(op_operand(sum, 0)));
    vec_free(&yielded);
}

static Value *build_mixing(Rewriter *rw, const Op *op, ConvolutionLoops loops, Op **copy)
{
    Context *context = rw->context;
    bool is_hwcf = op_is(op, LINALG_CONV_2D_NHWC_HWCF),
         is_nchw = op_is(op, LINALG_CONV_2D_NCHW_FCHW);
    IntList result_groups = is_nchw ? INTS(1, 1, 2) : INTS(1, 2, 1);
    Value *filter = collapse(rw, op_operand(op, 1), is_hwcf ? INTS(3, 1) : INTS(1, 3));
    Value *init = collapse(rw, op_operand(op, 2), result_groups);
    *copy = build_windows(rw, op, loops, is_nchw);
    Value *windows = op_result(*copy, 0);

    /* The loops are the batch, the rows, the columns and the terms. */
    const Attr *maps[] = {
        dims_attr(context, 4, is_nchw ? INTS(1, 3) : INTS(0, 1, 3)),
        dims_attr(context, 4,
                  is_nchw   ? INTS(0, 3, 2)
                  : is_hwcf ? INTS(3, 2)
                            : INTS(2, 3)),
        dims_attr(context, 4, INTS(0, 1, 2)),
    };
    Op *product =
        build_generic(rw, is_nchw ? VALUES(filter, windows) : VALUES(windows, filter), VALUES(init),
                      (AttrList){maps, 3}, iterators_reducing(context, 4, INTS(3)));
    clone_multiply_add(*rw, op, product, is_nchw);
    return expand(rw, op_result(product, 0), op_result_type(op), result_groups);
}

/* ---- Depthwise: each channel is a product of its own ---- */

static Value *transpose(Rewriter *rw, Value *tensor, IntList order)
{
    Context *context = rw->context;
    AffineMap map = affine_map_of_dims(context, order.count, inverse_permutation(context, order));
    return op_result(
        build_gathering(rw, tensor, permuted(context, tensor->type->shape, order), map), 0);
}

static Value *build_depthwise(Rewriter *rw, const Op *op, Op **copy)
{
    Context *context = rw->context;
    Value *input = transpose(rw, op_operand(op, 0), INTS(0, 3, 1, 2));
    Value *filter = transpose(rw, op_operand(op, 1), INTS(2, 0, 1));
    Value *init = transpose(rw, op_operand(op, 2), INTS(0, 3, 1, 2));

    /* The copy has the convolution's loops, with the channel second. */
    IntList order = INTS(0, 3, 1, 2, 4, 5);
    int64_t shape[6];
    for (size_t i = 0; i < order.count; i++)
        shape[i] = structured_static_range(op, (size_t)order.items[i]);
    AffineMap subscripts = affine_map_compose(
        context, affine_map_of_dims(context, 4, INTS(0, 3, 1, 2)),
        affine_map_compose(context, structured_map(op, 0),
                           affine_map_of_dims(context, 6, inverse_permutation(context, order))));
    *copy = build_gathering(rw, input, (IntList){shape, 6}, subscripts);

    Value *matrices = collapse(rw, op_result(*copy, 0), INTS(2, 2, 2));
    Value *vectors = collapse(rw, filter, INTS(1, 2));
    Value *sums = collapse(rw, init, INTS(2, 2));
    Op *product =
        build_named(rw, LINALG_BATCH_MATVEC, VALUES(matrices, vectors), sums, (NamedAttrList){0});
    return transpose(rw, expand(rw, op_result(product, 0), init->type, INTS(2, 2)),
                     INTS(0, 2, 3, 1));
}

static bool can_unroll_windows(LoopEditor *editor, const Op *op, ConvolutionLoops *loops)
{
    bool is_depthwise = op_is(op, LINALG_DEPTHWISE_CONV_2D_NHWC_HWC);
    if (!is_depthwise && !op_is(op, LINALG_CONV_2D_NHWC_HWCF) &&
        !op_is(op, LINALG_CONV_2D_NHWC_FHWC) && !op_is(op, LINALG_CONV_2D_NCHW_FCHW))
        return refuse(editor, op, "'%s' is not supported", op_name(op));
    int64_t points = 1;
    for (size_t i = 0; i < structured_loop_count(op); i++)
        points = dynamic_product(points, structured_static_range(op, i));
    if (!structured_is_on_tensors(op) || points <= 0 || !classify_convolution(op, loops) ||
        loops->image.count != 2 || type_element_count(op_result_type(op)) == DYNAMIC ||
        type_element_count(op_operand(op, 0)->type) == DYNAMIC ||
        type_element_count(op_operand(op, 1)->type) == DYNAMIC)
        return refuse(editor, op, "its operands must be tensors of static, positive sizes");
    return !is_depthwise || structured_static_range(op, 0) == 1 ||
           refuse(editor, op,
                  "the batch of a depthwise convolution must have size 1; tile it first");
}

Op *convolution_to_product(LoopEditor *editor, Op *convolution, Op **copy)
{
    Rewriter *rw = editor->rw;
    ConvolutionLoops loops = {0};
    if (!can_unroll_windows(editor, convolution, &loops))
        return NULL;
    rewriter_before(rw, convolution);
    Value *result = op_is(convolution, LINALG_DEPTHWISE_CONV_2D_NHWC_HWC)
                        ? build_depthwise(rw, convolution, copy)
                        : build_mixing(rw, convolution, loops, copy);
    replace_with(rw, convolution, result);
    return value_op(result);
}
