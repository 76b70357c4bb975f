#include "lower/math/formula.h"

#include "dialect/math/math.h"

#include <math.h>

static bool is_f32(const MathBuilder *f)
{
    return type_scalar(f->type)->format == FLOAT_F32;
}

double by_format(const MathBuilder *f, double for_f32, double for_f64)
{
    return is_f32(f) ? for_f32 : for_f64;
}

double in_format(const MathBuilder *f, double number)
{
    return is_f32(f) ? (float)number : number;
}

unsigned fraction_bits(const MathBuilder *f)
{
    return float_precision(type_scalar(f->type)->format) - 1;
}

int exponent_bias(const MathBuilder *f)
{
    return is_f32(f) ? 127 : 1023;
}

/* ---- Arithmetic ---- */

Value *number(MathBuilder *f, double value)
{
    return build_float(f->rw, f->type, value);
}

Value *plus(MathBuilder *f, Value *a, Value *b)
{
    return build_binary(f->rw, ARITH_ADDF, a, b);
}

Value *minus(MathBuilder *f, Value *a, Value *b)
{
    return build_binary(f->rw, ARITH_SUBF, a, b);
}

Value *times(MathBuilder *f, Value *a, Value *b)
{
    return build_binary(f->rw, ARITH_MULF, a, b);
}

Value *over(MathBuilder *f, Value *a, Value *b)
{
    return build_binary(f->rw, ARITH_DIVF, a, b);
}

Value *absolute(MathBuilder *f, Value *x)
{
    return build_unary(f->rw, MATH_ABSF, x);
}

Value *has_sign_bit(MathBuilder *f, Value *x)
{
    Value *bits = to_bits(f, x);
    return build_cmpi(f->rw, CMPI_SLT, bits, build_zero(f->rw, bits->type));
}

Value *with_sign_of(MathBuilder *f, Value *size, Value *sign)
{
    return build_binary(f->rw, MATH_COPYSIGN, size, sign);
}

Value *fused(MathBuilder *f, Value *a, Value *b, Value *c)
{
    if (target_has(f->target, TARGET_FMA))
        return build_value(f->rw, MATH_FMA, f->type, VALUES(a, b, c));
    if (!is_f32(f))
        return plus(f, times(f, a, b), c);
    const Type *wide = type_with_scalar(f->type, type_float(f->rw->context, FLOAT_F64));
    a = build_cast(f->rw, ARITH_EXTF, a, wide);
    b = build_cast(f->rw, ARITH_EXTF, b, wide);
    c = build_cast(f->rw, ARITH_EXTF, c, wide);
    return build_cast(f->rw, ARITH_TRUNCF, plus(f, times(f, a, b), c), f->type);
}

Value *evaluate(MathBuilder *f, const Polynomial *polynomial, Value *x)
{
    Terms terms = is_f32(f) ? polynomial->f32 : polynomial->f64;
    Value *sum = number(f, terms.items[terms.count - 1]);
    for (size_t i = terms.count - 1; i-- > 0;)
        sum = fused(f, sum, x, number(f, terms.items[i]));
    return sum;
}

Value *evaluate_odd(MathBuilder *f, const Polynomial *polynomial, Value *x)
{
    Value *square = times(f, x, x), *cube = times(f, square, x);
    return fused(f, evaluate(f, polynomial, square), cube, x);
}

/* ---- Choices ---- */

Value *compare(MathBuilder *f, Value *x, FloatPredicate predicate, double bound)
{
    return build_cmpf(f->rw, predicate, x, number(f, bound));
}

Value *choose(MathBuilder *f, Value *condition, Value *if_true, Value *if_false)
{
    return build_select(f->rw, condition, if_true, if_false);
}

Value *except(MathBuilder *f, Value *x, Value *condition, double instead)
{
    return choose(f, condition, number(f, instead), x);
}

Value *at_most(MathBuilder *f, Value *x, double bound)
{
    return except(f, x, compare(f, x, CMPF_OGT, bound), bound);
}

Value *at_least(MathBuilder *f, Value *x, double bound)
{
    return except(f, x, compare(f, x, CMPF_OLT, bound), bound);
}

/* ---- Bits ---- */

Value *to_bits(MathBuilder *f, Value *x)
{
    const Type *integer = type_integer(f->rw->context, type_scalar(f->type)->width);
    return build_cast(f->rw, ARITH_BITCAST, x, type_with_scalar(f->type, integer));
}

Value *from_bits(MathBuilder *f, Value *bits)
{
    return build_cast(f->rw, ARITH_BITCAST, bits, f->type);
}

Value *on_bits(MathBuilder *f, Value *bits, const OpDef *def, int64_t constant)
{
    return build_binary(f->rw, def, bits, build_int(f->rw, bits->type, constant));
}

/* A sum that is so large that its last place is worth 1 has no room for a fraction. */
Rounded round_product(MathBuilder *f, Value *x, double factor, int offset)
{
    Value *large = number(f, ldexp(1.5, (int)fraction_bits(f)) + offset);
    Value *sum = factor == 1 ? plus(f, x, large) : fused(f, x, number(f, factor), large);
    Value *value = minus(f, sum, large);
    return (Rounded){value, to_bits(f, sum)};
}
