/* Canonicalization of reductions and contractions. */
#include "dialect/vector/folding.h"

bool arith_can_combine(const Op *op)
{
    return source_type(op)->element->signedness == SIGNLESS &&
           combining_op(op_combining_kind(op), source_type(op));
}

/* The lanes of a vector in `type`, which lacks only unit dimensions and may be a scalar. */
static Value *without_unit_dimensions(Rewriter *rw, Value *vector, const Type *type)
{
    Dims origin = dims_filled(vector_rank(vector->type), 0);
    return type->kind == TYPE_VECTOR ? build_shape_cast(rw, type, vector)
                                     : build_extract_at(rw, vector, LIST_OF(IntList, origin));
}

/* The bounds of a vector.create_mask; none for any other mask, or for NULL. */
static MixedList mask_bounds(const Value *mask)
{
    const Op *op = mask ? value_op_if(mask, VECTOR_CREATE_MASK) : NULL;
    return op ? mixed_list_of(op_operands(op)) : (MixedList){0};
}

static bool is_masked_alike(MixedList bounds, uint64_t reduced, MixedList kept)
{
    size_t next = 0;
    for (size_t i = 0; i < bounds.count; i++) {
        bool is_reduced = has_bit(reduced, i);
        if (is_reduced ? !mixed_is(bounds.items[i], 1)
                       : next == kept.count || !mixed_equal(bounds.items[i], kept.items[next]))
            return false;
        next += !is_reduced;
    }
    return bounds.count != 0;
}

/* Whether the result of a masked reduction is only written, under a mask that drops each lane
 * which had nothing to combine. */
static bool idle_lanes_are_dropped(const Op *masking, uint64_t reduced)
{
    FOR_EACH_USE (use, op_result(masking, 0)) {
        if (!op_is(use->op, VECTOR_TRANSFER_WRITE))
            return false;
        Transfer write = op_transfer(use->op);
        if (!transfer_is_minor_identity(&write) ||
            !is_masked_alike(mask_bounds(op_operand(masking, 0)), reduced,
                             mask_bounds(write.mask ? write.mask : enclosing_mask(use->op))))
            return false;
    }
    return true;
}

/* A reduction in which each result has one lane to combine is a single arith op. */
static bool combine_single_lanes(Rewriter *rw, Op *op)
{
    bool is_multi = op_is(op, VECTOR_MULTI_REDUCTION);
    uint64_t reduced = is_multi ? reduced_dimensions(op) : 1;
    for (size_t i = 0; i < vector_rank(source_type(op)); i++)
        if (has_bit(reduced, i) && !dimension_is_unit(source_type(op), i))
            return false;
    Value *start = op_named_operand(op, "acc"), *mask = enclosing_mask(op);
    if (!arith_can_combine(op) || (mask && !start))
        return false;

    const Type *type = op_result_type(op);
    Op *root = mask ? masking_op(op) : op;
    rewriter_before(rw, root);
    if (mask)
        mask = without_unit_dimensions(rw, mask, mask_type_of(type));
    Value *result = without_unit_dimensions(rw, op_operand(op, 0), type);
    /* MLIR fills the masked-off lanes from the source, which is right only if nothing sees them. */
    Value *idle = mask && is_multi && idle_lanes_are_dropped(root, reduced) ? result : start;
    if (start)
        result = build_combination(rw, op_combining_kind(op), is_multi ? start : result,
                                   is_multi ? result : start, op_fastmath(op));
    return replace_with(rw, root, mask ? build_select(rw, mask, result, idle) : result);
}

/* Whether the addition may be done before the additions that make its operand. */
static bool may_regroup(const Op *sum)
{
    return op_is(sum, ARITH_ADDI) ||
           (op_is(sum, ARITH_ADDF) && (op_fastmath(sum) & FASTMATH_REASSOC));
}

/* contract(a, b, 0) + c is contract(a, b, c). */
static bool accumulate_into_addend(Rewriter *rw, Op *op)
{
    const Attr *start = value_constant(op_operand(op, CONTRACTION_ACC));
    if (op_combining_kind(op) != COMBINE_ADD ||
        !(constant_is_int(start, 0) || constant_is_float(start, 0.0)))
        return false;
    FOR_EACH_USE (use, op_result(op, 0)) {
        Op *sum = use->op;
        if (!may_regroup(sum))
            continue;
        rewriter_before(rw, sum);
        Op *merged = rewriter_clone(rw, op, NULL);
        rewriter_set_operand(rw, merged, CONTRACTION_ACC, op_operand(sum, 1 - use_index(use)));
        return replace_with(rw, sum, op_result(merged, 0));
    }
    return false;
}

const Pattern vector_arithmetic_patterns[] = {
    {VECTOR_REDUCTION, "combine-single-lanes", combine_single_lanes},
    {VECTOR_MULTI_REDUCTION, "combine-single-lanes", combine_single_lanes},
    {VECTOR_CONTRACT, "accumulate-into-addend", accumulate_into_addend},
    {0},
};
