#include "rewrites/vector/patterns/building.h"

bool may_build_parts(const VectorOptions *options, const Op *op, int64_t count)
{
    const Type *type = op_result_type(op);
    if (lane_count(type) > MAX_VECTOR_LANES)
        return refuse(options->editor, op, "%s has more than the %d lanes that can be taken apart",
                      type_text(type), MAX_VECTOR_LANES);
    /* A part takes a few ops: to take its operands out, to compute it and to put it in place. */
    return spend_on_copies(options->editor, op, 4 * (uint64_t)MIN(count, INT64_MAX / 2));
}

bool may_unroll(const VectorOptions *options, const Op *op, const Type *vector)
{
    return !dimension_is_scalable(vector, 0) &&
           may_build_parts(options, op, vector->shape.items[0]);
}

bool is_lanewise(const Op *op)
{
    return op && op_has_trait(op, ELEMENTWISE) && op->result_count == 1 && op->region_count == 0 &&
           op->operand_count != 0 && op_result_type(op)->kind == TYPE_VECTOR;
}

Value *build_lanewise(Rewriter *rw, const Op *op, Values operands, const Type *like)
{
    const Type *type = type_with_scalar(like, type_scalar(op_result_type(op)));
    Op *copy = build_op(rw, op_def(op), .operands = operands, .results = TYPES(type),
                        .dictionary = op->attrs);
    return op_result(copy, 0);
}

Value *build_part(Rewriter *rw, Value *vector, int64_t index)
{
    return vector ? build_extract_at(rw, vector, INTS(index)) : NULL;
}

Value *build_reshaped(Rewriter *rw, Value *vector, const Type *like)
{
    const Type *type = vector ? type_with_scalar(like, vector->type->element) : NULL;
    return !vector || type == vector->type ? vector : build_shape_cast(rw, type, vector);
}

Value *build_repeated(Rewriter *rw, Value *vector, Dims leading)
{
    for (size_t i = 0; i < vector_rank(vector->type); i++)
        shape_append(&leading, vector->type, i);
    return build_broadcast(rw, vector_of(&leading, type_scalar(vector->type)), vector);
}

Value *build_first_part(Rewriter *rw, Value *vector, size_t depth)
{
    Dims origin = dims_filled(depth, 0);
    return build_extract_at(rw, vector, LIST_OF(IntList, origin));
}

Value *build_reordered(Rewriter *rw, Value *vector, const Dims *order)
{
    IntList permutation = LIST_OF(IntList, *order);
    return !vector || is_identity_permutation(permutation)
               ? vector
               : build_transpose(rw, vector, permutation);
}

/* ---- Transfers ---- */

Transfer transfer_of_dimensions(const Transfer *transfer, const Dims *dimensions)
{
    AffineMap map = attr_map(transfer->map);
    const AffineExpr *results[MAX_VECTOR_RANK];
    Transfer part = *transfer;
    part.in_bounds = 0;
    for (size_t i = 0; i < dimensions->count; i++) {
        results[i] = map.results.items[dimensions->items[i]];
        part.in_bounds |= (uint64_t)has_bit(transfer->in_bounds, (size_t)dimensions->items[i]) << i;
    }
    map.results = (AffineExprList){results, dimensions->count};
    part.map = attr_affine_map(transfer->map->context, map);
    Dims all = *dimensions;
    for (size_t i = transfer_rank(transfer); i < vector_rank(transfer->vector); i++)
        dims_push(&all, (int64_t)i);
    part.vector = permuted_vector(transfer->vector, LIST_OF(IntList, all));
    return part;
}

Transfer transfer_from_dimension(const Transfer *transfer, size_t first)
{
    Dims kept = {0};
    for (size_t i = first; i < transfer_rank(transfer); i++)
        dims_push(&kept, (int64_t)i);
    return transfer_of_dimensions(transfer, &kept);
}

bool transfer_is_in_place(const Transfer *transfer)
{
    size_t rank = transfer_rank(transfer);
    for (size_t i = 0; i < rank; i++) {
        int64_t along = transfer_base_dimension(transfer, i);
        if (along >= 0 && (size_t)along + rank != transfer->indices.count + i)
            return false;
    }
    return rank <= transfer->indices.count;
}

bool replace_with_transfer(Rewriter *rw, Op *op, Transfer transfer)
{
    rewriter_replace_op(rw, op, op_results(build_transfer(rw, transfer)));
    return true;
}
