/* A linalg.pack or linalg.unpack of one tile, as tiling leaves it, needs no reshape. */
#include "dialect/affine/index_math.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/linalg/linalg_rewrites.h"

static bool is_single_tile(Packing packing)
{
    const Type *plain = packing.plain->type, *packed = packing.packed->type;
    for (size_t i = 0; i < packing.tiled.count; i++)
        if (packed->shape.items[packing_outer_dim(packing, i)] != 1 ||
            mixed_is(packing.tiles.items[i], 0))
            return false;
    return plain->kind == TYPE_TENSOR && plain->element == packed->element && !plain->layout &&
           !packed->layout && !int_list_holds(plain->shape, 0) && !int_list_holds(packed->shape, 0);
}

static Mixed tile_size(Packing packing, size_t tile)
{
    int64_t size = packing.packed->type->shape.items[packing.outer.count + tile];
    Mixed stated = mixed_folded(packing.tiles.items[tile]);
    return size != DYNAMIC       ? mixed_int(size)
           : stated.constant < 0 ? packing.tiles.items[tile]
                                 : stated;
}

/* The sizes of the packed tensor, whose outer ones are measured on `measured`. */
static MixedList build_packed_sizes(Rewriter *rw, Packing packing, Value *measured)
{
    IntList shape = packing.packed->type->shape;
    size_t rank = packing.outer.count;
    Mixed *sizes = new_indices(rw->context, shape.count);
    for (size_t i = 0; i < rank; i++) {
        size_t dim = measured == packing.packed ? i : (size_t)packing.outer.items[i];
        sizes[i] = shape.items[i] == DYNAMIC ? build_shaped_size(rw, measured, dim)
                                             : mixed_int(shape.items[i]);
    }
    for (size_t i = 0; i < packing.tiled.count; i++)
        sizes[rank + i] = tile_size(packing, i);
    return (MixedList){sizes, shape.count};
}

/* The plain dimension that a packed one runs along. */
static int64_t plain_dim(Packing packing, size_t dim)
{
    size_t rank = packing.outer.count;
    return dim < rank ? packing.outer.items[dim] : packing.tiled.items[dim - rank];
}

static Value *build_transposed_to(Rewriter *rw, Value *source, MixedList sizes, IntList order)
{
    Value *init = build_tensor_empty(rw, sizes, source->type->element);
    IntList shape =
        permuted(rw->context, init->type->shape, inverse_permutation(rw->context, order));
    source = build_tensor_cast(rw, source, type_with_shape(source->type, shape));
    return op_result(build_linalg_transpose(rw, source, init, order), 0);
}

/* ---- linalg.pack ---- */

/* Whether the dimensions that are not tiled keep their order, but for those of size 1. */
static bool keeps_outer_order(Packing packing)
{
    int64_t previous = -1;
    for (size_t i = 0; i < packing.outer.count; i++) {
        if (packing.packed->type->shape.items[i] == 1)
            continue;
        if (packing.outer.items[i] < previous)
            return false;
        previous = packing.outer.items[i];
    }
    return true;
}

static Value *build_full_tile(Rewriter *rw, Packing packing, Value *padding)
{
    const Type *type = packing.plain->type;
    size_t rank = type->shape.count;
    int64_t *shape =
        arena_copy(context_arena(rw->context), type->shape.items, rank * sizeof *shape);
    Mixed *high = new_indices(rw->context, rank);
    for (size_t dim = 0; dim < rank; dim++) {
        for (size_t i = 0; i < packing.tiled.count; i++) {
            if (packing.tiled.items[i] != (int64_t)dim)
                continue;
            Mixed tile = tile_size(packing, i);
            shape[dim] = tile.value ? DYNAMIC : tile.constant;
            high[dim] = index_subtract(rw, tile, build_shaped_size(rw, packing.plain, dim));
        }
    }
    Op *pad =
        build_tensor_pad(rw, type_with_shape(type, (IntList){shape, rank}), packing.plain,
                         mixed_list_filled(rw->context, rank, 0), (MixedList){high, rank}, padding);
    return op_result(pad, 0);
}

