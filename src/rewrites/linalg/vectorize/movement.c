/* The ops that only move elements: pads, packs, unpacks and insertions of slices. */
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/linalg/vectorize/kinds.h"

static Clipping clipping_for(const VectorizeOptions *options)
{
    return options->sizes.count != 0 ? CLIP_BY_MASK : CLIP_BY_BOUNDS;
}

static bool choose_fixed_shape(LoopEditor *editor, const Op *op, IntList extents,
                               const VectorizeOptions *options, Dims *shape)
{
    return choose_vector_shape(editor, op, extents, &options->sizes, shape) &&
           (shape->scalable == 0 || refuse(editor, op, "this cannot have scalable vector sizes"));
}

/* ---- Pads ---- */

static Value *build_empty_result(Rewriter *rw, const Op *pad)
{
    const Type *type = op_result_type(pad);
    ValueVec sizes = {0};
    for (size_t i = 0; i < type->shape.count; i++) {
        if (type->shape.items[i] != DYNAMIC)
            continue;
        Mixed size = build_shaped_size(rw, op_operand(pad, 0), i);
        Mixed sum = build_size_sum(rw, MIXED(size, pad_high(pad).items[i]));
        vec_push(&sizes, build_mixed(rw, sum));
    }
    Value *empty = build_value(rw, TENSOR_EMPTY, type, VALUES_IN(sizes));
    vec_free(&sizes);
    return empty;
}

bool vectorize_pad(LoopEditor *editor, Op *op, const VectorizeOptions *options)
{
    Rewriter *rw = editor->rw;
    IntList extents = op_result_type(op)->shape;
    Dims shape;
    if (options->sizes.count == 0)
        return refuse(editor, op, "a pad needs `vector_sizes`");
    if (!pad_uniform_value(op))
        return refuse(editor, op, "the padding value is not the same everywhere");
    if (pad_crops(op))
        return refuse(editor, op, "this pads by a negative amount");
    /* A dimension of size 1 is all source or all padding, so it does not matter which is first. */
    for (size_t i = 0; i < extents.count; i++)
        if (!mixed_is(pad_low(op).items[i], 0) && extents.items[i] != 1)
            return refuse(editor, op, "dimension %zu may be padded at its start", i);
    if (!choose_fixed_shape(editor, op, extents, options, &shape))
        return false;
    for (size_t i = 0; i < extents.count; i++)
        if (!require_enough_lanes(editor, op, op_operand(op, 0)->type->shape.items[i], &shape, i))
            return false;
    Value *padding = build_padding_value(rw, op);
    Value *empty = build_empty_result(rw, op);
    Value *vector = build_whole_read(rw, op_operand(op, 0), &shape, padding, CLIP_BY_MASK);
    /* As in MLIR, the tensor.empty comes after the read, though its sizes come before. */
    rewriter_move(rw, value_op(empty));
    return replace_with(rw, op, build_whole_write(rw, vector, empty, CLIP_BY_MASK));
}

/* ---- Packs and unpacks ---- */

/* A packed vector is the plain one with its tiled dimensions split in two, and then transposed. */
typedef struct Tiles {
    Dims packed, plain;
    Dims order; /* The packed dimension for each of the split ones. */
} Tiles;

static bool is_scalable_size(const Value *value, int64_t size)
{
    const Op *product = value ? value_op_if(value, ARITH_MULI) : NULL;
    for (size_t i = 0; product && i < 2; i++)
        if (value_op_if(op_operand(product, i), VECTOR_VSCALE) &&
            value_is_int(op_operand(product, 1 - i), size))
            return true;
    return false;
}

