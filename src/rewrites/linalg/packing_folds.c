/* A linalg.pack or linalg.unpack does the work of the op next to it. */
#include "dialect/affine/index_math.h"
#include "dialect/tensor/tensor.h"
#include "ir/dominance.h"
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/linalg/generics.h"
#include "rewrites/linalg/linalg_rewrites.h"
#include "rewrites/tensor/tensor_rewrites.h"

/* Replaces `op` by one like `model`, which moves `source` into `dest` as `layout` says. */
static bool replace_with_relayout(Rewriter *rw, Op *op, const Op *model, Value *source, Value *dest,
                                  Packing layout)
{
    Op *copy = rewriter_clone(rw, model, NULL);
    rewriter_set_operand(rw, copy, 0, source);
    rewriter_set_operand(rw, copy, 1, dest);
    rewriter_set_type(rw, op_result(copy, 0), dest->type);
    if (layout.outer.count != 0) {
        rewriter_set_attr(rw, copy, "outer_dims_perm",
                          attr_int_array(rw->context, 64, layout.outer));
        rewriter_set_attr(rw, copy, "inner_dims_pos",
                          attr_int_array(rw->context, 64, layout.tiled));
        op_set_mixed_list(rw, copy, "static_inner_tiles", "inner_tiles", layout.tiles);
    }
    return replace_with(rw, op, build_tensor_cast(rw, op_result(copy, 0), op_result_type(op)));
}

/* Leaves the layout of the model as it is written. */
#define SAME_LAYOUT ((Packing){0})

/* ---- Empty tensors ---- */

static bool skip_empty_source(Rewriter *rw, Op *op)
{
    return value_op_if(op_operand(op, 0), TENSOR_EMPTY) && !op_padding_value(op) &&
           replace_with(rw, op, op_operand(op, 1));
}

const Pattern empty_packing_patterns[] = {
    {LINALG_PACK, "skip-empty-source", skip_empty_source},
    {LINALG_UNPACK, "skip-empty-source", skip_empty_source},
    {0},
};

/* ---- Pads and slices ---- */

/* Whether a plain tensor of this shape is known to reach into the last tile of each kind. */
static bool reaches_last_tiles(Packing packing, IntList shape)
{
    for (size_t i = 0; i < packing.tiled.count; i++) {
        int64_t size = shape.items[packing.tiled.items[i]];
        int64_t count = packing.packed->type->shape.items[packing_outer_dim(packing, i)];
        Mixed tile = packing.tiles.items[i];
        if (size <= 0 || tile.value || tile.constant <= 0 ||
            ((size - 1) / tile.constant) + 1 != count)
            return false;
    }
    return true;
}

static bool pack_unpadded(Rewriter *rw, Op *pack)
{
    Packing packing = op_packing(pack);
    const Op *pad = value_producer(packing.plain, TENSOR_PAD);
    const Value *padding = pad ? pad_uniform_value(pad) : NULL, *own = op_padding_value(pack);
    if (!padding || op_has_attr(pad, "nofold") || !mixed_list_is_all(pad_low(pad), 0) ||
        !reaches_last_tiles(packing, op_operand(pad, 0)->type->shape))
        return false;
    if (own && own != padding &&
        (!value_constant(own) || value_constant(own) != value_constant(padding)))
        return false;
    IntList untiled = other_positions(rw->context, packing.tiled, packing.outer.count);
    if (pad_crops(pad) ||
        !mixed_list_is_all(permuted_mixed(rw->context, pad_high(pad), untiled), 0))
        return false;
    Value *outside = build_padding_value(rw, pad);
    rewriter_splice_operands(rw, pack, "padding_value", VALUES(outside));
    rewriter_set_operand(rw, pack, 0, op_operand(pad, 0));
    return true;
}

static bool unpack_only_slice(Rewriter *rw, Op *extract)
{
    const Op *unpack = value_producer(slice_whole(extract), LINALG_UNPACK);
    if (!unpack)
        return false;
    Packing packing = op_packing(unpack);
    Slice slice = op_slice(extract);
    const Type *type = op_result_type(extract);
    if (type->shape.count != slice.sizes.count || !mixed_list_is_all(slice.offsets, 0) ||
        !mixed_list_is_all(slice.strides, 1) || !reaches_last_tiles(packing, type->shape))
        return false;
    for (size_t i = 0; i < slice.sizes.count; i++)
        if (!int_list_holds(packing.tiled, (int64_t)i) &&
            !is_size_of(slice.sizes.items[i], packing.plain, i) &&
            !is_size_of(slice.sizes.items[i], op_result(unpack, 0), i))
            return false;
    Value *dest = build_tensor_empty(rw, slice.sizes, type->element);
    return replace_with_relayout(rw, extract, unpack, packing.packed, dest, SAME_LAYOUT);
}

