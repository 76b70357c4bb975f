/* A linalg.generic as a named op, and one named op as another. */
#include "dialect/linalg/classify.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/restructure.h"

static Value *init_of(const Op *op)
{
    return values_at(op_inits(op), 0);
}

static Op *replace_by(Rewriter *rw, Op *op, Op *named)
{
    rewriter_replace_op(rw, op, op_results(named));
    return named;
}

/* ---- Specializing ---- */

/* Whether it has that many inputs, and writes each element of its one init once, from a body that
 * computes nothing but perhaps a constant. */
static bool only_moves(const Op *op, size_t inputs)
{
    const Op *first = structured_body(op)->first;
    return structured_inputs(op).count == inputs && op->operand_count == inputs + 1 &&
           structured_is_parallel(op) && structured_has_plain_maps(op) &&
           affine_map_is_permutation(structured_map(op, inputs)) &&
           (!first->next || (op_has_trait(first, CONSTANT_LIKE) && !first->next->next));
}

static Op *build_as_fill(Rewriter *rw, const Op *op)
{
    Value *element = only_moves(op, 0) ? structured_yielded(op, 0) : NULL;
    if (!element || element == structured_element(op, 0))
        return NULL;
    if (value_is_inside(element, op))
        element = op_result(rewriter_clone(rw, value_op(element), NULL), 0);
    return build_fill(rw, element, init_of(op));
}

static Op *build_as_rearrangement(Rewriter *rw, const Op *op)
{
    if (!only_moves(op, 1) || structured_yielded(op, 0) != structured_element(op, 0) ||
        !type_is_shaped(op_operand(op, 0)->type))
        return NULL;
    Context *context = rw->context;
    IntList written = affine_map_dims(context, structured_map(op, 1));
    /* The dimension of the init that each of the input's becomes. */
    IntList targets = permuted(context, inverse_permutation(context, written),
                               affine_map_dims(context, structured_map(op, 0)));
    if (targets.count == written.count)
        return is_identity_permutation(targets)
                   ? build_linalg_copy(rw, op_operand(op, 0), init_of(op))
                   : build_linalg_transpose(rw, op_operand(op, 0), init_of(op),
                                            inverse_permutation(context, targets));
    for (size_t i = 1; i < targets.count; i++)
        if (targets.items[i] < targets.items[i - 1])
            return NULL;
    return build_linalg_broadcast(rw, op_operand(op, 0), init_of(op),
                                  other_positions(context, targets, written.count));
}

static Op *build_in_form(Rewriter *rw, const Op *op, const NamedForm *form)
{
    ValueVec inputs = {0};
    for (size_t i = 0; i < structured_inputs(op).count; i++)
        vec_push(&inputs, op_operand(op, form->swaps_inputs ? 1 - i : i));
    Op *named = build_named(
        rw, form->def, VALUES_IN(inputs), init_of(op),
        ATTRS({"strides", form->strides}, {"dilations", form->dilations}, {"cast", form->cast}));
    vec_free(&inputs);
    return named;
}

Op *specialize_generic(LoopEditor *editor, Op *generic)
{
    Rewriter *rw = editor->rw;
    NamedForm form;
    if (!require_independent_iterations(editor, generic))
        return NULL;
    rewriter_before(rw, generic);
    Op *named = build_as_fill(rw, generic);
    named = named ? named : build_as_rearrangement(rw, generic);
    if (named)
        return replace_by(rw, generic, named);
    if (!find_named_form(generic, &form)) {
        refuse(editor, generic, "no named op has these indexing maps and this body");
        return NULL;
    }
    if (!interchange_keeps_reductions(generic, form.loops) &&
        !require_any_reduction_order(editor, generic))
        return NULL;
    return replace_by(rw, generic, build_in_form(rw, generic, &form));
}

/* ---- Fewer windows ---- */