/* Spare lanes within a tile would shift all later tiles. */
static bool require_exact_tiles(LoopEditor *editor, const Op *op, Packing packing,
                                const Dims *shape)
{
    for (size_t i = 0; i < packing.tiles.count; i++) {
        size_t dim = packing.outer.count + i;
        Mixed tile = packing.tiles.items[i];
        if (!mixed_is(tile, shape->items[dim]) &&
            !(has_bit(shape->scalable, dim) && is_scalable_size(tile.value, shape->items[dim])))
            return refuse(editor, op, "vector size %zu is not known to equal the size of its tile",
                          dim);
    }
    return true;
}

static bool plan_tiles(LoopEditor *editor, const Op *op, const VectorizeOptions *options,
                       Tiles *tiles)
{
    Packing packing = op_packing(op);
    *tiles = (Tiles){0};
    if (options->sizes.count == 0 && count_dynamic(packing.plain->type->shape) != 0)
        return refuse(editor, op, "this has a run-time size, so `vector_sizes` must bound it");
    if (!choose_vector_shape(editor, op, packing.packed->type->shape, &options->sizes,
                             &tiles->packed) ||
        !require_exact_tiles(editor, op, packing, &tiles->packed))
        return false;
    IntList outer = inverse_permutation(op_context(op), packing.outer);
    for (size_t dim = 0; dim < outer.count; dim++) {
        size_t first = tiles->order.count;
        dims_push(&tiles->order, outer.items[dim]);
        for (size_t i = 0; i < packing.tiled.count; i++)
            if (packing.tiled.items[i] == (int64_t)dim)
                dims_push(&tiles->order, (int64_t)(outer.count + i));
        int64_t lanes = 1;
        for (size_t i = first; i < tiles->order.count; i++) {
            size_t part = (size_t)tiles->order.items[i];
            assert(part < MAX_VECTOR_RANK);
            if (has_bit(tiles->plain.scalable, dim) && has_bit(tiles->packed.scalable, part))
                return refuse(editor, op, "dimension %zu would be scalable twice over", dim);
            lanes *= tiles->packed.items[part];
            tiles->plain.scalable |= (uint64_t)has_bit(tiles->packed.scalable, part) << dim;
        }
        dims_push(&tiles->plain, lanes);
        if (!require_enough_lanes(editor, op, packing.plain->type->shape.items[dim], &tiles->plain,
                                  dim))
            return false;
    }
    return true;
}

bool vectorize_pack(LoopEditor *editor, Op *op, const VectorizeOptions *options)
{
    Rewriter *rw = editor->rw;
    Tiles tiles;
    if (!plan_tiles(editor, op, options, &tiles))
        return false;
    IntList order = LIST_OF(IntList, tiles.order);
    Value *vector = build_whole_read(rw, op_operand(op, 0), &tiles.plain, op_padding_value(op),
                                     clipping_for(options));
    const Type *packed = vector_of(&tiles.packed, vector->type->element);
    vector = build_shape_cast(rw, permuted_vector(packed, order), vector);
    vector = build_transpose(rw, vector, inverse_permutation(rw->context, order));
    return replace_with(rw, op, build_whole_write(rw, vector, op_operand(op, 1), CLIP_BY_MASK));
}

bool vectorize_unpack(LoopEditor *editor, Op *op, const VectorizeOptions *options)
{
    Rewriter *rw = editor->rw;
    Tiles tiles;
    if (!plan_tiles(editor, op, options, &tiles))
        return false;
    Clipping clipping = clipping_for(options);
    Value *vector = build_whole_read(rw, op_operand(op, 0), &tiles.packed, NULL, clipping);
    vector = build_transpose(rw, vector, LIST_OF(IntList, tiles.order));
    vector = build_shape_cast(rw, vector_of(&tiles.plain, vector->type->element), vector);
    return replace_with(rw, op, build_whole_write(rw, vector, op_operand(op, 1), clipping));
}

/* ---- Insertions ---- */

