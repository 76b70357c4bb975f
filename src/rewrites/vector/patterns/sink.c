/* Swaps the ops that move lanes with those that compute, load or store them, so that fewer lanes
 * are worked on and the moves meet. */
#include "dialect/memref/memref.h"
#include "rewrites/vector/patterns/building.h"

/* The op that makes the first operand that is no constant, if it is a `def`. */
static const Op *first_producer(const Op *op, const OpDef *def)
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (!value_constant(op_operand(op, i)))
            return value_producer(op_operand(op, i), def);
    return NULL;
}

static bool compute_before_transpose(Rewriter *rw, Op *op)
{
    const Op *first = is_lanewise(op) ? first_producer(op, VECTOR_TRANSPOSE) : NULL;
    if (!first)
        return false;
    for (size_t i = 0; i < op->operand_count; i++) {
        const Op *transpose = value_producer(op_operand(op, i), VECTOR_TRANSPOSE);
        if (transpose ? op_attr(transpose, "permutation") != op_attr(first, "permutation")
                      : !value_constant(op_operand(op, i)))
            return false;
    }
    IntList order = op_ints_attr(first, "permutation");
    ValueVec sources = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *operand = op_operand(op, i);
        if (!value_constant(operand))
            operand = op_operand(value_op(operand), 0);
        else if (operand->type->kind == TYPE_VECTOR)
            operand = build_transpose(rw, operand, inverse_permutation(rw->context, order));
        vec_push(&sources, operand);
    }
    Value *result = build_lanewise(rw, op, VALUES_IN(sources), source_type(first));
    vec_free(&sources);
    return replace_with(rw, op, build_transpose(rw, result, order));
}

static const Attr *splat_number(const Value *value)
{
    const Attr *constant = value_constant(value);
    return is_dense(constant) ? attr_scalar(constant) : NULL;
}

static bool compute_before_broadcast(Rewriter *rw, Op *op)
{
    const Op *first = is_lanewise(op) ? first_producer(op, VECTOR_BROADCAST) : NULL;
    if (!first || op_is(op, VECTOR_FMA))
        return false;
    const Type *shape = source_type(first);
    for (size_t i = 0; i < op->operand_count; i++) {
        const Op *broadcast = value_producer(op_operand(op, i), VECTOR_BROADCAST);
        if (broadcast ? mask_type_of(source_type(broadcast)) != mask_type_of(shape)
                      : !splat_number(op_operand(op, i)))
            return false;
    }
    ValueVec sources = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
        const Attr *number = splat_number(op_operand(op, i));
        Value *source =
            number ? build_constant(rw, attr_splat(type_with_scalar(shape, number->type), number))
                   : op_operand(value_op(op_operand(op, i)), 0);
        vec_push(&sources, source);
    }
    Value *result = build_lanewise(rw, op, VALUES_IN(sources), shape);
    vec_free(&sources);
    return replace_with_broadcast(rw, op, result);
}

static bool extract_before_computing(Rewriter *rw, Op *op)
{
    Op *source = source_op_if(op, NULL);
    if (!is_lanewise(source) || op_is(source, VECTOR_FMA) || op->operand_count != 1 ||
        has_poison_position(op) || !value_has_one_use(op_result(source, 0)))
        return false;
    for (size_t i = 0; i < source->operand_count; i++)
        if (op_operand(source, i)->type != source_type(source))
            return false;
    rewriter_before(rw, source);
    ValueVec parts = {0};
    for (size_t i = 0; i < source->operand_count; i++)
        vec_push(&parts, build_extract_at(rw, op_operand(source, i), static_position(op)));
    replace_with(rw, op, build_lanewise(rw, source, VALUES_IN(parts), op_result_type(op)));
    rewriter_erase_op(rw, source);
    vec_free(&parts);
    return true;
}

const Pattern vector_sink_patterns[] = {
    {NULL, "compute-before-transpose", compute_before_transpose},
    {NULL, "compute-before-broadcast", compute_before_broadcast},
    {VECTOR_EXTRACT, "extract-before-computing", extract_before_computing},
    {0},
};

/* ---- Memory ---- */

/* A vector packs elements that are not whole bytes, and a memref does not. */
static bool holds_whole_bytes(const Value *memref)
{
    return type_is_number(memref->type->element) && memref->type->element->width % 8 == 0;
}

/* Whether the position of an extract is known where `load` stands. */
static bool position_precedes(const Op *extract, const Op *load)
{
    Dominance dominance = {0};
    bool precedes = !has_poison_position(extract);
    for (size_t i = 1; i < extract->operand_count; i++)
        precedes = precedes && value_dominates(&dominance, op_operand(extract, i), load);
    dominance_free(&dominance);
    return precedes;
}

static bool load_only_part(Rewriter *rw, Op *op)
{
    Op *load = source_op_if(op, VECTOR_LOAD);
    if (!load || !value_has_one_use(op_result(load, 0)) || source_type(op)->flags != 0)
        return false;
    Value *memref = op_operand(load, 0);
    size_t rank = vector_rank(source_type(op));
    if (!holds_whole_bytes(memref) || memref->type->shape.count < rank ||
        !position_precedes(op, load))
        return false;
    rewriter_before(rw, load);
    MixedList position = vector_position(op);
    ValueVec indices = {0};
    values_append(&indices, op_named_operands(load, "indices"));
    for (size_t i = 0; i < position.count; i++) {
        Value **index = &indices.items[indices.count - rank + i];
        if (!mixed_is(position.items[i], 0))
            *index = build_with_overflow(rw, ARITH_ADDI, *index, build_mixed(rw, position.items[i]),
                                         OVERFLOW_NSW);
    }
    const Type *type = op_result_type(op);
    replace_with(rw, op,
                 type->kind == TYPE_VECTOR ? build_vector_load(rw, type, memref, VALUES_IN(indices))
                                           : build_load(rw, memref, VALUES_IN(indices)));
    rewriter_erase_op(rw, load);
    vec_free(&indices);
    return true;
}

static bool store_before_broadcast(Rewriter *rw, Op *op)
{
    const Op *broadcast = source_op_if(op, VECTOR_BROADCAST);
    Value *memref = op_operand(op, 1);
    if (!broadcast || !value_has_one_use(op_operand(op, 0)) || source_type(op)->flags != 0 ||
        lane_count(source_type(op)) != 1 || memref->type->element->kind == TYPE_VECTOR)
        return false;
    Value *source = op_operand(broadcast, 0);
    (source->type->kind == TYPE_VECTOR ? build_vector_store : build_store)(
        rw, source, memref, op_named_operands(op, "indices"));
    rewriter_erase_op(rw, op);
    return true;
}

const Pattern vector_memory_sink_patterns[] = {
    {VECTOR_EXTRACT, "load-only-part", load_only_part},
    {VECTOR_STORE, "store-before-broadcast", store_before_broadcast},
    {0},
};
