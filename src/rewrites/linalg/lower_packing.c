/* linalg.pack and linalg.unpack as a reshape and a transpose. Between the two stands the split
 * tensor: it has the plain tensor's dimensions in their order, each followed by its tile. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/arith/constants.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/linalg/linalg_rewrites.h"

typedef struct Split {
    IntList packed_dims; /* The packed dimension that each of its own is. */
    const Attr *groups;  /* The reassociation that makes it the padded plain tensor. */
} Split;

static Split split_of(Context *context, Packing packing)
{
    size_t rank = packing.outer.count, count = 0;
    int64_t *dims = ARENA_ARRAY(context_arena(context), int64_t, rank + packing.tiled.count);
    int64_t *lengths = ARENA_ARRAY(context_arena(context), int64_t, rank);
    IntList outer_dims = inverse_permutation(context, packing.outer);
    for (size_t i = 0; i < rank; i++) {
        dims[count++] = outer_dims.items[i];
        lengths[i] = int_list_holds(packing.tiled, (int64_t)i) ? 2 : 1;
        for (size_t tile = 0; tile < packing.tiled.count; tile++)
            if (packing.tiled.items[tile] == (int64_t)i)
                dims[count++] = (int64_t)(rank + tile);
    }
    return (Split){{dims, count}, reassociation_of(context, (IntList){lengths, rank})};
}

/* How much longer the tiles of one kind are together than the dimension that they cut. */
static Mixed build_excess(Rewriter *rw, Packing packing, size_t tile)
{
    Context *context = rw->context;
    Mixed size = build_shaped_size(rw, packing.plain, (size_t)packing.tiled.items[tile]);
    Mixed count = build_shaped_size(rw, packing.packed, packing_outer_dim(packing, tile));
    const AffineExpr *whole =
        affine_binary(AFFINE_MUL, affine_symbol(context, 0), affine_symbol(context, 2));
    AffineMap excess = {0, 3, AFFINE_EXPRS(affine_subtract(whole, affine_symbol(context, 1)))};
    return build_folded_affine(rw, AFFINE_APPLY, excess,
                               MIXED(count, size, packing.tiles.items[tile]));
}

/* The result has `type` if that says at least as much as the amounts do. */
static Value *build_padded(Rewriter *rw, Packing packing, Value *padding, const Type *type)
{
    size_t rank = packing.outer.count;
    Mixed *amounts = ARENA_ARRAY(context_arena(rw->context), Mixed, 2 * rank);
    for (size_t i = 0; i < packing.tiled.count; i++)
        amounts[rank + (size_t)packing.tiled.items[i]] = build_excess(rw, packing, i);
    MixedList low = {amounts, rank}, high = {amounts + rank, rank};
    if (!tensor_type_refines(type, padded_type(packing.plain->type, low, high)))
        type = NULL;
    return op_result(build_tensor_pad(rw, type, packing.plain, low, high, padding), 0);
}

/* MLIR's verifier lets the two differ, but gives that no meaning. */
static bool has_one_element_type(Packing packing)
{
    return packing.plain->type->element == packing.packed->type->element;
}

/* Whether each tile is the only one of its kind, and the tiles are in order. */
static bool is_one_tile(Packing packing)
{
    for (size_t i = 0; i < packing.outer.count; i++)
        if (packing.packed->type->shape.items[i] != 1)
            return false;
    return is_identity_permutation(packing.tiled);
}

/* The sizes of the split tensor. With constant tiles, those of `padded` give them. */
static MixedList build_split_sizes(Rewriter *rw, Packing packing, Split split, Value *padded)
{
    Context *context = rw->context;
    IntList packed = packing.packed->type->shape;
    if (count_dynamic((IntList){packed.items + packing.outer.count, packing.tiled.count}) != 0)
        return permuted_mixed(context, build_shaped_sizes(rw, packing.packed), split.packed_dims);
    MixedList whole = build_shaped_sizes(rw, padded);
    IntList shape = permuted(context, packed, split.packed_dims);
    Mixed *sizes = ARENA_ARRAY(context_arena(context), Mixed, shape.count);
    for (size_t i = 0; i < shape.count; i++) {
        size_t dim = reassociation_group_of(split.groups, i);
        sizes[i] = shape.items[i] == DYNAMIC ? whole.items[dim] : mixed_int(shape.items[i]);
        if (shape.items[i] != DYNAMIC || reassociation_group(split.groups, dim).count == 1)
            continue;
        Value *size = build_mixed(rw, sizes[i]), *tile = build_index(rw, shape.items[i + 1]);
        sizes[i] = mixed_value(folded(rw, build_binary(rw, ARITH_DIVSI, size, tile)));
    }
    return (MixedList){sizes, shape.count};
}

