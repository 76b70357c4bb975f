/* The logarithms and the power. A positive number is 2^n (1 + r) with a small r, so its logarithm
 * is n log(2) plus a polynomial. */
#include "lower/math/functions.h"

#include <math.h>

typedef struct Base {
    const Polynomial *polynomial;
    double log_of_2;
    double log_of_e, log_of_e_rest; /* The second is what an f64 has no room for. */
} Base;

static const Base base_e = {&log_polynomial, 0.6931471805599453, 1, 0};
static const Base base_2 = {&log2_polynomial, 1, 1.4426950408889634, 2.0355273740931033e-17};
static const Base base_10 = {&log10_polynomial, 0.3010299956639812, 0.4342944819032518,
                             1.098319650216765e-17};

/* x = 2^n (1 + r) */
typedef struct Parts {
    Value *n, *r;
} Parts;

/* Subtracting the bits of sqrt(1/2) leaves n in the exponent's field. */
static Parts take_apart(MathBuilder *f, Value *x)
{
    Rewriter *rw = f->rw;
    int shift = (int)fraction_bits(f);
    Value *is_subnormal = compare(f, x, CMPF_OLT, ldexp(1, 1 - exponent_bias(f)));
    Value *bits = to_bits(f, choose(f, is_subnormal, times(f, x, number(f, ldexp(1, shift))), x));
    Value *n = build_binary(rw, ARITH_SUBI, bits, to_bits(f, number(f, sqrt(0.5))));
    n = on_bits(f, n, ARITH_SHRSI, shift);
    bits = build_binary(rw, ARITH_SUBI, bits, on_bits(f, n, ARITH_SHLI, shift));
    Value *near_one = from_bits(f, bits);
    n = choose(f, is_subnormal, on_bits(f, n, ARITH_SUBI, shift), n);
    /* Few machines convert vectors of 64-bit integers. */
    n = build_int_cast(rw, n, type_with_scalar(f->type, type_i32(rw->context)), true);
    n = build_cast(rw, ARITH_SITOFP, n, f->type);
    return (Parts){n, minus(f, near_one, number(f, 1))};
}

static Value *log_near_one(MathBuilder *f, const Base *base, Value *r)
{
    Value *tail = evaluate(f, base->polynomial, r);
    if (base->log_of_e == 1)
        return fused(f, times(f, tail, r), r, r);
    double rest = base->log_of_e - in_format(f, base->log_of_e) + base->log_of_e_rest;
    tail = times(f, fused(f, tail, r, number(f, rest)), r);
    return fused(f, r, number(f, base->log_of_e), tail);
}

static Value *logarithm(MathBuilder *f, const Base *base, Value *x)
{
    Parts parts = take_apart(f, x);
    Value *result = log_near_one(f, base, parts.r);
    result = base->log_of_2 == 1 ? plus(f, parts.n, result)
                                 : fused(f, parts.n, number(f, base->log_of_2), result);
    result = choose(f, compare(f, x, CMPF_UEQ, HUGE_VAL), x, result);
    result = except(f, result, compare(f, x, CMPF_OEQ, 0), -HUGE_VAL);
    return except(f, result, compare(f, x, CMPF_OLT, 0), fabs(NAN));
}

Value *expand_log(MathBuilder *f, Value *x)
{
    return logarithm(f, &base_e, x);
}

Value *expand_log2(MathBuilder *f, Value *x)
{
    return logarithm(f, &base_2, x);
}

Value *expand_log10(MathBuilder *f, Value *x)
{
    return logarithm(f, &base_10, x);
}

/* What rounding takes from 1 + x changes the logarithm by its ratio to that sum. */
Value *expand_log1p(MathBuilder *f, Value *x)
{
    Value *one = number(f, 1), *sum = plus(f, x, one);
    Value *change = over(f, minus(f, x, minus(f, sum, one)), sum);
    change = except(f, change, build_cmpf(f->rw, CMPF_UNO, change, change), 0);
    return with_sign_of(f, plus(f, expand_log(f, sum), change), x);
}

/* exp2(y log2(x)). The product magnifies the logarithm's error, so all is done in f64. A negative
 * x, and cases such as 0 to the power 0, have rules of their own. */
Value *expand_pow(MathBuilder *f, Value *x, Value *y)
{
    Rewriter *rw = f->rw;
    MathBuilder wide = *f;
    wide.type = type_with_scalar(f->type, type_float(rw->context, FLOAT_F64));
    Value *exponent = expand_log2(&wide, build_cast(rw, ARITH_EXTF, x, wide.type));
    exponent = times(&wide, exponent, build_cast(rw, ARITH_EXTF, y, wide.type));
    Value *power = build_cast(rw, ARITH_TRUNCF, expand_exp2(&wide, exponent), f->type);
    Value *is_negative = has_sign_bit(f, x);
    f->is_beyond = build_binary(rw, ARITH_ORI, is_negative, build_cmpf(rw, CMPF_UNO, power, power));
    return power;
}
