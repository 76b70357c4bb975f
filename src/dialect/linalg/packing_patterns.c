/* The folds and the canonicalization patterns of linalg.pack and linalg.unpack. */
#include "dialect/linalg/hooks.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"

bool linalg_fold_relayout(const Op *op, const Attr *const *constants, Folded *results)
{
    const Attr *source = constants[0];
    const Attr *scalar = source && source->kind == ATTR_DENSE ? attr_scalar(source) : NULL;
    if (!scalar || source->type->element != op_result_type(op)->element ||
        count_dynamic(op_result_type(op)->shape) != 0)
        return false;
    if (op_padding_value(op) && constants[2] != scalar && !packing_has_full_tiles(op_packing(op)))
        return false;
    return fold_to_constant(results, attr_splat(op_result_type(op), scalar));
}

/* ---- One undoes the other ---- */

static bool same_layout(Packing a, Packing b)
{
    if (!int_lists_equal(a.outer, b.outer) || !int_lists_equal(a.tiled, b.tiled))
        return false;
    for (size_t i = 0; i < a.tiles.count; i++) {
        if (!mixed_equal(a.tiles.items[i], b.tiles.items[i]))
            return false;
    }
    return true;
}

/* The op's source, if that comes from a `def` which the op undoes. */
static const Op *undone_by(const Op *op, const OpDef *def)
{
    const Op *inner = value_producer(op_operand(op, 0), def);
    return inner && op_operand(inner, 0)->type == op_result_type(op) && !op_padding_value(op) &&
                   !op_padding_value(inner) && same_layout(op_packing(op), op_packing(inner))
               ? inner
               : NULL;
}

static bool cancel_unpack(Rewriter *rw, Op *pack)
{
    const Op *unpack = undone_by(pack, LINALG_UNPACK);
    return unpack && replace_with(rw, pack, op_operand(unpack, 0));
}

/* Whether `copy` is known to be as long as `original` in a dimension where their types agree. */
static bool has_size_of(const Value *copy, const Value *original, size_t dim)
{
    if (copy == original || copy->type->shape.items[dim] != DYNAMIC)
        return true;
    const Op *empty = value_op_if(copy, TENSOR_EMPTY);
    if (!empty)
        return false;
    const Value *size = mixed_shape(copy->type, op_operands(empty)).items[dim].value;
    const Op *measure = value_op_if(size, TENSOR_DIM);
    return measure && op_operand(measure, 0) == original &&
           value_is_int(op_operand(measure, 1), (int64_t)dim);
}

/* An unpack may drop the end of a full tile, which the types do not show if they are dynamic. */
static bool cancel_pack(Rewriter *rw, Op *unpack)
{
    const Op *pack = undone_by(unpack, LINALG_PACK);
    if (!pack)
        return false;
    Packing packing = op_packing(unpack);
    for (size_t i = 0; i < packing.tiled.count; i++) {
        if (!mixed_is(packing.tiles.items[i], 1) &&
            !has_size_of(packing.plain, op_operand(pack, 0), (size_t)packing.tiled.items[i]))
            return false;
    }
    return replace_with(rw, unpack, op_operand(pack, 0));
}

/* ---- Simpler operands ---- */

static bool drop_unused_padding(Rewriter *rw, Op *pack)
{
    if (!op_padding_value(pack) || !packing_has_full_tiles(op_packing(pack)))
        return false;
    rewriter_splice_operands(rw, pack, "padding_value", NO_VALUES);
    return true;
}

/* An unpack overwrites all of its destination. */
static bool skip_overwritten_dest(Rewriter *rw, Op *unpack)
{
    const Value *dest = op_operand(unpack, 1);
    const Use *init = value_producer(dest, NULL) ? tied_init(dest) : NULL;
    if (!init)
        return false;
    rewriter_set_operand(rw, unpack, 1, init->value);
    return true;
}

/* Whether the two types are static, and unpacking into `plain` would need every tile. */
static bool needs_every_tile(Packing packing, const Type *plain)
{
    const Type *packed = packing.packed->type;
    return count_dynamic(plain->shape) == 0 && count_dynamic(packed->shape) == 0 &&
           plain->shape.count == packing.outer.count &&
           int_lists_equal(packed_shape(packing, plain->shape), packed->shape);
}

