/* Folds of float arithmetic. They keep every bit of the result, unless fastmath flags say that some
 * do not matter. */
#include "dialect/arith/hooks.h"

#include <math.h>

/* A double holds more than twice the digits of every narrower format, so computing in it and
 * rounding again gives what one rounding would. */
static double compute(const Op *op, double a, double b)
{
    if (op_is(op, ARITH_ADDF))
        return a + b;
    if (op_is(op, ARITH_SUBF))
        return a - b;
    if (op_is(op, ARITH_MULF))
        return a * b;
    return op_is(op, ARITH_DIVF) ? a / b : fmod(a, b);
}

static const Attr *arithmetic_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    double result = compute(op, attr_double(operands[0]), attr_double(operands[1]));
    return float_result(type, result, (AttrList){operands, 2});
}

static bool is_maximum(const Op *op)
{
    return op_is(op, ARITH_MAXIMUMF) || op_is(op, ARITH_MAXNUMF);
}

static bool passes_over_nan(const Op *op)
{
    return op_is(op, ARITH_MAXNUMF) || op_is(op, ARITH_MINNUMF);
}

static const Attr *extremum_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    double a = attr_double(operands[0]);
    double b = attr_double(operands[1]);
    if (isnan(a) || isnan(b))
        return passes_over_nan(op) ? operands[isnan(a) ? 1 : 0]
                                   : float_result(type, NAN, (AttrList){operands, 2});
    bool is_ascending = a == b ? signbit(a) != 0 : a < b;
    return operands[is_ascending == is_maximum(op) ? 1 : 0];
}

static const Attr *negation_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    (void)op;
    return attr_float_bits(type, operands[0]->bits ^ float_sign_bit(type));
}

/* `identity` is the right operand that leaves the left one as it is. */
static bool fold_arithmetic(const Op *op, const Attr *const *constants, Folded *results,
                            double identity)
{
    if (constant_is_float(constants[1], identity))
        return fold_to_value(results, op_operand(op, 0));
    return fold_lanes(op, constants, results, 0, arithmetic_lane);
}

bool arith_fold_addf(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_arithmetic(op, constants, results, -0.0);
}

bool arith_fold_subf(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_arithmetic(op, constants, results, 0.0);
}

bool arith_fold_mulf(const Op *op, const Attr *const *constants, Folded *results)
{
    const unsigned needed = FASTMATH_NNAN | FASTMATH_NSZ;
    bool by_zero = constant_is_float(constants[1], 0.0) || constant_is_float(constants[1], -0.0);
    if (by_zero && (op_fastmath(op) & needed) == needed)
        return fold_to_value(results, op_operand(op, 1));
    return fold_arithmetic(op, constants, results, 1.0);
}

bool arith_fold_divf(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_arithmetic(op, constants, results, 1.0);
}

bool arith_fold_remf(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_lanes(op, constants, results, 0, arithmetic_lane);
}

bool arith_fold_float_extremum(const Op *op, const Attr *const *constants, Folded *results)
{
    const Attr *bound = uniform_float(constants[1]);
    bool never_wins = passes_over_nan(op)
                          ? bound && isnan(attr_double(bound))
                          : constant_is_float(bound, is_maximum(op) ? -INFINITY : INFINITY);
    if (never_wins || op_operand(op, 0) == op_operand(op, 1))
        return fold_to_value(results, op_operand(op, 0));
    return fold_lanes(op, constants, results, 0, extremum_lane);
}

bool arith_fold_negf(const Op *op, const Attr *const *constants, Folded *results)
{
    const Op *inner = value_op_if(op_operand(op, 0), ARITH_NEGF);
    if (inner)
        return fold_to_value(results, op_operand(inner, 0));
    return fold_lanes(op, constants, results, 0, negation_lane);
}
