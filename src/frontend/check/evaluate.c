/* Computes expressions at compile time, with the arithmetic that emit/arithmetic.c gives them at
 * run time. A value is its bits, as in a Constant. */
#include "frontend/check/patterns.h"
#include "frontend/check/program.h"

#include <math.h>

typedef struct Evaluator {
    Program *program;
    TyList type_arguments;
    const Expr
        *culprit; /* The first part that has no value. Results mean nothing once it is set. */
} Evaluator;

uint64_t wrap_integer(const Ty *ty, uint64_t bits)
{
    return ty->is_signed ? (uint64_t)sign_extend(bits, ty->width) : low_bits(bits, ty->width);
}

static bool is_negative(const Ty *ty, uint64_t bits)
{
    return ty->is_signed && bits > INT64_MAX;
}

static uint64_t absolute(const Ty *ty, uint64_t bits)
{
    return is_negative(ty, bits) ? 0 - bits : bits;
}

/* ---- Operators ---- */

static bool compare(Operator operator, const Ty *ty, uint64_t a, uint64_t b)
{
    bool is_less = ty->is_signed ? (int64_t)a < (int64_t)b : a < b;
    bool is_equal = a == b;
    bool is_greater = !is_less && !is_equal;
    if (ty->kind == TY_FLOAT) {
        double left = float_to_double(ty->format, a), right = float_to_double(ty->format, b);
        is_less = left < right;
        is_equal = left == right;
        is_greater = left > right;
    }
    const bool results[] = {
        is_equal, !is_equal, is_less, is_less || is_equal, is_greater, is_greater || is_equal};
    return results[operator - OPERATOR_EQUAL];
}

/* A double has over twice the digits of the narrower formats, so rounding twice does no harm. */
static double compute_float(Operator operator, double a, double b)
{
    switch (operator) {
    case OPERATOR_ADD:
        return a + b;
    case OPERATOR_SUBTRACT:
        return a - b;
    case OPERATOR_MULTIPLY:
        return a * b;
    case OPERATOR_DIVIDE:
        return a / b;
    default:
        return fmod(a, b);
    }
}

/* The divisor is not 0. */
static uint64_t divide(bool is_remainder, const Ty *ty, uint64_t a, uint64_t b)
{
    uint64_t size = absolute(ty, a) / absolute(ty, b);
    uint64_t quotient = is_negative(ty, a) != is_negative(ty, b) ? 0 - size : size;
    return is_remainder ? a - (quotient * b) : quotient;
}

/* The result still has to be wrapped. */
static uint64_t compute_integer(Operator operator, const Ty *ty, uint64_t a, uint64_t b)
{
    uint64_t count = b & (ty->width - 1);
    switch (operator) {
    case OPERATOR_ADD:
        return a + b;
    case OPERATOR_SUBTRACT:
        return a - b;
    case OPERATOR_MULTIPLY:
        return a * b;
    case OPERATOR_BIT_AND:
        return a & b;
    case OPERATOR_BIT_OR:
        return a | b;
    case OPERATOR_BIT_XOR:
        return a ^ b;
    case OPERATOR_SHIFT_LEFT:
        return a << count;
    case OPERATOR_SHIFT_RIGHT:
        return is_negative(ty, a) ? ~(~a >> count) : a >> count;
    default:
        return divide(operator == OPERATOR_REMAINDER, ty, a, b);
    }
}

/* Hosts differ in the sign of the NaN that an operation makes, and the output must not. */
static uint64_t round_float(const Ty *ty, double value)
{
    return float_from_double(ty->format, isnan(value) ? fabs(value) : value);
}

/* ---- Casts ---- */

static uint64_t float_to_integer(double value, const Ty *to)
{
    unsigned bits = to->width - to->is_signed;
    uint64_t largest = low_bits(UINT64_MAX, bits);
    double limit = ldexp(1, (int)bits);
    if (isnan(value))
        return 0;
    if (value >= limit)
        return largest;
    if (value <= (to->is_signed ? -limit : 0))
        return to->is_signed ? ~largest : 0;
    return to->is_signed ? (uint64_t)(int64_t)value : (uint64_t)value;
}

/* For a narrower format, a number that a double cannot hold keeps a last bit that says so. The one
 * rounding that follows is then correct. */
