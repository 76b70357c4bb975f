/* The exponentials, and the functions that are made from them. With an integer n and a small r,
 * exp(n log(2) + r) is 2^n exp(r): a polynomial, and a change of the exponent. */
#include "ir/attr_names.h"
#include "lower/kernel/stand_ins.h"
#include "lower/math/functions.h"

#define LOG2_E 1.4426950408889634
#define LN_2 0.6931471805599453

/* ---- The parts ---- */

/* 2^n, if the low bits hold n plus the exponent's bias. */
static Value *power_of_two(MathBuilder *f, Value *biased)
{
    return from_bits(f, on_bits(f, biased, ARITH_SHLI, fraction_bits(f)));
}

/* x 2^n, if the low bits hold n plus twice the bias. 2^n itself may be out of range, so it is
 * applied in halves. Only the second product rounds, to a subnormal number or to infinity. */
static Value *scale_in_halves(MathBuilder *f, Value *x, Value *twice_biased)
{
    Value *half = on_bits(f, twice_biased, ARITH_SHRUI, 1);
    x = times(f, x, power_of_two(f, half));
    return times(f, x, power_of_two(f, build_binary(f->rw, ARITH_SUBI, twice_biased, half)));
}

/* x - n log(2). The first part of log(2) is so short that its product with n is exact. */
static Value *reduce(MathBuilder *f, Value *x, Value *n)
{
    double high = by_format(f, 0x1.62e4p-1, 0x1.62e42fefa38p-1);
    double low = by_format(f, LN_2 - high, 5.497923018708371e-14);
    x = fused(f, n, number(f, -high), x);
    return fused(f, n, number(f, -low), x);
}

/* An exponential before its scaling: fraction 2^n. */
typedef struct Unscaled {
    Value *fraction;
    Rounded n;
} Unscaled;

/* `offset` is for n. */
typedef Unscaled Approximate(MathBuilder *f, Value *x, int offset);

static Unscaled approximate_exp(MathBuilder *f, Value *x, int offset)
{
    Rounded n = round_product(f, x, LOG2_E, offset);
    Value *r = reduce(f, x, n.value), *one = number(f, 1);
    return (Unscaled){fused(f, fused(f, evaluate(f, &exp_polynomial, r), r, one), r, one), n};
}

static Unscaled approximate_exp2(MathBuilder *f, Value *x, int offset)
{
    Rounded n = round_product(f, x, 1, offset);
    Value *r = minus(f, x, n.value), *slope = evaluate(f, &exp2_polynomial, r);
    return (Unscaled){fused(f, slope, r, number(f, 1)), n};
}

/* Beyond this bound, either way, the result is infinite or 0. It is far beyond, because a processor
 * is slow on a product that underflows only just. */
static double exponent_bound(const MathBuilder *f)
{
    return 1.25 * exponent_bias(f);
}

/* The exponential times 2^shift. */
static Value *shifted(MathBuilder *f, Approximate *approximate, Value *x, int shift)
{
    x = at_most(f, at_least(f, x, -exponent_bound(f)), exponent_bound(f));
    Unscaled e = approximate(f, x, (2 * exponent_bias(f)) + shift);
    return scale_in_halves(f, e.fraction, e.n.bits);
}

static Value *build_scale_body(Rewriter *rw, Values arguments, const void *data)
{
    (void)data;
    MathBuilder f = {.rw = rw, .type = values_at(arguments, 0)->type};
    return scale_in_halves(&f, values_at(arguments, 0), values_at(arguments, 2));
}

/* The same bits, in one step if the target can scale. That instruction is slow on any underflow, so
 * it must skip the lanes below `least`, where an f32 result is 0. */
