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

static Value *build_steps(Rewriter *rw, const Type *type)
{
    AttrVec lanes = {0};
    for (int64_t i = 0; i < lane_count(type); i++)
        vec_push(&lanes, attr_integer(type->element, i));
    const Attr *steps = attr_dense(type, LIST_OF(AttrList, lanes));
    vec_free(&lanes);
    return llvm_constant(rw, steps);
}

static LOWERING_PATTERN(convert_step)
{
    return converted_to(conversion, op,
                        build_steps(conversion->rw, converted_result_type(conversion, op)));
}

/* The bound is clamped first, so that the lanes can be compared in 32 bits. */
static LOWERING_PATTERN(convert_create_mask)
{
    Rewriter *rw = conversion->rw;
    int64_t count = lane_count(op_result_type(op));
    const Type *type = type_vector(INTS(count), type_i32(rw->context));
    Value *bound = build_binary(rw, LLVM_SMAX, values_at(operands, 0), llvm_i64(rw, 0));
    bound = build_binary(rw, LLVM_SMIN, bound, llvm_i64(rw, count));
    bound = gather_scalars(rw, type, VALUES(llvm_int_cast(rw, bound, type->element, true)));
    bound = take_lanes(rw, bound, 0, 0, count);
    return converted_to(conversion, op, llvm_icmp(rw, CMPI_SGT, bound, build_steps(rw, type)));
}

static LOWERING_PATTERN(convert_constant_mask)
{
    const Type *type = converted_result_type(conversion, op);
    AttrVec lanes = {0};
    for (int64_t i = 0; i < lane_count(type); i++)
        vec_push(&lanes, attr_bool(type->context, i < op_ints_attr(op, "mask_dim_sizes").items[0]));
    const Attr *mask = attr_dense(type, LIST_OF(AttrList, lanes));
    vec_free(&lanes);
    return converted_to(conversion, op, llvm_constant(conversion->rw, mask));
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
    const OpDef *scalar_op = combining_op(op_combining_kind(reduction), type_scalar(a->type));
    const ConversionPattern *pattern = arith_to_llvm_rules.patterns;
    while (pattern->root != scalar_op)
        pattern++;
    return build_like(conversion->rw, pattern->data, reduction, a->type, VALUES(a, b));
}

/* Machines test all lanes of a mask at once, which LLVM sees best if it is one integer. */
static Value *test_mask(Rewriter *rw, const Op *reduction, Value *mask)
{
    int64_t count = lane_count(mask->type);
    CombiningKind kind = op_combining_kind(reduction);
    if (mask->type->element->width != 1 || count > 64 ||
        (kind != COMBINE_OR && kind != COMBINE_AND))
        return NULL;
    Value *bits = build_cast(rw, LLVM_BITCAST, mask, type_integer(rw->context, (unsigned)count));
    return kind == COMBINE_OR ? llvm_icmp(rw, CMPI_NE, bits, llvm_int(rw, bits->type, 0))
                              : llvm_icmp(rw, CMPI_EQ, bits, llvm_int(rw, bits->type, -1));
}

/* Halves the vector while the order does not matter, and then goes lane by lane. */
static LOWERING_PATTERN(convert_reduction)
{
    Rewriter *rw = conversion->rw;
    Value *vector = values_at(operands, 0),
          *total = operands.count > 1 ? values_at(operands, 1) : NULL;
    Value *tested = total ? NULL : test_mask(rw, op, vector);
    if (tested)
        return converted_to(conversion, op, tested);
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

/* ---- vector.print ---- */

static void write_text(Conversion *conversion, Str text)
{
    Rewriter *rw = conversion->rw;
    if (text.length == 0)
        return;
    Value *bytes = llvm_constant_address(rw, conversion->symbols, attr_string(rw->context, text));
    llvm_call_external(rw, conversion->symbols, "__reussir_print_bytes", NO_TYPES,
                       VALUES(bytes, llvm_i64(rw, (int64_t)text.length)));
}

/* `element` is the type that the scalar, or each lane, had before it was converted. */
static void write_numbers(Conversion *conversion, Value *numbers, const Type *element)
{
    Rewriter *rw = conversion->rw;
    bool is_float = element->kind == TYPE_FLOAT;
    bool is_unsigned = element->kind == TYPE_INDEX || element->signedness == UNSIGNED;
    const Type *wide = type_with_scalar(numbers->type, is_float ? type_float(rw->context, FLOAT_F64)
                                                                : type_i64(rw->context));
    const OpDef *extend = is_unsigned || element->width == 1 ? LLVM_ZEXT : LLVM_SEXT;
    if (wide != numbers->type)
        numbers = build_cast(rw, is_float ? LLVM_FPEXT : extend, numbers, wide);
    int64_t alignment = llvm_alignment_of(type_scalar(wide));
    Value *slot = llvm_stack_slot(rw, wide, alignment);
    llvm_store(rw, numbers, slot, alignment);
    Value *format = llvm_i64(rw, is_float ? 'g' : is_unsigned ? 'u' : 'd');
    llvm_call_external(rw, conversion->symbols, "__reussir_print_lanes", NO_TYPES,
                       VALUES(format, slot, llvm_i64(rw, lane_count(wide))));
}

static LOWERING_PATTERN(convert_print)
{
    static const char *const marks[] = {[PUNCTUATION_NONE] = "",
                                        [PUNCTUATION_NEWLINE] = "\n",
                                        [PUNCTUATION_COMMA] = ", ",
                                        [PUNCTUATION_OPEN] = "( ",
                                        [PUNCTUATION_CLOSE] = " )"};
    if (op->operand_count != 0) {
        const Type *type = op_operand(op, 0)->type;
        if (type_scalar(type)->width > 64)
            return op_fail(op, "cannot be compiled: it prints numbers of up to 64 bits");
        write_text(conversion,
                   str(marks[type->kind == TYPE_VECTOR ? PUNCTUATION_OPEN : PUNCTUATION_NONE]));
        write_numbers(conversion, values_at(operands, 0), type_scalar(type));
        write_text(conversion,
                   str(marks[type->kind == TYPE_VECTOR ? PUNCTUATION_CLOSE : PUNCTUATION_NONE]));
    }
    const Attr *literal = op_attr(op, "stringLiteral");
    write_text(conversion, literal ? literal->text : str(marks[op_int_attr(op, "punctuation")]));
    rewriter_erase_op(conversion->rw, op);
    return true;
}

static const ConversionPattern patterns[] = {
    {VECTOR_LOAD, convert_load, NULL},
    {VECTOR_STORE, convert_store, NULL},
    {VECTOR_MASKEDLOAD, convert_masked_access, NULL},
    {VECTOR_MASKEDSTORE, convert_masked_access, NULL},
    {VECTOR_EXPANDLOAD, convert_masked_access, NULL},
    {VECTOR_COMPRESSSTORE, convert_masked_access, NULL},
    {VECTOR_GATHER, convert_masked_access, NULL},
    {VECTOR_SCATTER, convert_masked_access, NULL},
    {VECTOR_TYPE_CAST, convert_type_cast, NULL},
    {VECTOR_CREATE_MASK, convert_create_mask, NULL},
    {VECTOR_CONSTANT_MASK, convert_constant_mask, NULL},
    {VECTOR_BITCAST, convert_directly, LLVM_BITCAST},
    {VECTOR_PRINT, convert_print, NULL},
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