static uint64_t integer_to_float(const Ty *from, uint64_t bits, const Ty *to)
{
    uint64_t size = absolute(from, bits);
    unsigned digits = float_precision(FLOAT_F64);
    uint64_t excess = low_bits(UINT64_MAX, 64 - digits);
    if (to->format != FLOAT_F64 && size >> digits && (size & excess))
        size = (size & ~excess) | (excess + 1);
    return round_float(to, is_negative(from, bits) ? -(double)size : (double)size);
}

static uint64_t cast(const Ty *from, uint64_t bits, const Ty *to)
{
    if (from->kind != TY_FLOAT)
        return to->kind == TY_FLOAT ? integer_to_float(from, bits, to) : wrap_integer(to, bits);
    double value = float_to_double(from->format, bits);
    return to->kind == TY_FLOAT ? round_float(to, value) : float_to_integer(value, to);
}

/* ---- Expressions ---- */

static uint64_t value_of(Evaluator *evaluator, const Expr *expr);

static const Ty *type_in_instance(const Evaluator *evaluator, const Expr *expr)
{
    return ty_substitute(&evaluator->program->types, expr->type, evaluator->type_arguments);
}

static uint64_t give_up(Evaluator *evaluator, const Expr *expr)
{
    if (!evaluator->culprit)
        evaluator->culprit = expr;
    return 0;
}

static uint64_t value_of_binary(Evaluator *evaluator, const Expr *expr)
{
    Operator operator = expr->operator;
    const Ty *ty = type_in_instance(evaluator, expr->operands.items[0]);
    uint64_t a = value_of(evaluator, expr->operands.items[0]);
    if (operator == OPERATOR_AND || operator == OPERATOR_OR)
        return a == (operator == OPERATOR_OR) ? a : value_of(evaluator, expr->operands.items[1]);
    uint64_t b = value_of(evaluator, expr->operands.items[1]);
    if (operator >= OPERATOR_EQUAL)
        return compare(operator, ty, a, b);
    if (ty->kind == TY_FLOAT)
        return round_float(ty, compute_float(operator, float_to_double(ty->format, a),
                                             float_to_double(ty->format, b)));
    if (b == 0 && (operator == OPERATOR_DIVIDE || operator == OPERATOR_REMAINDER))
        return give_up(evaluator, expr);
    return wrap_integer(ty, compute_integer(operator, ty, a, b));
}

static uint64_t negate(const Ty *ty, uint64_t bits)
{
    return ty->kind == TY_FLOAT ? bits ^ (UINT64_C(1) << (float_width(ty->format) - 1))
                                : wrap_integer(ty, 0 - bits);
}

static uint64_t value_of(Evaluator *evaluator, const Expr *expr)
{
    const Ty *ty = type_in_instance(evaluator, expr);
    Expr *const *operands = expr->operands.items;
    if (evaluator->culprit || !ty_is_primitive(ty))
        return give_up(evaluator, expr);
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_CHAR:
    case EXPR_CONSTANT:
        return (uint64_t)literal_bits(expr);
    case EXPR_FLOAT:
        return float_literal_bits(expr, ty->format);
    case EXPR_BOOL:
        return expr->index;
    case EXPR_EXTENT:
        return (uint64_t)evaluator->type_arguments.items[expr->index]->number;
    case EXPR_NEGATE:
        return negate(ty, value_of(evaluator, operands[0]));
    case EXPR_NOT:
        return !value_of(evaluator, operands[0]);
    case EXPR_BINARY:
        return value_of_binary(evaluator, expr);
    case EXPR_CAST:
        return cast(type_in_instance(evaluator, operands[0]), value_of(evaluator, operands[0]), ty);
    case EXPR_IF:
        return value_of(evaluator, operands[value_of(evaluator, operands[0]) ? 1 : 2]);
    case EXPR_BLOCK:
        return expr->operands.count == 1 ? value_of(evaluator, operands[0])
                                         : give_up(evaluator, expr);
    default:
        return give_up(evaluator, expr);
    }
}

const Expr *evaluate_expr(Program *program, const Expr *expr, TyList type_arguments, uint64_t *bits)
{
    Evaluator evaluator = {.program = program, .type_arguments = type_arguments};
    *bits = value_of(&evaluator, expr);
    return evaluator.culprit;
}
