/* The sizes of tensors: asking for them, and what each op says of its result's. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/hooks.h"
#include "ir/slice.h"

Value *build_shaped_dim(Rewriter *rw, Value *shaped, size_t dimension)
{
    Value *index = build_index(rw, (int64_t)dimension);
    const OpDef *def = type_is_memref(shaped->type) ? MEMREF_DIM : TENSOR_DIM;
    return folded(rw, build_value(rw, def, index->type, VALUES(shaped, index)));
}

Mixed build_shaped_size(Rewriter *rw, Value *shaped, size_t dimension)
{
    int64_t size = shaped->type->shape.items[dimension];
    return size == DYNAMIC ? mixed_value(build_shaped_dim(rw, shaped, dimension)) : mixed_int(size);
}

MixedList build_shaped_sizes(Rewriter *rw, Value *shaped)
{
    size_t rank = shaped->type->shape.count;
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, rank);
    for (size_t i = 0; i < rank; i++)
        sizes[i] = build_shaped_size(rw, shaped, i);
    return (MixedList){sizes, rank};
}

/* ---- The sizes of results ---- */

typedef const AffineExpr *AffineLeaf(Context *context, size_t position);

/* The sum or the product of some sizes, which the map takes as dimensions or as symbols. */
static Mixed build_combined(Rewriter *rw, AffineKind kind, AffineLeaf *leaf, MixedList terms)
{
    const AffineExpr *total = leaf(rw->context, 0);
    for (size_t i = 1; i < terms.count; i++)
        total = affine_binary(kind, total, leaf(rw->context, i));
    uint32_t dim_count = leaf == affine_dim ? (uint32_t)terms.count : 0;
    AffineMap map = {dim_count, (uint32_t)terms.count - dim_count, AFFINE_EXPRS(total)};
    return build_folded_affine(rw, AFFINE_APPLY, map, terms);
}

Mixed build_size_sum(Rewriter *rw, MixedList terms)
{
    return build_combined(rw, AFFINE_ADD, affine_dim, terms);
}

Mixed tensor_size_from_operands(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    (void)rw;
    return mixed_shape(op_result(op, result)->type, dynamic_sizes_of(op)).items[dimension];
}

Mixed tensor_slice_size(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    (void)rw, (void)result;
    return slice_part_sizes(op).items[dimension];
}

Mixed tensor_dest_size(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    (void)result;
    return build_shaped_size(rw, slice_whole(op), dimension);
}

Mixed tensor_collapsed_size(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    (void)result;
    Span group = reshape_group(op, dimension);
    Mixed *factors = ARENA_ARRAY(context_arena(rw->context), Mixed, group.count);
    for (size_t i = 0; i < group.count; i++)
        factors[i] = build_shaped_size(rw, source_of(op), group.start + i);
    return build_combined(rw, AFFINE_MUL, affine_symbol, (MixedList){factors, group.count});
}

Mixed tensor_padded_size(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    (void)result;
    Mixed size = build_shaped_size(rw, source_of(op), dimension);
    return build_size_sum(rw,
                          MIXED(size, pad_low(op).items[dimension], pad_high(op).items[dimension]));
}

bool infer_concat_shape(const Op *concat, IntList *shape, size_t *conflict)
{
    IntList first = source_of(concat)->type->shape;
    int64_t *sizes = ARENA_ARRAY(context_arena(op_context(concat)), int64_t, first.count);
    *shape = (IntList){sizes, first.count};
    for (size_t d = 0; d < first.count; d++) {
        bool is_joined = (int64_t)d == op_int_attr(concat, "dim");
        sizes[d] = first.items[d];
        *conflict = d;
        for (size_t i = 1; i < concat->operand_count; i++) {
            int64_t size = op_operand(concat, i)->type->shape.items[d];
            if (is_joined)
                sizes[d] = dynamic_sum(sizes[d], size);
            else if (sizes[d] == DYNAMIC)
                sizes[d] = size;
            else if (size != DYNAMIC && size != sizes[d])
                return false;
        }
    }
    return true;
}

Mixed tensor_concat_size(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    (void)result;
    IntList shape;
    size_t conflict;
    if (infer_concat_shape(op, &shape, &conflict) && shape.items[dimension] != DYNAMIC)
        return mixed_int(shape.items[dimension]);
    if ((int64_t)dimension != op_int_attr(op, "dim"))
        return build_shaped_size(rw, source_of(op), dimension);
    Mixed *terms = ARENA_ARRAY(context_arena(rw->context), Mixed, op->operand_count);
    for (size_t i = 0; i < op->operand_count; i++)
        terms[i] = build_shaped_size(rw, op_operand(op, i), dimension);
    return build_size_sum(rw, (MixedList){terms, op->operand_count});
}

Slice build_whole_slice(Rewriter *rw, Value *shaped)
{
    return slice_at_origin(rw->context, build_shaped_sizes(rw, shaped));
}