/* The scalar that a tensor is full of, if that is defined outside the op that fills it; or NULL. */
static Value *uniform_element(const Value *tensor)
{
    const Op *op = value_op(tensor);
    if (op_is(op, TENSOR_GENERATE)) {
        Value *element = op_operand(op_body(op, 0)->last, 0);
        return value_is_inside(element, op) ? NULL : element;
    }
    if (!op_is(op, VECTOR_TRANSFER_WRITE))
        return fill_value(tensor);
    Transfer write = op_transfer(op);
    const Op *spread = value_op_if(write.value, VECTOR_BROADCAST);
    bool is_whole = !write.mask && transfer_is_minor_identity(&write) &&
                    int_lists_equal(write.vector->shape, tensor->type->shape) &&
                    mixed_list_is_all(mixed_list_of(write.indices), 0);
    return is_whole && spread && type_is_number(op_operand(spread, 0)->type) ? op_operand(spread, 0)
                                                                             : NULL;
}

/* The dimension of the whole for each of the part's. Where unit dimensions leave a choice, these
 * are the last ones. */
static Dims slice_kept_dimensions(const Op *insertion)
{
    IntList part = slice_part(insertion)->type->shape;
    IntList sizes = op_ints_attr(insertion, "static_sizes");
    Dims kept = dims_filled(part.count, 0);
    for (size_t dim = sizes.count, left = part.count; dim-- > 0 && left > 0;)
        if (sizes.items[dim] == part.items[left - 1])
            kept.items[--left] = (int64_t)dim;
    return kept;
}

Transfer transfer_into_slice(Rewriter *rw, const Op *insertion, Value *vector)
{
    MixedList offsets = op_slice(insertion).offsets;
    Value **indices = ARENA_ARRAY(context_arena(rw->context), Value *, offsets.count);
    for (size_t i = 0; i < offsets.count; i++)
        indices[i] = build_mixed(rw, offsets.items[i]);
    Dims kept = slice_kept_dimensions(insertion);
    AffineMap map = affine_map_of_dims(rw->context, offsets.count, LIST_OF(IntList, kept));
    return (Transfer){slice_whole(insertion),
                      values_of(indices, offsets.count),
                      vector->type,
                      vector,
                      .map = attr_affine_map(rw->context, map),
                      .in_bounds = UINT64_MAX};
}

/* Without vector sizes, a run-time size is bounded by the destination's. That takes no mask if the
 * destination is full of one value: the spare lanes then write that value again. */
bool vectorize_insertion(LoopEditor *editor, Op *op, const VectorizeOptions *options)
{
    Rewriter *rw = editor->rw;
    Value *source = slice_part(op), *padding = uniform_element(slice_whole(op));
    if (!mixed_list_is_all(op_slice(op).strides, 1))
        return refuse(editor, op, "the slice has a stride");
    Dims extents = dims_of(source->type->shape), kept = slice_kept_dimensions(op), shape;
    uint64_t overhanging = 0;
    for (size_t i = 0; padding && options->sizes.count == 0 && i < extents.count; i++) {
        if (extents.items[i] != DYNAMIC)
            continue;
        extents.items[i] = slice_whole(op)->type->shape.items[kept.items[i]];
        overhanging |= (uint64_t)1 << i;
    }
    if (!choose_fixed_shape(editor, op, LIST_OF(IntList, extents), options, &shape))
        return false;
    if (!padding)
        padding = build_zero(rw, source->type->element);
    Value *vector = build_whole_read(rw, source, &shape, padding, clipping_for(options));
    Transfer write = transfer_into_slice(rw, op, vector);
    write.in_bounds = ~overhanging;
    /* As in MLIR, nothing is claimed of a size that the destination has only at run time. */
    for (size_t i = 0; i < kept.count; i++)
        if (write.base->type->shape.items[kept.items[i]] == DYNAMIC)
            write.in_bounds &= ~((uint64_t)1 << i);
    const Op *masking = value_op_if(vector, VECTOR_MASK);
    Value *mask = masking ? build_extent_mask(rw, source, vector->type) : NULL;
    return replace_with(rw, op, build_transfer_under(rw, write, mask));
}
