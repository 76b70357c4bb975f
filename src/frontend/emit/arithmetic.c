/* Operators and casts. Every one is defined for all operands, so the cases that LLVM leaves
 * undefined are spelled out here. */
#include "frontend/check/patterns.h"
#include "frontend/emit/emitter.h"

#include <math.h>

Value *emit_number(Emitter *emitter, const Expr *literal, const Ty *ty)
{
    const Type *type = lower_type(emitter, ty);
    if (literal->kind == EXPR_FLOAT)
        return build_constant(&emitter->rw,
                              attr_float_bits(type, float_literal_bits(literal, ty->format)));
    return build_int(&emitter->rw, type, literal_bits(literal));
}

/* ---- Operators ---- */

static Value *with_constant(Rewriter *rw, const OpDef *def, Value *left, int64_t right)
{
    return build_binary(rw, def, left, build_int(rw, left->type, right));
}

static Value *compare_with(Rewriter *rw, IntPredicate predicate, Value *left, int64_t right)
{
    return build_cmpi(rw, predicate, left, build_int(rw, left->type, right));
}

Value *emit_negation(Emitter *emitter, const Ty *ty, Value *operand)
{
    Rewriter *rw = &emitter->rw;
    if (ty->kind == TY_FLOAT)
        return build_unary(rw, ARITH_NEGF, operand);
    return build_binary(rw, ARITH_SUBI, build_int(rw, operand->type, 0), operand);
}

Value *emit_not(Emitter *emitter, Value *operand)
{
    return with_constant(&emitter->rw, ARITH_XORI, operand, 1);
}

static Value *emit_comparison(Emitter *emitter, Operator operator, const Ty *ty, Value *left,
                              Value *right)
{
    static const struct {
        IntPredicate with_sign, without_sign;
        FloatPredicate floating;
    } predicates[] = {{CMPI_EQ, CMPI_EQ, CMPF_OEQ},   {CMPI_NE, CMPI_NE, CMPF_UNE},
                      {CMPI_SLT, CMPI_ULT, CMPF_OLT}, {CMPI_SLE, CMPI_ULE, CMPF_OLE},
                      {CMPI_SGT, CMPI_UGT, CMPF_OGT}, {CMPI_SGE, CMPI_UGE, CMPF_OGE}};
    Rewriter *rw = &emitter->rw;
    size_t row = operator - OPERATOR_EQUAL;
    if (!ty_is_primitive(ty)) {
        Value *result = emit_call(emitter, comparison_method(emitter->program, operator), TYS(ty),
                                  OPERANDS(left, right));
        return operator == OPERATOR_UNEQUAL ? emit_not(emitter, result) : result;
    }
    if (ty->kind == TY_FLOAT)
        return build_cmpf(rw, predicates[row].floating, left, right);
    if (ty->kind == TY_STR) {
        Value *order = build_value(rw, REUSSIR_STR_COMPARE, type_integer(rw->context, 32),
                                   VALUES(left, right));
        return compare_with(rw, predicates[row].with_sign, order, 0);
    }
    return build_cmpi(rw, ty->is_signed ? predicates[row].with_sign : predicates[row].without_sign,
                      left, right);
}

/* Dividing by -1 is done as dividing by 1 and negating, which wraps where the division would trap.
 */
static Value *emit_division(Emitter *emitter, bool is_remainder, const Ty *ty, Value *left,
                            Value *right)
{
    Rewriter *rw = &emitter->rw;
    const OpDef *def = ty->is_signed ? (is_remainder ? ARITH_REMSI : ARITH_DIVSI)
                                     : (is_remainder ? ARITH_REMUI : ARITH_DIVUI);
    int64_t divisor;
    if (value_constant_int(right, &divisor) && divisor != 0 && divisor != -1)
        return build_binary(rw, def, left, right);
    Op *guard = begin_guard(emitter, compare_with(rw, CMPI_NE, right, 0), left->type,
                            "division by zero", NO_VALUES);
    if (!ty->is_signed)
        return end_conditional(emitter, guard, build_binary(rw, def, left, right));
    Value *negates = compare_with(rw, CMPI_EQ, right, -1);
    Value *safe = build_select(rw, negates, build_int(rw, right->type, 1), right);
    Value *result = build_binary(rw, def, left, safe);
    if (!is_remainder)
        result = build_select(rw, negates, emit_negation(emitter, ty, left), result);
    return end_conditional(emitter, guard, result);
}

