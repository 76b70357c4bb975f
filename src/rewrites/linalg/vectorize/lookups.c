/* A tensor.extract in a vectorized body: one element for all lanes, a row, or a gather. */
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "ir/fold.h"
#include "rewrites/linalg/vectorize/space.h"

/* How a subscript changes from one lane of a row to the next. */
typedef enum Stride {
    STRIDE_ZERO,
    STRIDE_ONE,
    STRIDE_OTHER,
} Stride;

/* `known` holds the answers so far, as a body may use a value many times. */
static Stride stride_of(const LaneSpace *space, const Value *value, Map *known)
{
    const Op *op = value_op(value);
    if (!value_is_inside(value, space->op))
        return STRIDE_ZERO;
    if (!op)
        return STRIDE_OTHER;
    if (op_is(op, LINALG_INDEX)) {
        size_t loop = (size_t)op_int_attr(op, "dim");
        return space->ranges.items[loop] == 1   ? STRIDE_ZERO
               : loop == space->shape.count - 1 ? STRIDE_ONE
                                                : STRIDE_OTHER;
    }
    if (!map_has(known, value)) {
        int64_t sum = 0;
        for (size_t i = 0; i < op->operand_count; i++)
            sum += stride_of(space, op_operand(op, i), known);
        bool is_known = sum == STRIDE_ZERO || (sum == STRIDE_ONE && op_is(op, ARITH_ADDI));
        map_put_int(known, value, is_known ? sum : STRIDE_OTHER);
    }
    return (Stride)map_get_int(known, value);
}

/* The same for the element that is looked up. */
static Stride lookup_stride(const LaneSpace *space, const Op *extract)
{
    const Type *table = op_operand(extract, 0)->type, *vector = space_vector(space, table->element);
    size_t rank = table->shape.count, long_dimensions = 0;
    if (rank == 0)
        return STRIDE_ZERO;
    for (size_t i = 0; i < vector_rank(vector); i++)
        long_dimensions += !dimension_is_unit(vector, i);
    if (long_dimensions != 1)
        return STRIDE_OTHER;
    Map known = {0};
    Stride stride = stride_of(space, op_operand(extract, rank), &known);
    for (size_t i = 0; i + 1 < rank; i++)
        if (table->shape.items[i] != 1 &&
            stride_of(space, op_operand(extract, i + 1), &known) != STRIDE_ZERO)
            stride = STRIDE_OTHER;
    map_free(&known);
    return stride == STRIDE_ONE && dimension_is_unit(vector, vector_rank(vector) - 1) ? STRIDE_OTHER
                                                                                      : stride;
}

static Value *build_gather(LaneSpace *space, const Op *extract)
{
    Rewriter *rw = space->rw;
    Value *table = op_operand(extract, 0);
    const Type *type = space_vector(space, table->type->element);
    Value *all = build_int(rw, mask_type_of(type), 1), *zeros = build_zero(rw, type);
    Values origin = build_origin(rw, table->type->shape.count);
    Value *distances = build_all_lanes(space, op_operand(extract, 1));
    for (size_t i = 1; i < origin.count; i++) {
        Value *size = build_spread(rw, build_shaped_dim(rw, table, i), type);
        Value *rows = build_binary(rw, ARITH_MULI, distances, size);
        Value *subscript = build_all_lanes(space, op_operand(extract, i + 1));
        distances = build_binary(rw, ARITH_ADDI, subscript, rows);
    }
    Dims loops = all_loops(space);
    Value *mask = build_lane_mask(space, &loops);
    Op *gather = build_indexed_access(rw, VECTOR_GATHER, table, origin, distances, all, zeros);
    return masked_by(rw, mask, op_result(gather, 0));
}

static Value *build_first_lane(Rewriter *rw, Value *lanes)
{
    const Type *type = lanes->type;
    if (type->kind != TYPE_VECTOR)
        return lanes;
    Dims row = {1, type->flags != 0, {lane_count(type)}};
    return build_extract_at(rw, build_shape_cast(rw, vector_of(&row, type->element), lanes),
                            INTS(0));
}

static bool has_safe_subscripts(const Op *extract)
{
    IntList shape = op_operand(extract, 0)->type->shape;
    for (size_t i = 0; i < shape.count; i++) {
        int64_t subscript;
        if (!value_constant_int(op_operand(extract, i + 1), &subscript) || subscript < 0 ||
            subscript >= shape.items[i])
            return false;
    }
    return true;
}

/* No mask covers the first `count` loops, along which a read is broadcast. If one of them has no
 * iterations, the subscripts may be anything, so the read must not happen. */
static Value *skip_if_empty(const LaneSpace *space, Value *lanes, size_t count)
{
    Rewriter inner = *space->rw;
    for (size_t loop = 0; loop < count; loop++) {
        if (space->ranges.items[loop] != DYNAMIC || space->fills_vectors)
            continue;
        Op *read = value_op(lanes);
        rewriter_before(&inner, read);
        Value *zero = build_index(&inner, 0);
        build_if_around(&inner, read, build_cmpi(&inner, CMPI_SGT, space->bounds[loop], zero));
        Value *nothing = build_poison(&inner, lanes->type);
        build_yield(&inner, VALUES(nothing));
        lanes = op_result(op_parent(read), 0);
    }
    return lanes;
}

/* The vector's last `spanned` dimensions lie along the table's, and the others are broadcast. */
static Value *build_table_read(LaneSpace *space, const Op *extract, size_t spanned)
{
    Rewriter *rw = space->rw;
    Value *table = op_operand(extract, 0);
    size_t rank = table->type->shape.count, count = space->shape.count;
    ValueVec indices = {0};
    for (size_t i = 1; i <= rank; i++)
        vec_push(&indices,
                 build_first_lane(rw, mapped_value(&space->lanes, op_operand(extract, i))));
    const AffineExpr *results[MAX_VECTOR_RANK];
    Dims loops = {0};
    for (size_t i = 0; i < count; i++) {
        bool is_spanned = i + spanned >= count;
        results[i] = is_spanned ? affine_dim(rw->context, rank + i - count)
                                : affine_constant(rw->context, 0);
        if (is_spanned)
            dims_push(&loops, (int64_t)i);
    }
    Transfer read = {
        table,
        VALUES_IN(indices),
        space_vector(space, table->type->element),
        .padding = build_poison(rw, table->type->element),
        .map = attr_affine_map(rw->context, (AffineMap){(uint32_t)rank, 0, {results, count}}),
        .in_bounds = UINT64_MAX};
    Value *lanes = build_transfer_under(rw, read, build_lane_mask(space, &loops));
    vec_free(&indices);
    return has_safe_subscripts(extract) ? lanes : skip_if_empty(space, lanes, count - spanned);
}

Value *vectorize_lookup(LaneSpace *space, const Op *extract)
{
    if (space->shape.count == 0)
        return op_result(rewriter_clone(space->rw, extract, &space->lanes), 0);
    Stride stride = lookup_stride(space, extract);
    if (stride == STRIDE_OTHER)
        return build_gather(space, extract);
    size_t shared_rank = MIN(space->shape.count, (size_t)extract->operand_count - 1);
    return build_table_read(space, extract, stride == STRIDE_ONE ? shared_rank : 0);
}
