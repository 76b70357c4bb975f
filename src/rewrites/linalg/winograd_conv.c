/* A convolution as the three Winograd transforms around a batch of matrix products: one for each
 * element of a transformed tile, which sums over the channels. */
#include "rewrites/linalg/winograd_conv.h"

#include "dialect/linalg/tiles.h"
#include "dialect/tensor/tensor.h"

/* The height or the width. */
typedef struct ConvAxis {
    int64_t side;          /* Of a transformed tile. */
    int64_t tiles;         /* How many cover the output. */
    int64_t input, output; /* The sizes that those tiles span. */
} ConvAxis;

static bool has_unit_steps(const Op *conv)
{
    /* Each subscript of the window must be a plain sum, without a stride or a dilation. */
    Context *context = op_context(conv);
    AffineExprList subscripts = structured_map(conv, 0).results;
    for (size_t axis = 1; axis <= 2; axis++)
        if (subscripts.items[axis] !=
            affine_binary(AFFINE_ADD, affine_dim(context, axis), affine_dim(context, 3 + axis)))
            return false;
    return true;
}

static bool plan_axes(LoopEditor *editor, const Op *conv, WinogradSizes form, ConvAxis axes[2])
{
    for (size_t i = 0; i < conv->operand_count; i++) {
        const Type *type = op_operand(conv, i)->type;
        if (type->kind != TYPE_TENSOR || type_dynamic_dimension_count(type) != 0 ||
            type->element->kind != TYPE_FLOAT)
            return refuse(editor, conv,
                          "each operand has to be a tensor of floats, of a known shape");
    }
    if (!has_unit_steps(conv))
        return refuse(editor, conv, "the strides and the dilations have to be 1");
    const int64_t *filter = op_operand(conv, 1)->type->shape.items;
    for (size_t i = 0; i < 2; i++) {
        int64_t window = filter[1 + i], step = window == 1 ? 1 : form.outputs;
        if ((window != 1 && window != form.filter) || (filter[1] == 1 && filter[2] == 1))
            return refuse(editor, conv, "the filter has to be %lld in each direction, or 1 in one",
                          (long long)form.filter);
        int64_t tiles = ceil_divide(op_result_type(conv)->shape.items[1 + i], step);
        axes[i] = (ConvAxis){step + window - 1, tiles, (tiles * step) + window - 1, tiles * step};
        if (op_operand(conv, 0)->type->shape.items[1 + i] >
            op_result_type(conv)->shape.items[1 + i] + window - 1)
            return refuse(editor, conv, "the input is larger than the output needs");
    }
    return accept_rounding(editor, conv, FASTMATH_REASSOC);
}

static Value *build_empty(Rewriter *rw, IntList shape, const Type *element)
{
    return build_tensor_empty(rw, mixed_shape(type_tensor(shape, element), NO_VALUES), element);
}

/* Adds zeros below and to the right. */
static Value *build_padded(Rewriter *rw, Value *image, int64_t height, int64_t width)
{
    const int64_t *shape = image->type->shape.items;
    if (shape[1] == height && shape[2] == width)
        return image;
    Mixed high[4] = {{0}};
    high[1] = mixed_int(height - shape[1]);
    high[2] = mixed_int(width - shape[2]);
    Value *zero = build_float(rw, image->type->element, 0);
    return op_result(build_tensor_pad(rw, NULL, image, mixed_list_filled(rw->context, 4, 0),
                                      (MixedList){high, 4}, zero),
                     0);
}

static Value *build_transform(Rewriter *rw, const OpDef *def, const Attr *form, Value *source,
                              Value *dest)
{
    return op_result(build_op(rw, def, .operands = VALUES(source, dest),
                              .results = TYPES(dest->type), .attrs = ATTRS({"fmr", form})),
                     0);
}

static Value *build_products(Rewriter *rw, Value *filter, Value *input, const Type *element)
{
    const Attr *tile_groups = reassociation_of(rw->context, INTS(2, 3, 1));
    const int64_t *tiles = input->type->shape.items;
    int64_t features = filter->type->shape.items[3];
    filter = build_tensor_collapse(rw, filter, reassociation_of(rw->context, INTS(2, 1, 1)));
    input = build_tensor_collapse(rw, input, tile_groups);
    const int64_t *rows = input->type->shape.items;
    Value *sums = build_empty(rw, INTS(rows[0], rows[1], features), element);
    sums = op_result(build_fill(rw, build_float(rw, element, 0), sums), 0);
    sums = op_result(
        build_named(rw, LINALG_BATCH_MATMUL, VALUES(input, filter), sums, (NamedAttrList){0}), 0);
    const Type *type =
        type_tensor(INTS(tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], features), element);
    return build_tensor_expand(rw, type, sums, tile_groups, mixed_shape(type, NO_VALUES));
}

Op *convolve_by_winograd(LoopEditor *editor, Op *conv, const Attr *form)
{
    Rewriter *rw = editor->rw;
    ConvAxis axes[2];
    if (!plan_axes(editor, conv, winograd_form_sizes(attr_int(form)), axes))
        return NULL;
    Value *input = op_operand(conv, 0), *filter = op_operand(conv, 1), *init = op_operand(conv, 2);
    int64_t batch = input->type->shape.items[0], channels = input->type->shape.items[3];
    rewriter_before(rw, conv);
    Value *dest =
        build_empty(rw, INTS(axes[0].side, axes[1].side, channels, filter->type->shape.items[0]),
                    filter->type->element);
    filter = build_transform(rw, LINALG_WINOGRAD_FILTER_TRANSFORM, form, filter, dest);
    input = build_padded(rw, input, axes[0].input, axes[1].input);
    dest = build_empty(
        rw, INTS(axes[0].side, axes[1].side, axes[0].tiles, axes[1].tiles, batch, channels),
        input->type->element);
    input = build_transform(rw, LINALG_WINOGRAD_INPUT_TRANSFORM, form, input, dest);
    Value *products = build_products(rw, filter, input, init->type->element);
    dest = build_padded(rw, init, axes[0].output, axes[1].output);
    Value *result = build_transform(rw, LINALG_WINOGRAD_OUTPUT_TRANSFORM, form, products, dest);
    if (dest != init)
        result = build_extract_slice(
            rw, NULL, result, slice_at_origin(rw->context, mixed_shape(init->type, NO_VALUES)));
    rewriter_replace_op(rw, conv, VALUES(result));
    return value_op(result);
}
