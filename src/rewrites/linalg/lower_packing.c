/* linalg.pack and linalg.unpack as a reshape and a transpose. Between the two stands the split
 * tensor: it has the plain tensor's dimensions in their order, each followed by its tile. */
#include "dialect/affine/affine.h"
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

bool lower_pack(Rewriter *rw, Op *pack)
{
    Packing packing = op_packing(pack);
    if (!has_one_element_type(packing))
        return false;
    Split split = split_of(rw->context, packing);
    IntList shape = permuted(rw->context, packing.packed->type->shape, split.packed_dims);
    const Type *whole = type_with_shape(packing.plain->type, collapsed_shape(shape, split.groups));
    rewriter_before(rw, pack);
    Value *tensor = packing.plain;
    if (op_padding_value(pack) && packing.tiled.count != 0)
        tensor = build_padded(rw, packing, op_padding_value(pack), whole);
    tensor = build_tensor_cast(rw, tensor, whole);
    if (packing.tiled.count != 0) {
        MixedList sizes = build_shaped_sizes(rw, packing.packed);
        tensor = build_tensor_expand(rw, type_with_shape(whole, shape), tensor, split.groups,
                                     permuted_mixed(rw->context, sizes, split.packed_dims));
    }
    Op *transpose = build_linalg_transpose(rw, tensor, packing.packed,
                                           inverse_permutation(rw->context, split.packed_dims));
    rewriter_replace_op(rw, pack, op_results(transpose));
    return true;
}

bool lower_unpack(Rewriter *rw, Op *unpack)
{
    Packing packing = op_packing(unpack);
    if (!has_one_element_type(packing))
        return false;
    if (int_list_holds(packing.packed->type->shape, 0)) /* No slice of it would be valid. */
        return replace_with(rw, unpack, packing.plain);
    Split split = split_of(rw->context, packing);
    rewriter_before(rw, unpack);
    Value *tensor = build_transposed(rw, packing.packed, split.packed_dims);
    if (packing.tiled.count != 0) {
        tensor = build_tensor_collapse(rw, tensor, split.groups);
        Slice kept = slice_at_origin(rw->context, build_shaped_sizes(rw, packing.plain));
        tensor = build_extract_slice(rw, NULL, tensor, kept);
    }
    rewriter_replace_op(rw, unpack, op_results(build_linalg_copy(rw, tensor, packing.plain)));
    return true;
}
