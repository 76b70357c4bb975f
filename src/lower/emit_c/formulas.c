/* The ops that are one C expression for each lane. In a formula:
 *
 *     $0 $1 $2   an operand: an integer unsigned, a 16-bit float widened
 *     #0 #1      an integer operand, signed
 *     $w         the bits in operand 0
 *     $c         operand 1 as a shift count, which C wants in range even where the result is unused
 *     $f         "f", unless operand 0 is a double
 *     $s         the signed type of the result
 */
#include "lower/emit_c/writer.h"

typedef struct Formula {
    const OpDef *def;
    const char *text;
    /* An operator that a compiler with vector extensions can apply to all lanes at once. */
    const char *on_vectors;
} Formula;

static const Formula formulas[] = {
    {LLVM_ADD, "$0 + $1", "+"},
    {LLVM_SUB, "$0 - $1", "-"},
    {LLVM_MUL, "$0 * $1", NULL},
    {LLVM_UDIV, "$0 / $1", NULL},
    {LLVM_SDIV, "#0 / #1", NULL},
    {LLVM_UREM, "$0 % $1", NULL},
    {LLVM_SREM, "#0 % #1", NULL},
    {LLVM_SHL, "$0 << $c", NULL},
    {LLVM_LSHR, "$0 >> $c", NULL},
    {LLVM_ASHR, "#0 >> $c", NULL},
    {LLVM_AND, "$0 & $1", "&"},
    {LLVM_OR, "$0 | $1", "|"},
    {LLVM_XOR, "$0 ^ $1", "^"},
    {LLVM_SMAX, "#0 > #1 ? $0 : $1", NULL},
    {LLVM_SMIN, "#0 < #1 ? $0 : $1", NULL},
    {LLVM_UMAX, "$0 > $1 ? $0 : $1", NULL},
    {LLVM_UMIN, "$0 < $1 ? $0 : $1", NULL},
    {LLVM_ABS, "#0 < 0 ? 0 - $0 : $0", NULL},
    {LLVM_CTPOP, "rr_count_ones($0)", NULL},
    {LLVM_CTLZ, "$w - rr_length($0)", NULL},
    {LLVM_CTTZ, "$0 ? rr_length($0 & (0 - $0)) - 1 : $w", NULL},
    {LLVM_EXPECT, "RR_EXPECT($0, $1)", NULL},

    {LLVM_FADD, "$0 + $1", "+"},
    {LLVM_FSUB, "$0 - $1", "-"},
    {LLVM_FMUL, "$0 * $1", "*"},
    {LLVM_FDIV, "$0 / $1", "/"},
    {LLVM_FREM, "fmod$f($0, $1)", NULL},
    {LLVM_FNEG, "copysign$f($0, -copysign$f(1, $0))", NULL},
    {LLVM_FABS, "fabs$f($0)", NULL},
    {LLVM_SQRT, "sqrt$f($0)", NULL},
    {LLVM_SIN, "sin$f($0)", NULL},
    {LLVM_COS, "cos$f($0)", NULL},
    {LLVM_EXP, "exp$f($0)", NULL},
    {LLVM_EXP2, "exp2$f($0)", NULL},
    {LLVM_LOG, "log$f($0)", NULL},
    {LLVM_LOG2, "log2$f($0)", NULL},
    {LLVM_LOG10, "log10$f($0)", NULL},
    {LLVM_FLOOR, "floor$f($0)", NULL},
    {LLVM_CEIL, "ceil$f($0)", NULL},
    {LLVM_ROUND, "round$f($0)", NULL},
    {LLVM_ROUNDEVEN, "nearbyint$f($0)", NULL},
    {LLVM_FTRUNC, "trunc$f($0)", NULL},
    {LLVM_POW, "pow$f($0, $1)", NULL},
    {LLVM_COPYSIGN, "copysign$f($0, $1)", NULL},
    {LLVM_MAXIMUM, "rr_maximum($0, $1)", NULL},
    {LLVM_MINIMUM, "rr_minimum($0, $1)", NULL},
    {LLVM_MAXNUM, "fmax$f($0, $1)", NULL},
    {LLVM_MINNUM, "fmin$f($0, $1)", NULL},
    {LLVM_FMA, "fma$f($0, $1, $2)", NULL},
    {LLVM_FMULADD, "$0 * $1 + $2", NULL},

    /* Assigning to the result does the rest. */
    {LLVM_TRUNC, "$0", NULL},
    {LLVM_ZEXT, "$0", NULL},
    {LLVM_SEXT, "#0", NULL},
    {LLVM_FPTRUNC, "$0", NULL},
    {LLVM_FPEXT, "$0", NULL},
    {LLVM_FPTOSI, "($s)$0", NULL},
    {LLVM_FPTOUI, "$0", NULL},
    {LLVM_SITOFP, "#0", NULL},
    {LLVM_UITOFP, "$0", NULL},
    {LLVM_PTRTOINT, "$0", NULL},
    {LLVM_INTTOPTR, "(uintptr_t)$0", NULL},
};