static bool unpack_into_slice(Rewriter *rw, Op *unpack)
{
    Value *result = op_result(unpack, 0);
    Op *extract = value_has_one_use(result) ? result->first_use->op : NULL;
    if (!op_is(extract, TENSOR_EXTRACT_SLICE))
        return false;
    const Type *type = op_result_type(extract);
    Slice slice = op_slice(extract);
    if (!mixed_list_is_all(slice.offsets, 0) || !mixed_list_is_all(slice.strides, 1) ||
        !needs_every_tile(op_packing(unpack), type))
        return false;
    slice = slice_at_origin(rw->context, mixed_shape(type, NO_VALUES));
    rewriter_set_operand(rw, unpack, 1,
                         build_extract_slice(rw, type, op_operand(unpack, 1), slice));
    rewriter_set_type(rw, result, type);
    return replace_with(rw, extract, result);
}

/* ---- Static sizes ---- */

/* A dimension that is not tiled has one size on both sides. */
static bool share_static_sizes(Rewriter *rw, Op *op)
{
    if (count_dynamic(op_operand(op, 0)->type->shape) + count_dynamic(op_result_type(op)->shape) ==
        0)
        return false;
    Packing packing = op_packing(op);
    IntList plain = packing.plain->type->shape, packed = packing.packed->type->shape;
    int64_t *plain_sizes = xcalloc(plain.count + packed.count, sizeof *plain_sizes);
    int64_t *packed_sizes = plain_sizes + plain.count;
    for (size_t i = 0; i < packed.count; i++)
        packed_sizes[i] = packed.items[i];
    for (size_t i = 0; i < plain.count; i++) {
        int64_t dim = packing.outer.items[i];
        plain_sizes[dim] = plain.items[dim];
        if (!int_list_holds(packing.tiled, dim)) /* DYNAMIC is less than any size. */
            plain_sizes[dim] = packed_sizes[i] = MAX(plain.items[dim], packed.items[i]);
    }
    plain.items = plain_sizes;
    packed.items = packed_sizes;
    bool is_pack = op_is(op, LINALG_PACK);
    bool changed = linalg_cast_operand(rw, op, 0, is_pack ? plain : packed);
    changed |= linalg_cast_operand(rw, op, 1, is_pack ? packed : plain);
    free(plain_sizes);
    return changed;
}

/* Takes the tiles from the packed type where it has them. Fails if the op would not be valid. */
static bool refine_tiles(const Op *op, Packing *packing)
{
    const Type *packed = packing->packed->type;
    Mixed *tiles = ARENA_ARRAY(context_arena(op_context(op)), Mixed, packing->tiles.count);
    for (size_t i = 0; i < packing->tiles.count; i++) {
        int64_t size = packed->shape.items[packing->outer.count + i];
        tiles[i] = size != DYNAMIC && packing->tiles.items[i].value ? mixed_int(size)
                                                                    : packing->tiles.items[i];
        if (size == 0)
            return false;
    }
    packing->tiles.items = tiles;
    IntList expected = packed_shape(*packing, packing->plain->type->shape);
    return shapes_are_compatible(type_with_shape(packed, expected), packed) &&
           (op_is(op, LINALG_UNPACK) || op_padding_value(op) || !packing_needs_padding(*packing));
}

static bool absorb_casts(Rewriter *rw, Op *op)
{
    bool changed = false;
    for (size_t i = 0; i < 2; i++) {
        Value *precise = tensor_precise_source(op_operand(op, i));
        if (!precise)
            continue;
        Packing packing = op_packing(op);
        *(op_is(op, LINALG_PACK) == (i == 0) ? &packing.plain : &packing.packed) = precise;
        if (!refine_tiles(op, &packing))
            continue;
        op_set_mixed_list(rw, op, "static_inner_tiles", "inner_tiles", packing.tiles);
        linalg_set_tensor_operand(rw, op, i, precise);
        changed = true;
    }
    return changed;
}

const Pattern linalg_packing_patterns[] = {
    {LINALG_PACK, "absorb-casts", absorb_casts},
    {LINALG_PACK, "cancel-unpack", cancel_unpack},
    {LINALG_PACK, "drop-unused-padding", drop_unused_padding},
    {LINALG_PACK, "share-static-sizes", share_static_sizes},
    {LINALG_UNPACK, "absorb-casts", absorb_casts},
    {LINALG_UNPACK, "cancel-pack", cancel_pack},
    {LINALG_UNPACK, "skip-overwritten-dest", skip_overwritten_dest},
    {LINALG_UNPACK, "unpack-into-slice", unpack_into_slice},
    {LINALG_UNPACK, "share-static-sizes", share_static_sizes},
    {0},
};