static bool decompose_pack(Rewriter *rw, Op *pack)
{
    Context *context = rw->context;
    Packing packing = op_packing(pack);
    if (!is_single_tile(packing) || !keeps_outer_order(packing))
        return false;
    Value *tile = op_padding_value(pack) ? build_full_tile(rw, packing, op_padding_value(pack))
                                         : packing.plain;
    MixedList sizes = build_packed_sizes(rw, packing, packing.plain);

    /* The part has the dimensions that are not tiled, and then the tiles. */
    size_t rank = packing.outer.count;
    IntList untiled = other_positions(context, packing.tiled, rank);
    IntList places = inverse_permutation(context, packing.outer);
    int64_t *order = ARENA_ARRAY(context_arena(context), int64_t, rank);
    Mixed *part_sizes = new_indices(context, rank);
    for (size_t i = 0; i < rank; i++) {
        size_t dim =
            i < untiled.count ? (size_t)places.items[untiled.items[i]] : rank + i - untiled.count;
        order[i] = plain_dim(packing, dim);
        part_sizes[i] = sizes.items[dim];
    }
    if (!shape_reduces_to(static_shape(context, sizes),
                          static_shape(context, (MixedList){part_sizes, rank}), NULL)) {
        /* A dimension of size 1 has moved, so the part takes the order of the packed tensor. */
        for (size_t dim = 0, i = 0; dim < rank; dim++) {
            if (int_list_holds(packing.tiled, packing.outer.items[dim]))
                continue;
            order[i] = packing.outer.items[dim];
            part_sizes[i++] = sizes.items[dim];
        }
    }
    tile = build_transposed_to(rw, tile, (MixedList){part_sizes, rank}, (IntList){order, rank});
    return replace_with(
        rw, pack, build_insert_slice(rw, tile, packing.packed, slice_at_origin(context, sizes)));
}

/* ---- linalg.unpack ---- */

/* The tile, with its dimensions in the plain tensor's order. `dims` gets their positions there. */
static Value *build_unpacked_tile(Rewriter *rw, Packing packing, IntVec *dims)
{
    Context *context = rw->context;
    MixedList sizes = build_packed_sizes(rw, packing, packing.packed);
    IntVec kept = {0}, order = {0};
    for (size_t i = 0; i < sizes.count; i++)
        if (i >= packing.outer.count || packing.packed->type->shape.items[i] != 1)
            vec_push(&kept, (int64_t)i);
    for (int64_t dim = 0; dim < (int64_t)packing.outer.count; dim++) {
        for (size_t i = 0; i < kept.count; i++) {
            if (plain_dim(packing, (size_t)kept.items[i]) == dim) {
                vec_push(&order, (int64_t)i);
                vec_push(dims, dim);
            }
        }
    }
    MixedList part_sizes = permuted_mixed(context, sizes, LIST_OF(IntList, kept));
    const Type *type = type_with_shape(packing.packed->type, static_shape(context, part_sizes));
    Value *tile = build_extract_slice(rw, type, packing.packed, slice_at_origin(context, sizes));
    tile =
        build_transposed_to(rw, tile, permuted_mixed(context, part_sizes, LIST_OF(IntList, order)),
                            LIST_OF(IntList, order));
    vec_free(&kept);
    vec_free(&order);
    return tile;
}

static bool decompose_unpack(Rewriter *rw, Op *unpack)
{
    Context *context = rw->context;
    Packing packing = op_packing(unpack);
    if (!is_single_tile(packing))
        return false;
    IntVec dims = {0};
    Value *tile = build_unpacked_tile(rw, packing, &dims);
    size_t rank = packing.outer.count;
    Mixed *sizes = new_indices(context, rank);
    for (size_t i = 0; i < rank; i++)
        sizes[i] = int_list_holds(LIST_OF(IntList, dims), (int64_t)i)
                       ? build_shaped_size(rw, packing.plain, i)
                       : mixed_int(1);
    MixedList whole = {sizes, rank};
    MixedList used = permuted_mixed(context, whole, LIST_OF(IntList, dims));
    vec_free(&dims);
    tile = build_extract_slice(rw, NULL, tile, slice_at_origin(context, used));
    return replace_with(
        rw, unpack, build_insert_slice(rw, tile, packing.plain, slice_at_origin(context, whole)));
}

const Pattern single_tile_patterns[] = {
    {LINALG_PACK, "decompose-pack", decompose_pack},
    {LINALG_UNPACK, "decompose-unpack", decompose_unpack},
    {0},
};
