/* Canonicalization of tensor.pad. */
#include "dialect/tensor/hooks.h"

/* What a tensor.pad is about to become. */
typedef struct Padding {
    Value *source;
    MixedList low, high;
} Padding;

static Padding padding_of(const Op *pad)
{
    return (Padding){source_of(pad), pad_low(pad), pad_high(pad)};
}

/* The op's type, with the sizes that the new padding gives; NULL if those contradict it. */
static const Type *refined_type(const Op *pad, Padding padding)
{
    const Type *type = op_result_type(pad);
    const Type *inferred = padded_type(padding.source->type, padding.low, padding.high);
    if (!shapes_are_compatible(inferred, type))
        return NULL;
    int64_t *shape = ARENA_ARRAY(context_arena(type->context), int64_t, type->shape.count);
    for (size_t i = 0; i < type->shape.count; i++) {
        shape[i] =
            type->shape.items[i] == DYNAMIC ? inferred->shape.items[i] : type->shape.items[i];
        if (shape[i] < 0 && shape[i] != DYNAMIC)
            return NULL;
    }
    return type_with_shape(type, (IntList){shape, type->shape.count});
}

static bool repad(Rewriter *rw, Op *pad, Padding padding)
{
    const Type *type = refined_type(pad, padding);
    if (!type)
        return false;
    rewriter_set_operand(rw, pad, 0, padding.source);
    op_set_mixed_list(rw, pad, "static_low", "low", padding.low);
    op_set_mixed_list(rw, pad, "static_high", "high", padding.high);
    retype_tensor(rw, op_result(pad, 0), type);
    return true;
}

/* ---- One pad ---- */

static bool drop_zero_padding(Rewriter *rw, Op *pad)
{
    return !op_has_attr(pad, "nofold") && mixed_list_is_all(pad_low(pad), 0) &&
           mixed_list_is_all(pad_high(pad), 0) &&
           shapes_are_compatible(source_of(pad)->type, op_result_type(pad)) &&
           replace_with(rw, pad, build_tensor_cast(rw, source_of(pad), op_result_type(pad)));
}

static bool pad_precise_source(Rewriter *rw, Op *pad)
{
    Value *precise = tensor_precise_source(source_of(pad));
    return precise && repad(rw, pad, (Padding){precise, pad_low(pad), pad_high(pad)});
}

static bool absorb_result_cast(Rewriter *rw, Op *pad)
{
    Value *result = op_result(pad, 0);
    Op *cast = value_has_one_use(result) ? result->first_use->op : NULL;
    if (!tensor_cast_only_refines(cast))
        return false;
    rewriter_set_type(rw, result, op_result_type(cast));
    return replace_with(rw, cast, result);
}

static bool fold_constant_amounts(Rewriter *rw, Op *pad)
{
    Padding padding = padding_of(pad);
    bool changed = mixed_list_fold(rw->context, &padding.low, 0);
    changed |= mixed_list_fold(rw->context, &padding.high, 0);
    return changed && refined_type(pad, padding) != op_result_type(pad) && repad(rw, pad, padding);
}

/* ---- Two pads ---- */

/* The pad that makes `tensor`, if it may be merged into `pad`. */
static const Op *earlier_pad(const Value *tensor, const Op *pad)
{
    const Op *earlier = value_producer(tensor, TENSOR_PAD);
    if (!earlier || op_has_attr(earlier, "nofold") || pad_crops(earlier) || pad_crops(pad))
        return NULL;
    const Value *a = pad_uniform_value(earlier);
    const Value *b = pad_uniform_value(pad);
    return a && b && (a == b || (value_constant(a) && value_constant(a) == value_constant(b)))
               ? earlier
               : NULL;
}

/* Adds the constants, and takes any other sum as unknown. */
static MixedList known_sums(Context *context, MixedList a, MixedList b)
{
    Mixed *sums = ARENA_ARRAY(context_arena(context), Mixed, a.count);
    for (size_t i = 0; i < a.count; i++) {
        int64_t x;
        int64_t y;
        bool is_known = mixed_constant(a.items[i], &x) && mixed_constant(b.items[i], &y);
        sums[i] = mixed_int(is_known ? dynamic_sum(x, y) : DYNAMIC);
    }
    return (MixedList){sums, a.count};
}

