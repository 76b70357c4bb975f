/* Convolutions and poolings along one dimension. The operands are read whole, and the window is
 * unrolled: each of its taps combines a slice of the input into the output. */
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/vectorize/kinds.h"
#include "rewrites/linalg/vectorize/products.h"

enum {
    INPUT,
    FILTER,
    OUTPUT,
    OPERANDS,
    MAX_STEPS = 1 << 14, /* Of the unrolled window. */
};

/* What a loop runs along. */
typedef enum WindowRole {
    BATCH,
    WIDTH,
    FEATURE,
    TAP,
    CHANNEL,
    ROLES,
} WindowRole;

typedef enum Form {
    FORM_PLAIN,
    FORM_DENSE, /* Sums over the channels. */
    FORM_DEPTHWISE,
    FORM_POOLING,
} Form;

/* The dimensions of each operand, in the order in which the vectors have them: a letter for each
 * role. The input's `w` is the sum of a width and a tap. */
static const char role_letters[] = "nwfkc";
static const char *const layouts[][OPERANDS] = {
    [FORM_PLAIN] = {"w", "k", "w"},
    [FORM_DENSE] = {"nwc", "kcf", "nwf"},
    [FORM_DEPTHWISE] = {"nwc", "kc", "nwc"},
    [FORM_POOLING] = {"nwc", "k", "nwc"},
};

typedef struct Convolution {
    Rewriter *rw;
    const Op *op;
    ProductBody product;
    Form form;
    int64_t loops[ROLES]; /* -1 for a role that no loop has. */
    int64_t sizes[ROLES];
    int64_t stride, dilation;
    size_t sliding;        /* The input's dimension that the window slides along. */
    Dims orders[OPERANDS]; /* The permutation that takes each operand to its layout. */
    bool is_masked;        /* The number of channels is known only at run time. */
    bool is_scalable;
    bool flattens;
} Convolution;

static WindowRole role_of(char letter)
{
    return (WindowRole)(strchr(role_letters, letter) - role_letters);
}

/* ---- Matching ---- */

/* One term of the sliding subscript: a counter, perhaps times a positive constant. */
static bool match_term(Convolution *conv, const AffineExpr *term)
{
    int64_t factor = 1;
    if (term->kind == AFFINE_MUL && term->right->kind == AFFINE_CONSTANT) {
        factor = term->right->value;
        term = term->left;
    }
    if (term->kind != AFFINE_DIM || factor <= 0)
        return false;
    bool is_width = affine_map_uses_dim(structured_map(conv->op, OUTPUT), (size_t)term->value);
    conv->loops[is_width ? WIDTH : TAP] = term->value;
    *(is_width ? &conv->stride : &conv->dilation) = factor;
    return true;
}

static bool assign_roles(Convolution *conv)
{
    AffineMap input = structured_map(conv->op, INPUT);
    for (WindowRole role = 0; role < ROLES; role++)
        conv->loops[role] = -1;
    for (size_t i = 0; i < input.results.count; i++) {
        const AffineExpr *subscript = input.results.items[i];
        if (subscript->kind == AFFINE_DIM)
            conv->loops[i == 0 ? BATCH : CHANNEL] = subscript->value;
        else if (subscript->kind == AFFINE_ADD && match_term(conv, subscript->left) &&
                 match_term(conv, subscript->right))
            conv->sliding = i;
        else
            return false;
    }
    for (size_t loop = 0; loop < input.dim_count; loop++)
        if (!affine_map_uses_dim(input, loop))
            conv->loops[FEATURE] = (int64_t)loop;
    Dims taken = {0};
    for (WindowRole role = 0; role < ROLES; role++)
        if (conv->loops[role] >= 0)
            dims_push(&taken, conv->loops[role]);
    return conv->loops[WIDTH] >= 0 && conv->loops[TAP] >= 0 && taken.count == input.dim_count &&
           is_permutation(LIST_OF(IntList, taken));
}

static bool match_layout(Convolution *conv, size_t operand)
{
    AffineMap map = structured_map(conv->op, operand);
    Dims *order = &conv->orders[operand];
    order->count = 0;
    for (const char *letter = layouts[conv->form][operand]; *letter; letter++)
        dims_push(order, operand == INPUT && *letter == 'w'
                             ? (int64_t)conv->sliding
                             : affine_map_find_dim(map, (size_t)conv->loops[role_of(*letter)]));
    return order->count == map.results.count && is_permutation(LIST_OF(IntList, *order));
}

static bool match_convolution(Convolution *conv)
{
    if (!match_product(conv->op, &conv->product) || !assign_roles(conv))
        return false;
    conv->form = !conv->product.multiplier   ? FORM_POOLING
                 : conv->loops[FEATURE] >= 0 ? FORM_DENSE
                 : conv->loops[CHANNEL] >= 0 ? FORM_DEPTHWISE
                                             : FORM_PLAIN;
    return match_layout(conv, INPUT) && match_layout(conv, FILTER) && match_layout(conv, OUTPUT);
}

/* ---- Deciding ---- */

