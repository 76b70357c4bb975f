/* The circular functions and their inverses. */
#include "dialect/math/math.h"
#include "lower/math/functions.h"

#define HALF_PI 1.5707963267948966

/* ---- Sines and cosines ---- */

/* An angle of n quarter turns and a small rest. */
typedef struct Angle {
    Value *n;             /* Only its low bits count. */
    Value *sine, *cosine; /* Of the rest. */
} Angle;

/* Pi/2 is subtracted in three parts, since the rest may be tiny. A huge angle would need more. */
static Angle reduce_angle(MathBuilder *f, Value *x)
{
    const double parts[] = {
        in_format(f, HALF_PI),
        by_format(f, -0x1.777a5cp-25, 0x1.1a62633145c07p-54),
        by_format(f, -0x1.ee59dap-50, -0x1.f1976b7ed8fbcp-110),
    };
    f->is_beyond = compare(f, absolute(f, x), CMPF_OGT, 0x1p17);
    Rounded n = round_product(f, x, 1 / HALF_PI, 0);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        x = fused(f, n.value, number(f, -parts[i]), x);
    Value *sine = evaluate_odd(f, &sin_polynomial, x);
    Value *square = times(f, x, x), *slope = evaluate(f, &cos_polynomial, square);
    return (Angle){n.bits, sine, fused(f, slope, square, number(f, 1))};
}

static Value *has_bit(MathBuilder *f, Value *bits, int64_t mask)
{
    Value *bit = on_bits(f, bits, ARITH_ANDI, mask);
    return build_cmpi(f->rw, CMPI_NE, bit, build_zero(f->rw, bit->type));
}

/* The sine of an angle that is `turns` quarter turns greater. */
static Value *sine_after(MathBuilder *f, Angle angle, int turns)
{
    Value *n = on_bits(f, angle.n, ARITH_ADDI, turns);
    Value *size = choose(f, has_bit(f, n, 1), angle.cosine, angle.sine);
    Value *negated = build_unary(f->rw, ARITH_NEGF, size);
    return choose(f, has_bit(f, n, 2), negated, size);
}

/* The reduction loses the sign of -0. */
static Value *keep_zero(MathBuilder *f, Value *x, Value *result)
{
    return choose(f, compare(f, x, CMPF_OEQ, 0), x, result);
}

Value *expand_sin(MathBuilder *f, Value *x)
{
    return keep_zero(f, x, sine_after(f, reduce_angle(f, x), 0));
}

Value *expand_cos(MathBuilder *f, Value *x)
{
    return sine_after(f, reduce_angle(f, x), 1);
}

Value *expand_tan(MathBuilder *f, Value *x)
{
    Angle angle = reduce_angle(f, x);
    Value *sine = sine_after(f, angle, 0);
    return keep_zero(f, x, over(f, sine, sine_after(f, angle, 1)));
}

/* ---- Their inverses ---- */

/* `whole` - angle where the condition holds, and elsewhere the angle. */
static Value *reflect(MathBuilder *f, Value *angle, Value *condition, double whole)
{
    return choose(f, condition, minus(f, number(f, whole), angle), angle);
}

/* The angle of a point with no negative coordinate. Two zeros or two infinities give NaN. */
static Value *angle_in_quadrant(MathBuilder *f, Value *y, Value *x)
{
    Value *is_steep = build_cmpf(f->rw, CMPF_OGT, y, x), *lesser = choose(f, is_steep, x, y);
    Value *slope = over(f, lesser, choose(f, is_steep, y, x));
    return reflect(f, evaluate_odd(f, &atan_polynomial, slope), is_steep, HALF_PI);
}

static Value *angle_of(MathBuilder *f, Value *y, Value *x)
{
    Value *height = absolute(f, y), *angle = angle_in_quadrant(f, height, absolute(f, x));
    return with_sign_of(f, reflect(f, angle, has_sign_bit(f, x), 2 * HALF_PI), y);
}

/* sqrt(1 - x^2) */
static Value *other_leg(MathBuilder *f, Value *x)
{
    Value *negated = build_unary(f->rw, ARITH_NEGF, x);
    return build_unary(f->rw, MATH_SQRT, fused(f, negated, x, number(f, 1)));
}

Value *expand_atan(MathBuilder *f, Value *x)
{
    return angle_of(f, x, number(f, 1));
}

Value *expand_asin(MathBuilder *f, Value *x)
{
    return angle_of(f, x, other_leg(f, x));
}

Value *expand_acos(MathBuilder *f, Value *x)
{
    return angle_of(f, other_leg(f, x), x);
}

Value *expand_atan2(MathBuilder *f, Value *y, Value *x)
{
    Value *angle = angle_of(f, y, x);
    f->is_beyond = build_cmpf(f->rw, CMPF_UNO, angle, angle);
    return angle;
}