static const OpDef *one_dimensional(const OpDef *def)
{
    static const OpDef *const pairs[][2] = {
        {LINALG_CONV_2D, LINALG_CONV_1D},
        {LINALG_CONV_2D_NHWC_HWCF, LINALG_CONV_1D_NWC_WCF},
        {LINALG_CONV_2D_NCHW_FCHW, LINALG_CONV_1D_NCW_FCW},
        {LINALG_DEPTHWISE_CONV_2D_NHWC_HWC, LINALG_DEPTHWISE_CONV_1D_NWC_WC},
        {LINALG_DEPTHWISE_CONV_2D_NCHW_CHW, LINALG_DEPTHWISE_CONV_1D_NCW_CW},
        {LINALG_DEPTHWISE_CONV_2D_NHWC_HWCM, LINALG_DEPTHWISE_CONV_1D_NWC_WCM},
        {LINALG_POOLING_NHWC_SUM, LINALG_POOLING_NWC_SUM},
        {LINALG_POOLING_NCHW_SUM, LINALG_POOLING_NCW_SUM},
        {LINALG_POOLING_NHWC_MAX, LINALG_POOLING_NWC_MAX},
        {LINALG_POOLING_NHWC_MAX_UNSIGNED, LINALG_POOLING_NWC_MAX_UNSIGNED},
        {LINALG_POOLING_NHWC_MIN, LINALG_POOLING_NWC_MIN},
        {LINALG_POOLING_NHWC_MIN_UNSIGNED, LINALG_POOLING_NWC_MIN_UNSIGNED},
        {LINALG_POOLING_NCHW_MAX, LINALG_POOLING_NCW_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i][0] == def)
            return pairs[i][1];
    return NULL;
}

/* The first row, or column, of an operand: that in which either loop counts. */
static Slice first_layer(Rewriter *rw, const Op *op, size_t operand, IntList loops,
                         const Type **type)
{
    Value *tensor = op_operand(op, operand);
    AffineExprList subscripts = structured_map(op, operand).results;
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, subscripts.count);
    IntVec shape = {0};
    for (size_t i = 0; i < subscripts.count; i++) {
        bool is_dropped = affine_uses_dim(subscripts.items[i], (size_t)loops.items[0]) ||
                          affine_uses_dim(subscripts.items[i], (size_t)loops.items[1]);
        sizes[i] = is_dropped ? mixed_int(1) : build_shaped_size(rw, tensor, i);
        if (!is_dropped)
            vec_push(&shape, tensor->type->shape.items[i]);
    }
    *type = type_with_shape(tensor->type, LIST_OF(IntList, shape));
    vec_free(&shape);
    return slice_at_origin(rw->context, (MixedList){sizes, subscripts.count});
}

static const Attr *one_step(Context *context, const OpDef *def, int64_t step)
{
    const Type *i64 = type_i64(context);
    return def == LINALG_CONV_1D ? NULL
                                 : attr_splat(type_vector(INTS(1), i64), attr_integer(i64, step));
}

static Op *build_without_window(Rewriter *rw, Op *op, const OpDef *def, ConvolutionLoops loops,
                                size_t window)
{
    int64_t dropped[] = {loops.image.items[window], loops.window.items[window]};
    Value *layers[3];
    const Type *type;
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        Slice slice = first_layer(rw, op, i, (IntList){dropped, 2}, &type);
        layers[i] = build_extract_slice(rw, type, op_operand(op, i), slice);
    }
    Op *lower = build_named(
        rw, def, values_of(layers, 2), layers[2],
        ATTRS({"strides", one_step(rw->context, def, loops.strides.items[1 - window])},
              {"dilations", one_step(rw->context, def, loops.dilations.items[1 - window])}));
    Slice slice = first_layer(rw, op, 2, (IntList){dropped, 2}, &type);
    replace_with(rw, op, build_insert_slice(rw, op_result(lower, 0), init_of(op), slice));
    return lower;
}