/* ---- Transposes ---- */

/* Finds the input's dimension for each of the result's, if the op only transposes. */
static bool find_transposition(const Op *op, IntList *order)
{
    if (!op || !structured_only_transposes(op) || op_operand(op, 0)->type->kind != TYPE_TENSOR)
        return false;
    Context *context = op_context(op);
    IntList dims = inverse_permutation(context, affine_map_dims(context, structured_map(op, 0)));
    *order = permuted(context, dims, affine_map_dims(context, structured_map(op, 1)));
    return true;
}

/* The layout in which plain dimension i has become dimension moved[i]. */
static Packing with_plain_dims(Context *context, Packing packing, IntList moved)
{
    packing.outer = permuted(context, moved, packing.outer);
    packing.tiled = permuted(context, moved, packing.tiled);
    return packing;
}

/* Puts the packed dimensions in `order`. Fails if that would mix tiles with outer dimensions. */
static bool reorder_packed_dims(Context *context, Packing *packing, IntList order)
{
    size_t rank = packing->outer.count;
    IntList outer = {order.items, rank};
    if (!is_permutation(outer))
        return false;
    int64_t *tiles = ARENA_ARRAY(context_arena(context), int64_t, packing->tiled.count);
    for (size_t i = 0; i < packing->tiled.count; i++)
        tiles[i] = order.items[rank + i] - (int64_t)rank;
    IntList inner = {tiles, packing->tiled.count};
    packing->outer = permuted(context, packing->outer, outer);
    packing->tiled = permuted(context, packing->tiled, inner);
    packing->tiles = permuted_mixed(context, packing->tiles, inner);
    return true;
}

static bool replace_with_pack(Rewriter *rw, Op *op, const Op *pack, Value *source, Packing layout)
{
    size_t rank = layout.outer.count, count = rank + layout.tiled.count;
    MixedList outer = permuted_mixed(rw->context, build_shaped_sizes(rw, source), layout.outer);
    Mixed *sizes = new_indices(rw->context, count);
    for (size_t i = 0; i < rank; i++)
        sizes[i] = outer.items[i];
    for (size_t i = 0; i < layout.tiled.count; i++) {
        Mixed *size = &sizes[packing_outer_dim(layout, i)];
        *size = index_of_symbols(rw, AFFINE_CEIL_DIV, *size, layout.tiles.items[i]);
        sizes[rank + i] = layout.tiles.items[i];
    }
    Value *dest = build_tensor_empty(rw, (MixedList){sizes, count}, op_result_type(op)->element);
    return replace_with_relayout(rw, op, pack, source, dest, layout);
}

static bool absorb_transposed_source(Rewriter *rw, Op *op)
{
    const Op *transpose = value_producer(op_operand(op, 0), NULL);
    IntList order;
    if (!find_transposition(transpose, &order))
        return false;
    Packing packing = op_packing(op);
    Value *source = op_operand(transpose, 0);
    if (op_is(op, LINALG_PACK))
        return replace_with_pack(rw, op, op, source, with_plain_dims(rw->context, packing, order));
    if (!reorder_packed_dims(rw->context, &packing, inverse_permutation(rw->context, order)))
        return false;
    Value *dest = build_tensor_empty_like(rw, op_result_type(op), packing.plain);
    return replace_with_relayout(rw, op, op, source, dest, packing);
}

static bool absorb_transposed_result(Rewriter *rw, Op *transpose)
{
    IntList order;
    if (!find_transposition(transpose, &order))
        return false;
    const Op *op = value_producer(op_operand(transpose, 0), NULL);
    if (!op_is(op, LINALG_PACK) && !op_is(op, LINALG_UNPACK))
        return false;
    Packing packing = op_packing(op);
    if (op_is(op, LINALG_PACK))
        return reorder_packed_dims(rw->context, &packing, order) &&
               replace_with_pack(rw, transpose, op, packing.plain, packing);
    packing = with_plain_dims(rw->context, packing, inverse_permutation(rw->context, order));
    return replace_with_relayout(rw, transpose, op, packing.packed, op_operand(transpose, 1),
                                 packing);
}

const Pattern into_packing_patterns[] = {
    {TENSOR_EXTRACT_SLICE, "unpack-only-slice", unpack_only_slice},
    {LINALG_PACK, "pack-unpadded", pack_unpadded},
    {LINALG_PACK, "absorb-transposed-source", absorb_transposed_source},
    {LINALG_UNPACK, "absorb-transposed-source", absorb_transposed_source},
    {ANY_DESTINATION_OP, "absorb-transposed-result", absorb_transposed_result},
    {0},
};