static Value *exponential(MathBuilder *f, Approximate *approximate, Value *x, double least)
{
    static const StandIn scaling = {SCALE_PREFIX, 16, build_scale_body, NULL};
    int64_t lanes = f->type->kind == TYPE_VECTOR ? f->type->shape.items[0] : 1;
    if (!target_has(f->target, TARGET_SCALE) || type_scalar(f->type)->format != FLOAT_F32 ||
        lanes < scaling.most_lanes || !is_power_of_two((uint64_t)lanes))
        return shifted(f, approximate, x, 0);
    Unscaled e = approximate(f, at_most(f, x, exponent_bound(f)), 2 * exponent_bias(f));
    Value *result =
        call_stand_in(f->rw, f->symbols, &scaling, VALUES(e.fraction, e.n.value, e.n.bits));
    return except(f, result, compare(f, x, CMPF_OLT, least), 0);
}

/* exp(x) = power (1 + excess) */
typedef struct Exponential {
    Value *power, *excess;
} Exponential;

/* For an x whose exponential is a normal number. */
static Exponential split_exp(MathBuilder *f, Value *x)
{
    Rounded n = round_product(f, x, LOG2_E, exponent_bias(f));
    Value *r = reduce(f, x, n.value);
    Value *excess = fused(f, times(f, evaluate(f, &exp_polynomial, r), r), r, r);
    return (Exponential){power_of_two(f, n.bits), excess};
}

/* exp(x) + addend, without rounding exp(x) first. */
static Value *exp_plus(MathBuilder *f, Value *x, double addend)
{
    Exponential e = split_exp(f, x);
    return fused(f, e.power, e.excess, plus(f, e.power, number(f, addend)));
}

/* An odd function, from what it is for magnitudes below 1 and for the others. */
static Value *join_at_one(MathBuilder *f, Value *x, Value *below, Value *above)
{
    Value *is_below = compare(f, absolute(f, x), CMPF_OLT, 1);
    return with_sign_of(f, choose(f, is_below, below, above), x);
}

/* ---- The functions ---- */

Value *expand_exp(MathBuilder *f, Value *x)
{
    return exponential(f, approximate_exp, x, -104);
}

Value *expand_exp2(MathBuilder *f, Value *x)
{
    return exponential(f, approximate_exp2, x, -151);
}

Value *expand_expm1(MathBuilder *f, Value *x)
{
    f->is_beyond = compare(f, x, CMPF_OGT, (exponent_bias(f) - 1) * LN_2);
    return with_sign_of(f, exp_plus(f, at_least(f, x, -40), -1), x);
}

/* From 1 on it is 1 - 2 / (exp(2x) + 1), and at 20 that has become 1. */
Value *expand_tanh(MathBuilder *f, Value *x)
{
    Value *size = at_most(f, absolute(f, x), 20);
    Value *below = evaluate_odd(f, &tanh_polynomial, size);
    Value *divisor = exp_plus(f, plus(f, size, size), 1);
    Value *gap = over(f, number(f, 2), divisor);
    return join_at_one(f, x, below, minus(f, number(f, 1), gap));
}

/* (exp(|x|) + sign exp(-|x|)) / 2 */
static Value *mean_of_exponentials(MathBuilder *f, Value *x, double sign)
{
    Value *half = shifted(f, approximate_exp, absolute(f, x), -1);
    return plus(f, half, over(f, number(f, sign / 4), half));
}

Value *expand_sinh(MathBuilder *f, Value *x)
{
    Value *below = evaluate_odd(f, &sinh_polynomial, x);
    return join_at_one(f, x, below, mean_of_exponentials(f, x, -1));
}

Value *expand_cosh(MathBuilder *f, Value *x)
{
    return mean_of_exponentials(f, x, 1);
}

Value *expand_erf(MathBuilder *f, Value *x)
{
    Value *size = at_most(f, absolute(f, x), by_format(f, 4, 6));
    Value *below = fused(f, evaluate(f, &erf_polynomial, times(f, size, size)), size, size);
    Value *exponent = evaluate(f, &erfc_polynomial, minus(f, size, number(f, 1)));
    return join_at_one(f, x, below, exp_plus(f, exponent, -1));
}
