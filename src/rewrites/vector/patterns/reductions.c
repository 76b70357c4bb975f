/* Lowers reductions of several dimensions, by way of two dimensions, and scans. Each result
 * combines its lanes in row-major order, before and after. */
#include "rewrites/vector/patterns/building.h"

typedef struct MultiReduction {
    Value *source, *acc, *mask; /* The last may be NULL. */
    uint64_t reduced;
} MultiReduction;

static MultiReduction parts_of(const Op *op)
{
    return (MultiReduction){op_operand(op, 0), op_operand(op, 1), enclosing_mask(op),
                            reduced_dimensions(op)};
}

static Value *build_like_reduction(Rewriter *rw, const Op *op, MultiReduction parts)
{
    return masked_by(
        rw, parts.mask,
        build_multi_reduction(rw, op_combining_kind(op), parts.source, parts.acc, parts.reduced));
}

/* Moves the reduced dimensions to the end that the strategy wants. */
static bool group_dimensions(Rewriter *rw, Op *op, const VectorOptions *options)
{
    MultiReduction parts = parts_of(op);
    bool reduces_last = options->strategy == REDUCE_ALONG_ROWS;
    Dims order = {0};
    uint64_t reduced = 0;
    for (int is_last = 0; is_last <= 1; is_last++)
        for (size_t i = 0; i < vector_rank(source_type(op)); i++) {
            if ((has_bit(parts.reduced, i) == reduces_last) != is_last)
                continue;
            reduced |= (uint64_t)has_bit(parts.reduced, i) << order.count;
            dims_push(&order, (int64_t)i);
        }
    if (reduced == parts.reduced)
        return false;
    Op *root = rewriter_before_maskable(rw, op);
    parts.mask = build_reordered(rw, parts.mask, &order);
    parts.source = build_reordered(rw, parts.source, &order);
    parts.reduced = reduced;
    return replace_with(rw, root, build_like_reduction(rw, op, parts));
}

/* Merges neighbouring dimensions of which both are reduced, or neither. */
static bool merge_dimensions(Rewriter *rw, Op *op, const VectorOptions *options)
{
    (void)options;
    MultiReduction parts = parts_of(op);
    const Type *source = source_type(op);
    Dims shape = {0};
    uint64_t reduced = 0;
    for (size_t i = 0; i < vector_rank(source); i++) {
        if (i == 0 || has_bit(parts.reduced, i) != has_bit(parts.reduced, i - 1))
            dims_push(&shape, 1);
        vec_last(&shape) = dynamic_product(vec_last(&shape), source->shape.items[i]);
        shape.scalable |= (uint64_t)dimension_is_scalable(source, i) << (shape.count - 1);
        reduced |= (uint64_t)has_bit(parts.reduced, i) << (shape.count - 1);
    }
    if (shape.count == vector_rank(source) || scalable_count(source) > 1 ||
        lane_count(source) == INT64_MAX)
        return false;
    Op *root = rewriter_before_maskable(rw, op);
    const Type *merged = vector_of(&shape, source->element);
    Dims kept = shape_without(merged, reduced);
    parts.mask = build_reshaped(rw, parts.mask, merged);
    parts.source = build_reshaped(rw, parts.source, merged);
    parts.reduced = reduced;
    if (kept.count == 0)
        return replace_with(rw, root, build_like_reduction(rw, op, parts));
    parts.acc = build_reshaped(rw, parts.acc, vector_of(&kept, source->element));
    return replace_with(
        rw, root, build_reshaped(rw, build_like_reduction(rw, op, parts), op_result_type(op)));
}

/* `mask` may be NULL. */
static Value *accumulate(Rewriter *rw, const Op *op, Value *lanes, Value *totals, Value *mask)
{
    Value *combined = build_combination(rw, op_combining_kind(op), lanes, totals, 0);
    return mask ? build_select(rw, mask, combined, totals) : combined;
}

static bool reduce_nothing(Rewriter *rw, Op *op, const VectorOptions *options)
{
    (void)options;
    MultiReduction parts = parts_of(op);
    if (parts.reduced != 0 || !arith_can_combine(op))
        return false;
    Op *root = rewriter_before_maskable(rw, op);
    return replace_with(rw, root, accumulate(rw, op, parts.source, parts.acc, parts.mask));
}