static const char *const integer_comparisons[] = {
    [CMPI_EQ] = "$0 == $1",  [CMPI_NE] = "$0 != $1",  [CMPI_SLT] = "#0 < #1",
    [CMPI_SLE] = "#0 <= #1", [CMPI_SGT] = "#0 > #1",  [CMPI_SGE] = "#0 >= #1",
    [CMPI_ULT] = "$0 < $1",  [CMPI_ULE] = "$0 <= $1", [CMPI_UGT] = "$0 > $1",
    [CMPI_UGE] = "$0 >= $1",
};

static const char *const float_comparisons[] = {
    [CMPF_FALSE] = "0",
    [CMPF_OEQ] = "$0 == $1",
    [CMPF_OGT] = "$0 > $1",
    [CMPF_OGE] = "$0 >= $1",
    [CMPF_OLT] = "$0 < $1",
    [CMPF_OLE] = "$0 <= $1",
    [CMPF_ONE] = "$0 < $1 || $0 > $1",
    [CMPF_ORD] = "$0 <= $1 || $0 > $1",
    [CMPF_UEQ] = "!($0 < $1 || $0 > $1)",
    [CMPF_UGT] = "!($0 <= $1)",
    [CMPF_UGE] = "!($0 < $1)",
    [CMPF_ULT] = "!($0 >= $1)",
    [CMPF_ULE] = "!($0 > $1)",
    [CMPF_UNE] = "$0 != $1",
    [CMPF_UNO] = "!($0 <= $1 || $0 > $1)",
    [CMPF_TRUE] = "1",
};

void index_formulas(CWriter *writer)
{
    for (size_t i = 0; i < COUNT_OF(formulas); i++)
        map_put(&writer->formulas, formulas[i].def, &formulas[i]);
}

/* ---- Into and out of an expression ---- */

typedef struct Scalar {
    const char *text;
    const Type *type;
} Scalar;

static bool is_half(const Type *type)
{
    return type->kind == TYPE_FLOAT && type->width == 16;
}

/* Whether every bit of the C type is in use. */
static bool fills_its_type(const Type *type)
{
    return type->width >= 8 && is_power_of_two(type->width);
}

/* Narrow integers are widened explicitly, since C would promote them to a signed int. */
static const char *read_unsigned(CWriter *writer, Scalar operand)
{
    const Type *type = operand.type;
    if (is_half(type))
        return FORMAT(writer, "rr_widen(%s, %u)", operand.text, float_precision(type->format) - 1);
    if (type_is(type, LLVM_POINTER_TYPE))
        return FORMAT(writer, "(uintptr_t)%s", operand.text);
    bool needs_cast = type->width < 32 || (type->width > 32 && is_digit(operand.text[0]));
    return type->kind == TYPE_INTEGER && needs_cast
               ? FORMAT(writer, "(%s)%s", c_integer_type(MAX(type->width, 32), false), operand.text)
               : operand.text;
}

static const char *read_signed(CWriter *writer, Scalar operand)
{
    unsigned width = operand.type->width, room = width > 64 ? 128 : 64;
    if (type_is(operand.type, LLVM_POINTER_TYPE))
        return FORMAT(writer, "(intptr_t)%s", operand.text);
    if (fills_its_type(operand.type))
        return FORMAT(writer, "(%s)%s", c_integer_type(width, true), operand.text);
    return FORMAT(writer, "((%s)((%s)%s << %u) >> %u)", c_integer_type(room, true),
                  c_integer_type(room, false), operand.text, room - width, room - width);
}

