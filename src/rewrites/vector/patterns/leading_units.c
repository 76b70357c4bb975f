/* Makes ops work on vectors without their leading dimensions of size 1. An extract drops those from
 * an operand, and a broadcast gives them back to the result; between two such ops, both fold. */
#include "rewrites/vector/patterns/building.h"

/* The last dimension always stays. */
static size_t leading_units(const Type *type)
{
    size_t count = 0;
    while (count + 1 < vector_rank(type) && dimension_is_unit(type, count))
        count++;
    return count;
}

static Value *build_trimmed(Rewriter *rw, Value *value)
{
    size_t count = leading_units(value->type);
    return count == 0 ? value : build_first_part(rw, value, count);
}

static IntList ints_from(const Dims *numbers, size_t first)
{
    return (IntList){numbers->items + first, numbers->count - first};
}

static bool trim_extracted_slice(Rewriter *rw, Op *op)
{
    size_t count = leading_units(source_type(op));
    Dims offsets = slice_numbers(op, "offsets"), sizes = slice_numbers(op, "sizes");
    if (count == 0 || count >= offsets.count)
        return false;
    return replace_with_broadcast(rw, op,
                                  build_extract_strided(rw, build_trimmed(rw, op_operand(op, 0)),
                                                        ints_from(&offsets, count),
                                                        ints_from(&sizes, count)));
}

static bool trim_inserted_slice(Rewriter *rw, Op *op)
{
    size_t count = leading_units(op_result_type(op));
    if (count == 0 && leading_units(source_type(op)) == 0)
        return false;
    Dims offsets = slice_offsets(op);
    Value *value = build_trimmed(rw, op_operand(op, 0));
    Value *vector = build_trimmed(rw, op_operand(op, 1));
    return replace_with_broadcast(
        rw, op, build_insert_strided(rw, value, vector, ints_from(&offsets, count)));
}

static bool trim_insert(Rewriter *rw, Op *op)
{
    size_t count = leading_units(op_result_type(op));
    if (count == 0 && leading_units(source_type(op)) == 0)
        return false;
    Value *value = build_trimmed(rw, op_operand(op, 0));
    Value *vector = build_trimmed(rw, op_operand(op, 1));
    MixedList old = vector_position(op);
    Mixed position[MAX_VECTOR_RANK];
    size_t depth = vector_rank(vector->type) - vector_rank(value->type);
    for (size_t i = 0; i < depth; i++)
        position[i] = count + i < old.count ? old.items[count + i] : mixed_int(0);
    return replace_with_broadcast(rw, op,
                                  build_insert(rw, value, vector, (MixedList){position, depth}));
}

static bool trim_constant_mask(Rewriter *rw, Op *op)
{
    size_t count = leading_units(op_result_type(op));
    Dims sizes = dims_of(op_ints_attr(op, "mask_dim_sizes"));
    /* If one size of a constant mask is 0, all are, so the dropped sizes do not matter. */
    return count != 0 && replace_with_broadcast(
                             rw, op,
                             build_constant_mask(rw, vector_part_type(op_result_type(op), count),
                                                 ints_from(&sizes, count)));
}

static Value *build_trimmed_mask(Rewriter *rw, Value *mask, const Type *type)
{
    size_t count = vector_rank(mask->type) - vector_rank(type);
    return vector_part_type(mask->type, count) == type ? build_first_part(rw, mask, count)
                                                       : build_shape_cast(rw, type, mask);
}

/* A dimension that may be out of bounds stays, since only the vector's dimensions are checked. */
static bool trim_transfer(Rewriter *rw, Op *op)
{
    Transfer transfer = op_transfer(op);
    size_t count = leading_units(transfer.vector);
    if (count == 0 || masking_op(op) || transfer.base->type->element != transfer.vector->element ||
        low_bits(~transfer.in_bounds, (unsigned)count) != 0)
        return false;
    Transfer trimmed = transfer_from_dimension(&transfer, count);
    if (transfer.value)
        trimmed.value = build_trimmed(rw, transfer.value);
    if (transfer.mask)
        trimmed.mask = build_trimmed_mask(
            rw, transfer.mask, transfer_mask_type(trimmed.vector, attr_map(trimmed.map)));
    return transfer.value
               ? replace_with_transfer(rw, op, trimmed)
               : replace_with_broadcast(rw, op, op_result(build_transfer(rw, trimmed), 0));
}

static bool trim_lanewise(Rewriter *rw, Op *op)
{
    size_t count = is_lanewise(op) ? leading_units(op_result_type(op)) : 0;
    if (count == 0)
        return false;
    ValueVec operands = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        vec_push(&operands, build_trimmed(rw, op_operand(op, i)));
    Value *result =
        build_lanewise(rw, op, VALUES_IN(operands), vector_part_type(op_result_type(op), count));
    vec_free(&operands);
    return replace_with_broadcast(rw, op, result);
}

/* Drops one dimension of size 1, if it is not -1. It first moves to the front, unless only others
 * of size 1 stand before it. */
static Value *build_without_unit(Rewriter *rw, Value *vector, int64_t dimension)
{
    if (!vector || dimension < 0)
        return vector;
    if ((size_t)dimension > leading_units(vector->type)) {
        Dims order = dims_filled(1, dimension);
        for (int64_t i = 0; i < (int64_t)vector_rank(vector->type); i++)
            if (i != dimension)
                dims_push(&order, i);
        vector = folded(rw, build_reordered(rw, vector, &order));
    }
    return build_part(rw, vector, 0);
}

static bool trim_contraction(Rewriter *rw, Op *op)
{
    if (leading_units(op_result_type(op)) == 0)
        return false;
    Contract contract = op_contract(op);
    int64_t iterator = contract.iterators[CONTRACTION_ACC].items[0];
    Op *root = rewriter_before_maskable(rw, op);
    for (ContractionOperand i = CONTRACTION_LHS; i <= CONTRACTION_ACC; i++)
        contract.operands[i] = build_without_unit(rw, contract.operands[i],
                                                  dims_find(&contract.iterators[i], iterator));
    contract.mask = build_without_unit(rw, contract.mask, iterator);
    contract_drop_iterator(&contract, (size_t)iterator);
    return replace_with_broadcast(rw, root, build_contract(rw, &contract));
}

const Pattern leading_unit_patterns[] = {
    {VECTOR_EXTRACT_STRIDED_SLICE, "trim-extracted-slice", trim_extracted_slice},
    {VECTOR_INSERT_STRIDED_SLICE, "trim-inserted-slice", trim_inserted_slice},
    {VECTOR_INSERT, "trim-insert", trim_insert},
    {VECTOR_CONSTANT_MASK, "trim-constant-mask", trim_constant_mask},
    {VECTOR_TRANSFER_READ, "trim-transfer", trim_transfer},
    {VECTOR_TRANSFER_WRITE, "trim-transfer", trim_transfer},
    {VECTOR_CONTRACT, "trim-contraction", trim_contraction},
    {NULL, "trim-lanewise", trim_lanewise},
    {0},
};