static bool reduce_as_one_row(Rewriter *rw, Op *op, const VectorOptions *options)
{
    (void)options;
    MultiReduction parts = parts_of(op);
    if (vector_rank(source_type(op)) != 1 || parts.reduced == 0)
        return false;
    Op *root = rewriter_before_maskable(rw, op);
    Dims one = dims_filled(1, 1), shape = one;
    shape_append(&shape, source_type(op), 0);
    parts.source = build_reshaped(rw, parts.source, vector_of(&shape, parts.acc->type));
    parts.acc = build_repeated(rw, parts.acc, one);
    parts.mask = parts.mask ? build_repeated(rw, parts.mask, one) : NULL;
    parts.reduced <<= 1;
    return replace_with(rw, root, build_part(rw, build_like_reduction(rw, op, parts), 0));
}

static bool reduce_rows(Rewriter *rw, Op *op, const VectorOptions *options)
{
    MultiReduction parts = parts_of(op);
    CombiningKind kind = op_combining_kind(op);
    const Type *source = source_type(op);
    bool is_along = options->strategy == REDUCE_ALONG_ROWS;
    if (vector_rank(source) != 2 || parts.reduced != (is_along ? 2 : 1) || !arith_can_combine(op) ||
        !may_unroll(options, op, source))
        return false;
    Op *root = rewriter_before_maskable(rw, op);
    Value *result = is_along ? build_zero(rw, parts.acc->type) : parts.acc;
    for (int64_t i = 0; i < source->shape.items[0]; i++) {
        Value *row = build_part(rw, parts.source, i);
        Value *start = is_along ? build_part(rw, parts.acc, i) : result;
        Value *mask = build_part(rw, parts.mask, i);
        if (is_along) {
            Value *total = masked_by(rw, mask, build_reduction(rw, kind, row, start, 0));
            result = build_insert_at(rw, total, result, INTS(i));
        } else {
            result = accumulate(rw, op, row, start, mask);
        }
    }
    return replace_with(rw, root, result);
}

const VectorRule multi_reduction_rules[] = {
    {VECTOR_MULTI_REDUCTION, "reduce-nothing", reduce_nothing},
    {VECTOR_MULTI_REDUCTION, "group-dimensions", group_dimensions},
    {VECTOR_MULTI_REDUCTION, "merge-dimensions", merge_dimensions},
    {VECTOR_MULTI_REDUCTION, "reduce-as-one-row", reduce_as_one_row},
    {VECTOR_MULTI_REDUCTION, "reduce-rows", reduce_rows},
    {0},
};

/* ---- Scans ---- */

static bool lower_scan(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Type *type = op_result_type(op);
    CombiningKind kind = op_combining_kind(op);
    size_t along = (size_t)op_int_attr(op, "reduction_dim");
    if (!arith_can_combine(op) || dimension_is_scalable(type, along) ||
        !may_build_parts(options, op, type->shape.items[along]))
        return false;
    bool is_inclusive = attr_is_true(op_attr(op, "inclusive")), is_row = vector_rank(type) == 1;
    const Type *layer = vector_with_size(type, along, 1);
    Value *initial = op_operand(op, 1), *result = build_zero(rw, type);
    Value *total = NULL, *previous = NULL;
    Dims at = dims_filled(vector_rank(type), 0);
    for (; at.items[along] < type->shape.items[along]; at.items[along]++) {
        Value *lanes =
            build_extract_strided(rw, op_operand(op, 0), LIST_OF(IntList, at), layer->shape);
        if (total)
            total = build_combination(rw, kind, total, is_inclusive ? lanes : previous, 0);
        else if (is_inclusive)
            total = lanes;
        else
            total = (is_row ? build_broadcast : build_shape_cast)(rw, layer, initial);
        result = build_insert_strided(rw, total, result, LIST_OF(IntList, at));
        previous = lanes;
    }
    Value *last = is_row ? build_broadcast(rw, initial->type, build_part(rw, total, 0))
                         : build_shape_cast(rw, initial->type, total);
    rewriter_replace_op(rw, op, VALUES(result, last));
    return true;
}

const VectorRule scan_rules[] = {
    {VECTOR_SCAN, "lower-scan", lower_scan},
    {0},
};
