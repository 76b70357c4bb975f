/* Lowers the ops that make masks, and the ops that apply them to accesses. */
#include "dialect/tensor/tensor.h"
#include "rewrites/vector/patterns/building.h"
#include "rewrites/vector/transfers.h"

/* ---- One dimension at a time ---- */

static bool unroll_created_mask(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Type *type = op_result_type(op), *part = vector_part_type(type, 1);
    if (vector_rank(type) < 2 || !may_unroll(options, op, type))
        return false;
    Value *set = build_value(rw, VECTOR_CREATE_MASK, part, values_drop(op_operands(op), 1));
    Value *clear = build_zero(rw, part), *result = build_zero(rw, type);
    for (int64_t i = 0; i < type->shape.items[0]; i++) {
        Value *is_set = build_cmpi(rw, CMPI_SLT, build_index(rw, i), op_operand(op, 0));
        result = build_insert_at(rw, build_select(rw, is_set, set, clear), result, INTS(i));
    }
    return replace_with(rw, op, result);
}

/* A constant row whose lane i is `i < limit` if it is a mask, and otherwise i. */
static Value *build_lane_numbers(Rewriter *rw, const Type *row, int64_t limit)
{
    AttrVec lanes = {0};
    for (int64_t i = 0; i < lane_count(row); i++)
        vec_push(&lanes, attr_integer(row->element, type_is_bool(row->element) ? i < limit : i));
    Value *numbers = build_constant(rw, attr_dense(row, LIST_OF(AttrList, lanes)));
    vec_free(&lanes);
    return numbers;
}

/* The op's fold takes care of a mask whose lanes are all alike. */
static bool unroll_constant_mask(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Type *type = op_result_type(op);
    IntList sizes = op_ints_attr(op, "mask_dim_sizes");
    if (vector_rank(type) == 0 || !may_unroll(options, op, type))
        return false;
    if (vector_rank(type) == 1)
        return replace_with(rw, op, build_lane_numbers(rw, type, sizes.items[0]));
    Value *set = build_constant_mask(rw, vector_part_type(type, 1),
                                     (IntList){sizes.items + 1, sizes.count - 1});
    Value *result = build_zero(rw, type);
    for (int64_t i = 0; i < sizes.items[0]; i++)
        result = build_insert_at(rw, set, result, INTS(i));
    return replace_with(rw, op, result);
}

const VectorRule mask_creation_rules[] = {
    {VECTOR_CREATE_MASK, "unroll-created-mask", unroll_created_mask},
    {VECTOR_CONSTANT_MASK, "unroll-constant-mask", unroll_constant_mask},
    {0},
};

/* ---- Rows, as comparisons ---- */

static bool compare_lane_numbers(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Type *type = type_with_scalar(op_result_type(op), type_i64(rw->context));
    if (vector_rank(type) > 1 || type->flags != 0 ||
        !may_build_parts(options, op, lane_count(type)))
        return false;
    Value *numbers = build_lane_numbers(rw, type, 0);
    Value *limit = folded(rw, build_int_cast(rw, op_operand(op, 0), type->element, true));
    return replace_with(rw, op,
                        build_cmpi(rw, CMPI_SLT, numbers, build_broadcast(rw, type, limit)));
}

static bool mask_lanes_outside(Rewriter *rw, Op *op, const VectorOptions *options)
{
    (void)options;
    Transfer transfer = op_transfer(op);
    if (masking_op(op) || vector_rank(transfer.vector) != 1 || transfer_is_in_bounds(&transfer) ||
        transfer_base_dimension(&transfer, 0) < 0)
        return false;
    size_t along = (size_t)transfer_base_dimension(&transfer, 0);
    Value *size = build_shaped_dim(rw, transfer.base, along);
    Value *room = build_binary(rw, ARITH_SUBI, size, values_at(transfer.indices, along));
    Value *inside =
        build_value(rw, VECTOR_CREATE_MASK, mask_type_of(transfer.vector), VALUES(room));
    transfer.mask = build_conjunction(rw, inside, transfer.mask);
    transfer.in_bounds = 1;
    return replace_with_transfer(rw, op, transfer);
}

static bool broadcast_condition(Rewriter *rw, Op *op, const VectorOptions *options)
{
    (void)options;
    Value *condition = op_operand(op, 0);
    return type_is_bool(condition->type) &&
           op_result_type(op) == type_vector(INTS(1), condition->type) &&
           value_constant(op_operand(op, 1)) && mask_is_all(op_operand(op, 1), true) &&
           value_constant(op_operand(op, 2)) && mask_is_all(op_operand(op, 2), false) &&
           replace_with_broadcast(rw, op, condition);
}

const VectorRule mask_comparison_rules[] = {
    {VECTOR_CREATE_MASK, "compare-lane-numbers", compare_lane_numbers},
    {VECTOR_TRANSFER_READ, "mask-lanes-outside", mask_lanes_outside},
    {VECTOR_TRANSFER_WRITE, "mask-lanes-outside", mask_lanes_outside},
    {ARITH_SELECT, "broadcast-condition", broadcast_condition},
    {0},
};

/* ---- vector.mask ---- */

/* The gather keeps its own mask and its own value for the other lanes, both of which MLIR drops. */
static bool unwrap_gather(Rewriter *rw, Op *wrapper, Op *gather)
{
    Value *mask = build_conjunction(rw, op_operand(wrapper, 0), op_named_operand(gather, "mask"));
    Op *unwrapped = rewriter_clone(rw, gather, NULL);
    rewriter_splice_operands(rw, unwrapped, "mask", VALUES(mask));
    return replace_with(rw, wrapper, op_result(unwrapped, 0));
}

static bool unwrap_access(Rewriter *rw, Op *wrapper)
{
    Op *access = masked_op(wrapper);
    if (op_is(access, VECTOR_GATHER))
        return unwrap_gather(rw, wrapper, access);
    return op_is_transfer(access) && !op_named_operand(wrapper, "passthru") &&
           unwrap_masked_transfer(rw, access);
}

const Pattern masked_transfer_patterns[] = {
    {VECTOR_MASK, "unwrap-access", unwrap_access},
    {0},
};
