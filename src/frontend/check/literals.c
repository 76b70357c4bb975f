/* The values of number literals, and whether they fit their types. */
#include "frontend/check/program.h"

#include <fenv.h>
#include <math.h>

/* Rounding to a double and again to a narrower format can differ from rounding once. It does not if
 * the first step, when inexact, picks the neighbour whose last bit is odd. */
static double parse_rounding_to_odd(Str digits)
{
    int mode = fegetround();
    fesetround(FE_DOWNWARD);
    double below = float_parse(digits);
    fesetround(FE_UPWARD);
    double above = float_parse(digits);
    fesetround(mode);
    return float_from_double(FLOAT_F64, below) & 1 ? below : above;
}

uint64_t float_literal_bits(const Expr *literal, FloatFormat format)
{
    Str digits = literal->literal->text;
    double value = format == FLOAT_F64 ? float_parse(digits) : parse_rounding_to_odd(digits);
    return float_from_double(format, literal->is_negative ? -value : value);
}

static bool integer_fits(const Expr *literal, const Ty *ty)
{
    uint64_t largest = low_bits(UINT64_MAX, ty->width - ty->is_signed);
    if (literal->is_negative)
        largest = ty->is_signed ? largest + 1 : 0;
    return !literal->literal->overflows && literal->literal->value <= largest;
}

bool check_literal_fits(Program *program, const Expr *literal, const Ty *ty)
{
    bool is_integer = literal->kind == EXPR_INTEGER;
    if (ty->kind != (is_integer ? TY_INTEGER : TY_FLOAT))
        return true;
    if (is_integer ? integer_fits(literal, ty)
                   : !isinf(float_to_double(ty->format, float_literal_bits(literal, ty->format))))
        return true;
    site_error(&program->session, literal->site, "%s literal `%s%.*s` is out of range for `%s`",
               is_integer ? "integer" : "float", literal->is_negative ? "-" : "",
               STR_ARG(site_text(literal->literal->site)), ty_text(&program->types, ty));
    return false;
}
