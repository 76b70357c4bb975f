/* The vector dialect, for vectors of rank 1. One of rank 0 has become a vector of one lane. */
#include "dialect/vector/vector.h"
#include "lower/to_llvm/rules.h"

/* Lanes first, first + step, ... of `vector`. */
static Value *take_lanes(Rewriter *rw, Value *vector, int64_t first, int64_t step, int64_t count)
{
    IntVec mask = {0};
    for (int64_t i = 0; i < count; i++)
        vec_push(&mask, first + (i * step));
    Value *taken = llvm_shuffle(rw, vector, vector, LIST_OF(IntList, mask));
    vec_free(&mask);
    return taken;
}

static Value *gather_scalars(Rewriter *rw, const Type *type, Values scalars)
{
    Value *vector = llvm_poison(rw, type);
    for (uint32_t i = 0; i < scalars.count; i++)
        vector = llvm_insert_lane(rw, vector, values_at(scalars, i), llvm_i64(rw, i));
    return vector;
}

static LOWERING_PATTERN(convert_broadcast)
{
    const Type *type = converted_result_type(conversion, op);
    Value *source = values_at(operands, 0);
    if (source->type == type)
        return converted_to(conversion, op, source);
    if (source->type->kind != TYPE_VECTOR)
        source = gather_scalars(conversion->rw, type, operands);
    return converted_to(conversion, op, take_lanes(conversion->rw, source, 0, 0, lane_count(type)));
}

static LOWERING_PATTERN(convert_step)
{
    const Type *type = converted_result_type(conversion, op);
    AttrVec lanes = {0};
    for (int64_t i = 0; i < lane_count(type); i++)
        vec_push(&lanes, attr_integer(type->element, i));
    const Attr *steps = attr_dense(type, LIST_OF(AttrList, lanes));
    vec_free(&lanes);
    return converted_to(conversion, op, llvm_constant(conversion->rw, steps));
}

static LOWERING_PATTERN(convert_from_elements)
{
    return converted_to(
        conversion, op,
        gather_scalars(conversion->rw, converted_result_type(conversion, op), operands));
}

static Value *selected_lane(Conversion *conversion, const Op *op)
{
    MixedList position = vector_position(op);
    Mixed lane = position.count != 0 ? position.items[0] : mixed_int(0);
    return lane.value ? convert_value(conversion, lane.value)
                      : llvm_i64(conversion->rw, lane.constant);
}

static LOWERING_PATTERN(convert_extract)
{
    Rewriter *rw = conversion->rw;
    const Type *type = converted_result_type(conversion, op);
    Value *vector = values_at(operands, 0);
    if (type == vector->type)
        return converted_to(conversion, op, vector);
    Value *scalar = llvm_extract_lane(rw, vector, selected_lane(conversion, op));
    return converted_to(conversion, op,
                        type->kind == TYPE_VECTOR ? gather_scalars(rw, type, VALUES(scalar))
                                                  : scalar);
}

static LOWERING_PATTERN(convert_insert)
{
    Rewriter *rw = conversion->rw;
    Value *part = values_at(operands, 0), *vector = values_at(operands, 1);
    if (part->type == vector->type)
        return converted_to(conversion, op, part);
    if (part->type->kind == TYPE_VECTOR)
        part = llvm_extract_lane(rw, part, llvm_i64(rw, 0));
    return converted_to(conversion, op,
                        llvm_insert_lane(rw, vector, part, selected_lane(conversion, op)));
}

/* LLVM wants two vectors of one length, so the shorter is padded first. */
static LOWERING_PATTERN(convert_shuffle)
{
    Rewriter *rw = conversion->rw;
    Value *sides[] = {values_at(operands, 0), values_at(operands, 1)};
    int64_t first_count = lane_count(sides[0]->type);
    int64_t length = MAX(first_count, lane_count(sides[1]->type));
    IntVec mask = {0};
    for (size_t side = 0; side < COUNT_OF(sides); side++, mask.count = 0) {
        int64_t count = lane_count(sides[side]->type);
        for (int64_t i = 0; count < length && i < length; i++)
            vec_push(&mask, i < count ? i : -1);
        if (count < length)
            sides[side] = llvm_shuffle(rw, sides[side], sides[side], LIST_OF(IntList, mask));
    }
    IntList picks = op_ints_attr(op, "mask");
    for (size_t i = 0; i < picks.count; i++)
        vec_push(&mask, picks.items[i] + (picks.items[i] < first_count ? 0 : length - first_count));
    Value *shuffled = llvm_shuffle(rw, sides[0], sides[1], LIST_OF(IntList, mask));
    vec_free(&mask);
    return converted_to(conversion, op, shuffled);
}

static Value *combine(Conversion *conversion, const Op *reduction, Value *a, Value *b)
{
    const OpDef *scalar_op =
        combining_op((CombiningKind)op_int_attr(reduction, "kind"), type_scalar(a->type));
    const ConversionPattern *pattern = arith_to_llvm_rules.patterns;
    while (pattern->root != scalar_op)
        pattern++;
    return build_like(conversion->rw, pattern->data, reduction, a->type, VALUES(a, b));
}

/* Halves the vector while the order does not matter, and then goes lane by lane. */
static LOWERING_PATTERN(convert_reduction)
{
    Rewriter *rw = conversion->rw;
    Value *vector = values_at(operands, 0),
          *total = operands.count > 1 ? values_at(operands, 1) : NULL;
    const Type *element = vector->type->element;
    bool is_float = element->kind == TYPE_FLOAT;
    if (!total && is_float && op_int_attr(op, "kind") == COMBINE_ADD)
        total = llvm_float(rw, element, 0);
    bool may_reorder = !is_float || (op_fastmath(op) & FASTMATH_REASSOC);
    while (may_reorder && lane_count(vector->type) % 2 == 0) {
        int64_t half = lane_count(vector->type) / 2;
        Value *low = take_lanes(rw, vector, 0, 1, half);
        vector = combine(conversion, op, low, take_lanes(rw, vector, half, 1, half));
    }
    for (int64_t i = 0; i < lane_count(vector->type); i++) {
        Value *lane = llvm_extract_lane(rw, vector, llvm_i64(rw, i));
        total = total ? combine(conversion, op, total, lane) : lane;
    }
    return converted_to(conversion, op, total);
}

static const ConversionPattern patterns[] = {
    {VECTOR_LOAD, convert_load, NULL},
    {VECTOR_STORE, convert_store, NULL},
    {VECTOR_BROADCAST, convert_broadcast, NULL},
    {VECTOR_STEP, convert_step, NULL},
    {VECTOR_FROM_ELEMENTS, convert_from_elements, NULL},
    {VECTOR_EXTRACT, convert_extract, NULL},
    {VECTOR_INSERT, convert_insert, NULL},
    {VECTOR_SHUFFLE, convert_shuffle, NULL},
    {VECTOR_FMA, convert_directly, LLVM_FMULADD},
    {VECTOR_REDUCTION, convert_reduction, NULL},
    {0},
};

const ConversionRules vector_to_llvm_rules = RULES_TO_LLVM(patterns);