bool lower_pack(Rewriter *rw, Op *pack, PackLowering *lowering)
{
    Context *context = rw->context;
    Packing packing = op_packing(pack);
    Value *tensor = packing.plain, *padding = op_padding_value(pack);
    bool pads_with_zero = !padding && lowering->always_pads && zero_attr(tensor->type->element);
    if (!has_one_element_type(packing))
        return false;
    Split split = split_of(context, packing);
    IntList shape = permuted(context, packing.packed->type->shape, split.packed_dims);
    const Type *whole = type_with_shape(tensor->type, collapsed_shape(shape, split.groups));
    rewriter_before(rw, pack);
    if (pads_with_zero)
        padding = build_constant(rw, zero_attr(tensor->type->element));
    if (padding && packing.tiled.count != 0) {
        tensor = build_padded(rw, packing, padding, whole);
        lowering->pad = value_op(tensor);
    }
    tensor = build_tensor_cast(rw, tensor, whole);
    if (lowering->prefers_slice && is_one_tile(packing) &&
        shape_reduces_to(packing.packed->type->shape, whole->shape, NULL)) {
        Slice all = build_whole_slice(rw, packing.packed);
        return replace_with(rw, pack, build_insert_slice(rw, tensor, packing.packed, all));
    }
    if (packing.tiled.count != 0) {
        MixedList sizes = build_split_sizes(rw, packing, split, tensor);
        tensor =
            build_tensor_expand(rw, type_with_shape(whole, shape), tensor, split.groups, sizes);
        lowering->reshape = value_op(tensor);
    }
    lowering->transpose = build_linalg_transpose(rw, tensor, packing.packed,
                                                 inverse_permutation(context, split.packed_dims));
    return replace_with(rw, pack, op_result(lowering->transpose, 0));
}

/* The part of the one tile that the plain tensor is. */
static Value *build_unpadded(Rewriter *rw, Packing packing)
{
    size_t rank = packing.outer.count;
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, 2 * rank);
    for (size_t i = 0; i < rank; i++) {
        sizes[i] = mixed_int(1);
        sizes[rank + i] = build_shaped_size(rw, packing.plain, i);
    }
    MixedList kept = {sizes, 2 * rank};
    IntList shape = static_shape(rw->context, (MixedList){sizes + rank, rank});
    return build_extract_slice(rw, type_with_shape(packing.plain->type, shape), packing.packed,
                               slice_at_origin(rw->context, kept));
}

bool lower_unpack(Rewriter *rw, Op *unpack, PackLowering *lowering)
{
    Packing packing = op_packing(unpack);
    if (!has_one_element_type(packing))
        return false;
    if (int_list_holds(packing.packed->type->shape, 0)) /* No slice of it would be valid. */
        return replace_with(rw, unpack, packing.plain);
    Split split = split_of(rw->context, packing);
    rewriter_before(rw, unpack);
    if (lowering->prefers_slice && is_one_tile(packing) &&
        packing.tiled.count == packing.outer.count) {
        Value *part = build_unpadded(rw, packing);
        lowering->slice = value_op(part);
        return replace_with(rw, unpack, part);
    }
    Value *tensor = build_transposed(rw, packing.packed, split.packed_dims);
    lowering->transpose = value_op(tensor);
    if (packing.tiled.count != 0) {
        tensor = build_tensor_collapse(rw, tensor, split.groups);
        lowering->reshape = value_op(tensor);
        Slice kept = build_whole_slice(rw, packing.plain);
        tensor = build_extract_slice(rw, NULL, tensor, kept);
        lowering->slice = value_op(tensor);
    }
    return replace_with(rw, unpack, op_result(build_linalg_copy(rw, tensor, packing.plain), 0));
}