/* With a stride, the inputs of neighbouring outputs are not neighbours, so each is a piece. */
static int64_t piece_count(const Convolution *conv)
{
    return conv->stride == 1 ? 1 : conv->sizes[WIDTH];
}

static int64_t input_width(const Convolution *conv)
{
    int64_t last = dynamic_sum(dynamic_product(conv->sizes[WIDTH] - 1, conv->stride),
                               dynamic_product(conv->sizes[TAP] - 1, conv->dilation));
    return dynamic_sum(last, 1);
}

static bool choose_sizes(LoopEditor *editor, Convolution *conv, const VectorizeOptions *options)
{
    const Op *op = conv->op;
    Dims ranges = {0}, shape;
    while (ranges.count < structured_loop_count(op))
        dims_push(&ranges, structured_static_range(op, ranges.count));
    if (!choose_vector_shape(editor, op, LIST_OF(IntList, ranges), &options->sizes, &shape))
        return false;
    for (WindowRole role = 0; role < ROLES; role++) {
        int64_t loop = conv->loops[role];
        conv->sizes[role] = loop < 0 ? 1 : ranges.items[loop];
        if (conv->sizes[role] != DYNAMIC)
            continue;
        if (role != CHANNEL || conv->form != FORM_DEPTHWISE || conv->flattens)
            return refuse(editor, op,
                          "only the channels of a depthwise convolution that is not flattened can "
                          "have a run-time size");
        conv->sizes[role] = shape.items[loop];
        conv->is_masked = true;
        conv->is_scalable = has_bit(shape.scalable, (size_t)loop);
    }
    int64_t row = conv->flattens ? conv->sizes[WIDTH] * conv->sizes[CHANNEL] : 1;
    return (input_width(conv) != DYNAMIC && conv->sizes[TAP] * piece_count(conv) <= MAX_STEPS &&
            row <= MAX_VECTOR_LANES) ||
           refuse(editor, op, "this is too large to unroll; tile it first");
}

static bool accept_arithmetic(LoopEditor *editor, const Convolution *conv)
{
    if (conv->form == FORM_DENSE)
        return require_any_reduction_order(editor, conv->op);
    return conv->form != FORM_DEPTHWISE || !op_is(conv->product.combiner, ARITH_ADDF) ||
           accept_rounding(editor, conv->product.combiner, FASTMATH_CONTRACT);
}

/* ---- One tap ---- */

static Value *build_converted(const Convolution *conv, size_t input, Value *lanes)
{
    const Op *cast = conv->product.casts[input];
    if (!cast)
        return lanes;
    const Type *type = type_with_scalar(lanes->type, op_result_type(cast));
    return op_result(build_op(conv->rw, op_def(cast), .operands = VALUES(lanes),
                              .results = TYPES(type), .dictionary = cast->attrs),
                     0);
}

static Value *build_dense_step(const Convolution *conv, Value *input, Value *weights, Value *sum)
{
    /* The iterators are the batch, the width, the features and the channels. */
    Contract contract = {{input, weights, sum},
                         .iterator_count = 4,
                         .reductions = 1 << 3,
                         .kind = combiner_kind(conv->product.combiner)};
    contract.iterators[CONTRACTION_LHS] = dims_of(INTS(0, 1, 3));
    contract.iterators[CONTRACTION_RHS] = dims_of(INTS(3, 2));
    contract.iterators[CONTRACTION_ACC] = dims_of(INTS(0, 1, 2));
    return build_contract(conv->rw, &contract);
}

static Value *build_repeated(Rewriter *rw, Value *row, int64_t length)
{
    IntVec lanes = {0};
    for (int64_t i = 0; i < length; i++)
        vec_push(&lanes, i % lane_count(row->type));
    Value *repeated = build_shuffle(rw, row, row, LIST_OF(IntList, lanes));
    vec_free(&lanes);
    return repeated;
}

static Value *build_depthwise_step(const Convolution *conv, Value *input, Value *weights,
                                   Value *sum)
{
    Rewriter *rw = conv->rw;
    const Type *type = sum->type;
    int64_t row = type->shape.items[1] * type->shape.items[2];
    if (conv->flattens) {
        IntList flat = INTS(conv->sizes[BATCH], row);
        input = build_shape_cast(rw, type_vector(flat, input->type->element), input);
        sum = build_shape_cast(rw, type_vector(flat, type->element), sum);
    }
    input = build_converted(conv, INPUT, input);
    if (conv->flattens)
        weights = build_repeated(rw, weights, row);
    weights = build_broadcast(rw, type_with_scalar(sum->type, weights->type->element), weights);
    weights = build_converted(conv, FILTER, weights);
    if (type->element->kind == TYPE_FLOAT) {
        sum = build_value(rw, VECTOR_FMA, sum->type, VALUES(input, weights, sum));
    } else {
        Value *terms = build_binary(rw, op_def(conv->product.multiplier), input, weights);
        sum = build_binary(rw, op_def(conv->product.combiner), terms, sum);
    }
    return conv->flattens ? build_shape_cast(rw, type, sum) : sum;
}