static MixedList build_sums(Rewriter *rw, MixedList a, MixedList b)
{
    Mixed *sums = ARENA_ARRAY(context_arena(rw->context), Mixed, a.count);
    for (size_t i = 0; i < a.count; i++)
        sums[i] = build_size_sum(rw, MIXED(a.items[i], b.items[i]));
    return (MixedList){sums, a.count};
}

static bool merge_pads(Rewriter *rw, Op *pad)
{
    const Op *earlier = earlier_pad(source_of(pad), pad);
    if (!earlier || op_has_attr(pad, "nofold"))
        return false;
    Padding a = padding_of(pad);
    Padding b = padding_of(earlier);
    if (!refined_type(pad, (Padding){b.source, known_sums(rw->context, a.low, b.low),
                                     known_sums(rw->context, a.high, b.high)}))
        return false;
    MixedList high = build_sums(rw, a.high, b.high);
    return repad(rw, pad, (Padding){b.source, build_sums(rw, a.low, b.low), high});
}

/* The slice that is padded, if it keeps all dimensions and strides, and is padded only above. */
static const Op *padded_tile(const Op *pad)
{
    const Op *tile = value_op_if(source_of(pad), TENSOR_EXTRACT_SLICE);
    return tile && slice_whole(tile)->type->shape.count == op_result_type(pad)->shape.count &&
                   mixed_list_is_all(op_slice(tile).strides, 1) &&
                   mixed_list_is_all(pad_low(pad), 0)
               ? tile
               : NULL;
}

/* Tiling one dimension after another leaves a padded slice of a padded slice. If they pad different
 * dimensions, one slice and one pad do the same. */
static bool merge_padded_tiles(Rewriter *rw, Op *pad)
{
    const Op *inner_tile = padded_tile(pad);
    const Op *earlier = inner_tile ? earlier_pad(slice_whole(inner_tile), pad) : NULL;
    const Op *outer_tile = earlier ? padded_tile(earlier) : NULL;
    if (!outer_tile || !value_constant(pad_uniform_value(pad)))
        return false;
    Slice inner = op_slice(inner_tile);
    Slice outer = op_slice(outer_tile);
    MixedList inner_high = pad_high(pad);
    MixedList outer_high = pad_high(earlier);
    size_t rank = inner.sizes.count;
    Mixed *offsets = ARENA_ARRAY(context_arena(rw->context), Mixed, 3 * rank);
    Mixed *sizes = offsets + rank;
    Mixed *high = sizes + rank;
    for (size_t i = 0; i < rank; i++) {
        bool pads_inner = !mixed_is(inner_high.items[i], 0);
        bool pads_outer = !mixed_is(outer_high.items[i], 0);
        bool keeps_offset = !pads_inner && mixed_is(inner.offsets.items[i], 0);
        bool fits = pads_outer ? keeps_offset && mixed_is(inner.sizes.items[i],
                                                          op_result_type(earlier)->shape.items[i])
                               : keeps_offset || mixed_is(outer.offsets.items[i], 0);
        if (!fits)
            return false;
        offsets[i] = (keeps_offset ? outer : inner).offsets.items[i];
        sizes[i] = (pads_outer ? outer : inner).sizes.items[i];
        high[i] = (pads_outer ? outer_high : inner_high).items[i];
    }
    Slice slice = {{offsets, rank}, {sizes, rank}, inner.strides};
    if (!slice_may_fit(slice, slice_whole(outer_tile)->type->shape))
        return false;
    Value *tile = build_extract_slice(rw, NULL, slice_whole(outer_tile), slice);
    if (repad(rw, pad, (Padding){tile, pad_low(pad), {high, rank}}))
        return true;
    rewriter_erase_op(rw, value_op(tile));
    return false;
}

const Pattern tensor_pad_patterns[] = {
    {TENSOR_PAD, "drop-zero-padding", drop_zero_padding},
    {TENSOR_PAD, "pad-precise-source", pad_precise_source},
    {TENSOR_PAD, "absorb-result-cast", absorb_result_cast},
    {TENSOR_PAD, "merge-padded-tiles", merge_padded_tiles},
    {TENSOR_PAD, "fold-constant-amounts", fold_constant_amounts},
    {TENSOR_PAD, "merge-pads", merge_pads},
    {0},
};
