/* Lowers ops that treat each part of a vector alike to one op for each part. */
#include "rewrites/vector/patterns/building.h"

static bool lower_broadcast(Rewriter *rw, Op *op, const VectorOptions *options)
{
    Value *source = op_operand(op, 0);
    const Type *type = op_result_type(op);
    size_t rank = vector_rank(source->type);
    if (source->type->kind != TYPE_VECTOR || source->type == type)
        return false;
    if (vector_rank(type) == 1)
        return replace_with_broadcast(rw, op, build_first_part(rw, source, rank));
    if (!may_unroll(options, op, type))
        return false;
    bool keeps_rank = rank == vector_rank(type);
    bool parts_differ = keeps_rank && !dimension_is_unit(source->type, 0);
    Value *result = build_poison(rw, type), *part = NULL;
    for (int64_t i = 0; i < type->shape.items[0]; i++) {
        if (!part || parts_differ)
            part = build_broadcast(rw, vector_part_type(type, 1),
                                   keeps_rank ? build_part(rw, source, i) : source);
        result = build_insert_at(rw, part, result, INTS(i));
    }
    return replace_with(rw, op, result);
}

const VectorRule broadcast_rules[] = {
    {VECTOR_BROADCAST, "lower-broadcast", lower_broadcast},
    {0},
};

/* ---- Ops whose vectors all have the same leading dimensions ---- */

/* Repeats an op of one or two results at each position of the first `depth` dimensions. */
static bool unroll_leading(Rewriter *rw, Op *op, size_t depth, const VectorOptions *options)
{
    const Type *type = op_result_type(op), *part = vector_part_type(type, depth);
    IntList shape = {type->shape.items, depth};
    if (depth == 0 || !may_build_parts(options, op, lane_count(type_vector(shape, type->element))))
        return false;
    const Type *types[2] = {part, part};
    /* Every lane is overwritten, so this only follows MLIR. */
    bool starts_clear = op_is(op, VECTOR_INTERLEAVE) || op_is(op, VECTOR_DEINTERLEAVE);
    Value *blank = (starts_clear ? build_zero : build_poison)(rw, type);
    Value *results[2] = {blank, blank};
    ValueVec operands = {0};
    Dims at = dims_filled(depth, 0);
    do {
        operands.count = 0;
        values_append(&operands, op_operands(op));
        for (size_t i = 0; i < operands.count; i++)
            if (operands.items[i]->type->kind == TYPE_VECTOR)
                operands.items[i] = build_extract_at(rw, operands.items[i], LIST_OF(IntList, at));
        const Op *copy = build_op(rw, op_def(op), .operands = VALUES_IN(operands),
                                  .results = {types, op->result_count}, .dictionary = op->attrs);
        for (size_t i = 0; i < op->result_count; i++)
            results[i] = build_insert_at(rw, op_result(copy, i), results[i], LIST_OF(IntList, at));
    } while (next_position(&at, shape));
    vec_free(&operands);
    rewriter_replace_op(rw, op, values_of(results, op->result_count));
    return true;
}

/* How many dimensions come before the last one, and before any that is scalable. */
static size_t unrollable_depth(const Type *vector)
{
    size_t depth = 0;
    while (depth + 1 < vector_rank(vector) && !dimension_is_scalable(vector, depth))
        depth++;
    return depth;
}

static bool unroll_to_rows(Rewriter *rw, Op *op, const VectorOptions *options)
{
    return unroll_leading(rw, op, unrollable_depth(op_result_type(op)), options);
}

static bool unroll_gather(Rewriter *rw, Op *op, const VectorOptions *options)
{
    return !masking_op(op) && unrollable_depth(op_result_type(op)) != 0 &&
           unroll_leading(rw, op, 1, options);
}

const VectorRule bitcast_rules[] = {
    {VECTOR_BITCAST, "unroll-to-rows", unroll_to_rows},
    {0},
};

const VectorRule interleave_rules[] = {
    {VECTOR_INTERLEAVE, "unroll-to-rows", unroll_to_rows},
    {VECTOR_DEINTERLEAVE, "unroll-to-rows", unroll_to_rows},
    {0},
};

const VectorRule gather_rules[] = {
    {VECTOR_GATHER, "unroll-gather", unroll_gather},
    {0},
};

/* ---- Single lanes ---- */

static bool interleave_by_shuffle(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Type *source = source_type(op);
    int64_t length = lane_count(source);
    if (vector_rank(source) > 1 || source->flags != 0 || !may_build_parts(options, op, length))
        return false;
    IntVec mask = {0};
    for (int64_t i = 0; i < 2 * length; i++)
        vec_push(&mask, (i / 2) + (i % 2 * length));
    replace_with(rw, op,
                 build_shuffle(rw, op_operand(op, 0), op_operand(op, 1), LIST_OF(IntList, mask)));
    vec_free(&mask);
    return true;
}

const VectorRule interleave_shuffle_rules[] = {
    {VECTOR_INTERLEAVE, "interleave-by-shuffle", interleave_by_shuffle},
    {0},
};

static bool unroll_from_elements(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Type *type = op_result_type(op), *part = vector_part_type(type, 1);
    if (vector_rank(type) < 2 || !may_unroll(options, op, type))
        return false;
    size_t length = (size_t)lane_count(part);
    Value *result = build_poison(rw, type);
    for (int64_t i = 0; i < type->shape.items[0]; i++) {
        Values elements = values_slice(op_operands(op), (size_t)i * length, length);
        result = build_insert_at(rw, build_from_elements(rw, part, elements), result, INTS(i));
    }
    return replace_with(rw, op, result);
}

const VectorRule from_elements_rules[] = {
    {VECTOR_FROM_ELEMENTS, "unroll-from-elements", unroll_from_elements},
    {0},
};

static bool unroll_to_elements(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Type *type = source_type(op);
    if (vector_rank(type) < 2 || !may_unroll(options, op, type))
        return false;
    ValueVec parts = {0}, elements = {0};
    for (int64_t i = 0; i < type->shape.items[0]; i++)
        vec_push(&parts, build_part(rw, op_operand(op, 0), i));
    for (size_t i = 0; i < parts.count; i++)
        values_append(&elements, op_results(build_to_elements(rw, parts.items[i])));
    rewriter_replace_op(rw, op, VALUES_IN(elements));
    vec_free(&parts);
    vec_free(&elements);
    return true;
}

const VectorRule to_elements_rules[] = {
    {VECTOR_TO_ELEMENTS, "unroll-to-elements", unroll_to_elements},
    {0},
};