static Value *build_step(const Convolution *conv, Value *input, Value *weights, Value *sum)
{
    if (conv->form == FORM_DEPTHWISE)
        return build_depthwise_step(conv, input, weights, sum);
    input = build_converted(conv, INPUT, input);
    if (conv->form == FORM_POOLING)
        return build_binary(conv->rw, op_def(conv->product.combiner), input, sum);
    weights = build_converted(conv, FILTER, weights);
    if (conv->form == FORM_DENSE)
        return build_dense_step(conv, input, weights, sum);
    return build_outerproduct(conv->rw, combiner_kind(conv->product.combiner), input, weights, sum);
}

/* ---- The window ---- */

static Dims piece_offsets(const Convolution *conv, int64_t start)
{
    return conv->form == FORM_PLAIN ? (Dims){1, 0, {start}} : (Dims){3, 0, {0, start, 0}};
}

static Value *build_piece(const Convolution *conv, Value *vector, int64_t start)
{
    Dims offsets = piece_offsets(conv, start), sizes = dims_of(vector->type->shape);
    sizes.items[conv->form != FORM_PLAIN] = conv->sizes[WIDTH] / piece_count(conv);
    return build_extract_strided(conv->rw, vector, LIST_OF(IntList, offsets),
                                 LIST_OF(IntList, sizes));
}

static Value *build_with_piece(const Convolution *conv, Value *vector, Value *piece, int64_t start)
{
    Dims offsets = piece_offsets(conv, start);
    return build_insert_strided(conv->rw, piece, vector, LIST_OF(IntList, offsets));
}

static Value *build_window(const Convolution *conv, Value *const vectors[OPERANDS])
{
    int64_t taps = conv->sizes[TAP], pieces = piece_count(conv);
    Value **inputs = ARENA_ARRAY(context_arena(conv->rw->context), Value *,
                                 (size_t)((taps * pieces) + taps + pieces));
    Value **weights = inputs + (taps * pieces), **sums = weights + taps;
    for (int64_t i = 0; i < taps * pieces; i++)
        inputs[i] = build_piece(conv, vectors[INPUT],
                                (i % pieces * conv->stride) + (i / pieces * conv->dilation));
    for (int64_t tap = 0; tap < taps; tap++)
        weights[tap] =
            vectors[FILTER] ? build_extract_at(conv->rw, vectors[FILTER], INTS(tap)) : NULL;
    for (int64_t i = 0; i < pieces; i++)
        sums[i] = build_piece(conv, vectors[OUTPUT], i);
    for (int64_t i = 0; i < taps * pieces; i++)
        sums[i % pieces] = build_step(conv, inputs[i], weights[i / pieces], sums[i % pieces]);
    Value *output = vectors[OUTPUT];
    for (int64_t i = 0; i < pieces; i++)
        output = build_with_piece(conv, output, sums[i], i);
    return output;
}

static Value *read_operand(const Convolution *conv, size_t operand)
{
    const char *layout = layouts[conv->form][operand];
    const Dims *order = &conv->orders[operand];
    Dims shape = dims_filled(order->count, 0);
    for (size_t i = 0; i < order->count; i++) {
        WindowRole role = role_of(layout[i]);
        shape.items[order->items[i]] =
            operand == INPUT && role == WIDTH ? input_width(conv) : conv->sizes[role];
        shape.scalable |= (uint64_t)(role == CHANNEL && conv->is_scalable) << order->items[i];
    }
    Value *source = op_operand(conv->op, operand);
    return build_whole_read(conv->rw, source, &shape, build_zero(conv->rw, source->type->element),
                            conv->is_masked ? CLIP_BY_MASK : CLIP_BY_BOUNDS);
}

static Value *build_reordered(Rewriter *rw, Value *vector, IntList order)
{
    return is_identity_permutation(order) ? vector : build_transpose(rw, vector, order);
}

bool vectorize_convolution(LoopEditor *editor, Op *op, const VectorizeOptions *options)
{
    Rewriter *rw = editor->rw;
    Convolution conv = {.rw = rw, .op = op};
    if (op_is(op, LINALG_GENERIC) || !match_convolution(&conv))
        return refuse(
            editor, op,
            "its subscripts are not plain counters, and it is no named convolution or pooling "
            "along one dimension");
    conv.flattens = options->flattens_channels && conv.form == FORM_DEPTHWISE;
    if (!choose_sizes(editor, &conv, options) || !accept_arithmetic(editor, &conv))
        return false;
    Value *vectors[OPERANDS];
    for (size_t i = 0; i < OPERANDS; i++)
        vectors[i] = i == FILTER && conv.form == FORM_POOLING ? NULL : read_operand(&conv, i);
    for (size_t i = 0; i < OPERANDS; i++)
        if (vectors[i])
            vectors[i] = build_reordered(rw, vectors[i], LIST_OF(IntList, conv.orders[i]));
    Value *output =
        build_reordered(rw, build_window(&conv, vectors),
                        inverse_permutation(rw->context, LIST_OF(IntList, conv.orders[OUTPUT])));
    return replace_with(rw, op,
                        build_whole_write(rw, output, op_operand(op, OUTPUT),
                                          conv.is_masked ? CLIP_BY_MASK : CLIP_BY_BOUNDS));
}