Op *drop_window_dimension(LoopEditor *editor, Op *op)
{
    NamedForm form = {.def = op_def(op)};
    ConvolutionLoops loops;
    bool is_named = !op_is(op, LINALG_GENERIC) ||
                    (find_named_form(op, &form) && is_identity_permutation(form.loops));
    const OpDef *def = is_named ? one_dimensional(form.def) : NULL;
    if (!def || !structured_is_on_tensors(op) || !classify_convolution(op, &loops) ||
        loops.image.count != 2) {
        refuse(editor, op,
               "this is no convolution or pooling of tensors with a one-dimensional twin");
        return NULL;
    }
    rewriter_before(editor->rw, op);
    for (size_t i = 0; i < 2; i++)
        if (structured_static_range(op, (size_t)loops.image.items[i]) == 1 &&
            structured_static_range(op, (size_t)loops.window.items[i]) == 1)
            return build_without_window(editor->rw, op, def, loops, i);
    refuse(editor, op,
           "in neither dimension do both the window and the result have size 1; tile them first");
    return NULL;
}

/* ---- Transposed inputs ---- */

static Value *build_transposed_buffer(Rewriter *rw, Value *buffer, IntList permutation)
{
    MixedList sizes = permuted_mixed(rw->context, build_shaped_sizes(rw, buffer), permutation);
    ValueVec dynamic = {0};
    IntList shape = mixed_list_split(rw->context, sizes, &dynamic)->ints;
    Value *copy =
        build_allocation(rw, MEMREF_ALLOC, type_memref(shape, buffer->type->element, NULL, NULL),
                         VALUES_IN(dynamic), 0);
    build_linalg_transpose(rw, buffer, copy, permutation);
    vec_free(&dynamic);
    return copy;
}

static const Attr *steps_or_ones(const Op *convolution, const char *name)
{
    const Type *i64 = type_i64(op_context(convolution));
    const Attr *given = op_attr(convolution, name);
    return given ? given : attr_splat(type_tensor(INTS(2), i64), attr_integer(i64, 1));
}

Op *transpose_filter(LoopEditor *editor, Op *convolution)
{
    Rewriter *rw = editor->rw;
    bool is_quantized = op_is(convolution, LINALG_CONV_2D_NHWC_FHWC_Q);
    if (!is_quantized && !op_is(convolution, LINALG_CONV_2D_NHWC_FHWC)) {
        refuse(editor, convolution, "this is no convolution with an FHWC filter");
        return NULL;
    }
    if (!require_independent_iterations(editor, convolution))
        return NULL;
    rewriter_before(rw, convolution);
    ValueVec inputs = {0};
    values_append(&inputs, structured_inputs(convolution));
    Value *filter = op_operand(convolution, 1);
    inputs.items[1] = (type_is_tensor(filter->type) ? build_transposed : build_transposed_buffer)(
        rw, filter, INTS(1, 2, 3, 0));
    Op *named =
        build_named(rw, is_quantized ? LINALG_CONV_2D_NHWC_HWCF_Q : LINALG_CONV_2D_NHWC_HWCF,
                    VALUES_IN(inputs), init_of(convolution),
                    ATTRS({"strides", steps_or_ones(convolution, "strides")},
                          {"dilations", steps_or_ones(convolution, "dilations")}));
    vec_free(&inputs);
    return replace_by(rw, convolution, named);
}

Op *transpose_factor(LoopEditor *editor, Op *product, size_t input)
{
    Rewriter *rw = editor->rw;
    Context *context = rw->context;
    bool is_batched = op_is(product, LINALG_BATCH_MATMUL);
    IntList swap = is_batched ? INTS(0, 2, 1) : INTS(1, 0);
    if (!structured_is_on_tensors(product) ||
        op_operand(product, input)->type->shape.count != swap.count) {
        refuse(editor, product, "input #%zu is no tensor of rank %zu", input, swap.count);
        return NULL;
    }
    rewriter_before(rw, product);
    Value *operands[3];
    const Attr *maps[3];
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        operands[i] = op_operand(product, i);
        maps[i] = structured_maps(product).items[i];
    }
    operands[input] = build_transposed(rw, operands[input], swap);
    maps[input] = attr_affine_map(
        context, affine_map_compose(context, affine_map_of_dims(context, swap.count, swap),
                                    attr_map(maps[input])));
    Op *named = rebuild_structured(rw, product, values_of(operands, COUNT_OF(operands)));
    rewriter_set_attr(rw, named, "indexing_maps",
                      attr_array(context, (AttrList){maps, COUNT_OF(maps)}));
    return replace_by(rw, product, named);
}