static Value *emit_shift(Rewriter *rw, const OpDef *def, Value *left, Value *right)
{
    int64_t mask = left->type->width - 1;
    int64_t count;
    if (value_constant_int(right, &count))
        return with_constant(rw, def, left, count & mask);
    return build_binary(rw, def, left, with_constant(rw, ARITH_ANDI, right, mask));
}

Value *emit_operator(Emitter *emitter, Operator operator, const Ty *ty, Value *left, Value *right)
{
    static const OpDef *const float_ops[] = {ARITH_ADDF, ARITH_SUBF, ARITH_MULF, ARITH_DIVF,
                                             ARITH_REMF};
    static const OpDef *const integer_ops[] = {
        [OPERATOR_ADD] = ARITH_ADDI,      [OPERATOR_SUBTRACT] = ARITH_SUBI,
        [OPERATOR_MULTIPLY] = ARITH_MULI, [OPERATOR_BIT_AND] = ARITH_ANDI,
        [OPERATOR_BIT_OR] = ARITH_ORI,    [OPERATOR_BIT_XOR] = ARITH_XORI};
    Rewriter *rw = &emitter->rw;
    if (operator >= OPERATOR_EQUAL)
        return emit_comparison(emitter, operator, ty, left, right);
    if (ty->kind == TY_FLOAT)
        return build_binary(rw, float_ops[operator], left, right);
    if (operator == OPERATOR_DIVIDE || operator == OPERATOR_REMAINDER)
        return emit_division(emitter, operator == OPERATOR_REMAINDER, ty, left, right);
    if (operator == OPERATOR_SHIFT_LEFT)
        return emit_shift(rw, ARITH_SHLI, left, right);
    if (operator == OPERATOR_SHIFT_RIGHT)
        return emit_shift(rw, ty->is_signed ? ARITH_SHRSI : ARITH_SHRUI, left, right);
    return build_binary(rw, integer_ops[operator], left, right);
}

/* ---- Casts ---- */

static Value *cast_float(Rewriter *rw, Value *value, const Type *to)
{
    if (value->type == to)
        return value;
    if (value->type->width == to->width)
        value = cast_float(rw, value, type_float(rw->context, FLOAT_F32));
    return build_cast(rw, value->type->width < to->width ? ARITH_EXTF : ARITH_TRUNCF, value, to);
}

static Value *unless_float_is(Rewriter *rw, Value *result, FloatPredicate predicate, Value *number,
                              Value *bound, int64_t instead)
{
    Value *holds = build_cmpf(rw, predicate, number, bound);
    return build_select(rw, holds, build_int(rw, result->type, instead), result);
}

static Value *float_to_integer(Rewriter *rw, Value *number, const Ty *to, const Type *type)
{
    if (number->type->width < 32)
        number = cast_float(rw, number, type_float(rw->context, FLOAT_F32));
    unsigned bits = to->width - to->is_signed;
    int64_t largest = (int64_t)low_bits(UINT64_MAX, bits);
    double limit = ldexp(1, (int)bits);
    Value *result = build_cast(rw, to->is_signed ? ARITH_FPTOSI : ARITH_FPTOUI, number, type);
    result = unless_float_is(rw, result, CMPF_OGE, number, build_float(rw, number->type, limit),
                             largest);
    result = unless_float_is(rw, result, CMPF_OLE, number,
                             build_float(rw, number->type, to->is_signed ? -limit : 0),
                             to->is_signed ? ~largest : 0);
    return unless_float_is(rw, result, CMPF_UNO, number, number, 0);
}

Value *emit_cast(Emitter *emitter, const Ty *from, const Ty *to, Value *value)
{
    Rewriter *rw = &emitter->rw;
    const Type *type = lower_type(emitter, to);
    if (from->kind == TY_FLOAT)
        return to->kind == TY_FLOAT ? cast_float(rw, value, type)
                                    : float_to_integer(rw, value, to, type);
    if (to->kind != TY_FLOAT)
        return build_int_cast(rw, value, type, from->is_signed);
    return build_cast(rw, from->is_signed ? ARITH_SITOFP : ARITH_UITOFP, value, type);
}