static const char *as_result(CWriter *writer, const Type *type, const char *expression)
{
    if (is_half(type))
        return FORMAT(writer, "rr_narrow(%s, %u)", expression, float_precision(type->format) - 1);
    if (type_is(type, LLVM_POINTER_TYPE))
        return FORMAT(writer, "(void *)%s", expression);
    if (type->kind == TYPE_FLOAT || fills_its_type(type))
        return expression;
    const char *holder = c_integer_type(MAX(type->width, 32), false);
    return FORMAT(writer, "(%s)(%s) & (((%s)1 << %u) - 1)", holder, expression, holder,
                  type->width);
}

static const char *expand_mark(CWriter *writer, char mark, const Scalar *operands,
                               const Type *result)
{
    unsigned width = operands[0].type->width;
    switch (mark) {
    case 'w':
        return FORMAT(writer, "%u", width);
    case 'c':
        return FORMAT(writer, "(%s %% %u)", operands[1].text, width);
    case 'f':
        return width == 64 ? "" : "f";
    case 's':
        return c_integer_type(result->width, true);
    default:
        return read_unsigned(writer, operands[mark - '0']);
    }
}

static const char *expand(CWriter *writer, const char *formula, const Scalar *operands,
                          const Type *result)
{
    Text text = {0};
    for (const char *c = formula; *c; c++) {
        if (*c == '$')
            text_append(&text, expand_mark(writer, *++c, operands, result));
        else if (*c == '#')
            text_append(&text, read_signed(writer, operands[*++c - '0']));
        else
            text_append_char(&text, *c);
    }
    const char *expression = FORMAT(writer, "%s", text_string(&text));
    text_free(&text);
    return as_result(writer, result, expression);
}

const char *c_binary(CWriter *writer, const OpDef *def, const Type *type, const char *a,
                     const char *b)
{
    const Formula *formula = map_get(&writer->formulas, def);
    return expand(writer, formula->text, (Scalar[]){{a, type}, {b, type}, {0}}, type);
}

const char *c_signed_value(CWriter *writer, const Value *value)
{
    return read_signed(writer, (Scalar){c_value(writer, value), value->type});
}

/* ---- Ops ---- */

static Scalar lane_of(CWriter *writer, const Value *value)
{
    const char *whole = c_value(writer, value);
    return value->type->kind == TYPE_VECTOR
               ? (Scalar){FORMAT(writer, "%s.lanes[rr_lane]", whole), value->type->element}
               : (Scalar){whole, value->type};
}

static const char *expression_for(CWriter *writer, const Op *op, const Formula *formula)
{
    Scalar operands[3];
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = lane_of(writer, op_operand(op, i < op->operand_count ? i : 0));
    if (op_is(op, LLVM_SELECT))
        return FORMAT(writer, "%s ? %s : %s", operands[0].text, operands[1].text, operands[2].text);
    if (operands[0].type->width > 64 &&
        (op_is(op, LLVM_CTPOP) || op_is(op, LLVM_CTLZ) || op_is(op, LLVM_CTTZ)))
        refuse_in_c(writer, "bits are counted only in integers of up to 64");
    int64_t predicate = op_find_int_attr(op, "predicate");
    const char *text = op_is(op, LLVM_ICMP)   ? integer_comparisons[predicate]
                       : op_is(op, LLVM_FCMP) ? float_comparisons[predicate]
                                              : formula->text;
    const Type *result = type_scalar(op_result(op, 0)->type);
    /* A comparison gives 0 or 1, and needs no mask. */
    return expand(writer, text, operands, formula ? result : type_integer(op_context(op), 8));
}

bool write_formula(CWriter *writer, const Op *op)
{
    const Formula *formula = map_get(&writer->formulas, op_def(op));
    if (!formula && !op_is(op, LLVM_ICMP) && !op_is(op, LLVM_FCMP) && !op_is(op, LLVM_SELECT))
        return false;
    const Value *result = op_result(op, 0);
    const Type *type = result->type;
    const char *expression = expression_for(writer, op, formula);
    if (type->kind != TYPE_VECTOR)
        write_line(writer, "%s = %s;", c_value(writer, result), expression);
    else if (formula && formula->on_vectors && fills_its_type(type->element) &&
             !is_half(type->element) && type->shape.items[0] > 1)
        write_line(writer, "RR_LANEWISE(%lld, %s, %s, %s, %s);", (long long)type->shape.items[0],
                   c_value(writer, result), c_value(writer, op_operand(op, 0)), formula->on_vectors,
                   c_value(writer, op_operand(op, 1)));
    else
        write_line(writer, "RR_EACH_LANE(%lld) %s = %s;", (long long)type->shape.items[0],
                   lane_of(writer, result).text, expression);
    return true;
}
