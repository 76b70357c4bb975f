/* Spells out what a reshape does, and where an access goes. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"
#include "ir/fold.h"
#include "rewrites/memref/memref_patterns.h"

/* ---- memref.reshape ---- */

static Mixed build_product(Rewriter *rw, Mixed a, Mixed b)
{
    if (!a.value && !b.value)
        return mixed_int(dynamic_product(a.constant, b.constant));
    Value *first = build_mixed(rw, a);
    return mixed_value(build_binary(rw, ARITH_MULI, first, build_mixed(rw, b)));
}

static bool reinterpret_reshape(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    if (type->kind != TYPE_MEMREF)
        return false;
    size_t rank = type->shape.count;
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, rank);
    Mixed *strides = ARENA_ARRAY(context_arena(rw->context), Mixed, rank);
    for (size_t i = rank; i-- > 0;) {
        strides[i] = i + 1 == rank ? mixed_int(1) : build_product(rw, strides[i + 1], sizes[i + 1]);
        sizes[i] = mixed_int(type->shape.items[i]);
        if (type->shape.items[i] != DYNAMIC)
            continue;
        Value *size = build_load(rw, op_operand(op, 1), VALUES(build_index(rw, (int64_t)i)));
        sizes[i] = mixed_value(build_int_cast(rw, size, type_index(rw->context), true));
    }
    Slice layout = {mixed_list_filled(rw->context, 1, 0), {sizes, rank}, {strides, rank}};
    return replace_with(rw, op,
                        build_slice(rw, MEMREF_REINTERPRET_CAST, type, op_operand(op, 0), layout));
}

const Pattern reshape_expansion_patterns[] = {
    {MEMREF_RESHAPE, "reinterpret-reshape", reinterpret_reshape},
    {0},
};

/* ---- Addresses ---- */

/* A transfer may reach any element from its first one on. */
static MixedList build_remaining_sizes(Rewriter *rw, Value *buffer, MixedList offsets)
{
    Context *context = rw->context;
    const Op *metadata = build_extract_metadata(rw, buffer);
    const AffineExpr *rest = affine_subtract(affine_symbol(context, 0), affine_symbol(context, 1));
    Mixed *sizes = ARENA_ARRAY(context_arena(context), Mixed, offsets.count);
    for (size_t i = 0; i < offsets.count; i++) {
        int64_t size = buffer->type->shape.items[i];
        Mixed whole = size == DYNAMIC ? mixed_value(op_result(metadata, 2 + i)) : mixed_int(size);
        sizes[i] = build_folded_affine(rw, AFFINE_APPLY, (AffineMap){0, 2, {&rest, 1}},
                                       MIXED(whole, offsets.items[i]));
    }
    return (MixedList){sizes, offsets.count};
}

static bool access_through_subview(Rewriter *rw, Op *op)
{
    Context *context = rw->context;
    size_t position = op_is(op, MEMREF_STORE) || op_is(op, VECTOR_TRANSFER_WRITE);
    Value *buffer = op_operand(op, position);
    if (buffer->type->kind != TYPE_MEMREF || !memref_is_strided(buffer->type) ||
        op_has_trait(op_parent(op), MASKS_BODY))
        return false;
    size_t rank = buffer->type->shape.count;
    MixedList offsets = mixed_list_of(values_slice(op_operands(op), position + 1, rank));
    MixedList ones = mixed_list_filled(context, rank, 1);
    mixed_list_fold(context, &offsets, 0);
    /* A transfer may start out of bounds, but a view may not. */
    if (mixed_list_is_all(offsets, 0) ||
        !slice_may_fit((Slice){offsets, ones, ones}, buffer->type->shape))
        return false;
    bool is_scalar = op->info->dialect == &memref_dialect;
    Slice slice = {offsets, is_scalar ? ones : build_remaining_sizes(rw, buffer, offsets), ones};
    rewriter_set_operand(
        rw, op, position,
        build_slice(rw, MEMREF_SUBVIEW, subview_type(buffer->type, slice), buffer, slice));
    Value *zero = build_index(rw, 0);
    for (size_t i = 0; i < rank; i++)
        rewriter_set_operand(rw, op, position + 1 + i, zero);
    return true;
}

const Pattern address_patterns[] = {
    {MEMREF_LOAD, "access-through-subview", access_through_subview},
    {MEMREF_STORE, "access-through-subview", access_through_subview},
    {VECTOR_TRANSFER_READ, "access-through-subview", access_through_subview},
    {VECTOR_TRANSFER_WRITE, "access-through-subview", access_through_subview},
    {0},
};
