/* The math dialect. Its functions fold through the C library, for f32 and f64. */
#include "dialect/math/math.h"

#include "dialect/arith/arith.h"
#include "dialect/arith/constants.h"
#include "dialect/arith/signatures.h"

#include <float.h>
#include <math.h>

/* How an op folds. The rest is for those whose `lane` is function_lane(). */
typedef struct MathFunction {
    LaneFold *lane;
    double (*of_double)(double x);
    float (*of_float)(float x); /* NULL if the result is exact, and so the same in every format. */
    double least;               /* Of its domain. Below it, the op stays. */
} MathFunction;

static const Attr *function_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    const MathFunction *function = op_def(op)->data;
    double x = attr_double(operands[0]);
    if ((function->least > -DBL_MAX && x < function->least) || (function->least == 0 && signbit(x)))
        return NULL;
    if (type->format == FLOAT_F64 || !function->of_float)
        return attr_float(type, function->of_double(x));
    return type->format == FLOAT_F32 ? attr_float(type, function->of_float((float)x)) : NULL;
}

/* MLIR folds atan2(0, 0) to NaN, which is not what the program would compute. */
static const Attr *binary_function_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    double a = attr_double(operands[0]);
    double b = attr_double(operands[1]);
    bool is_power = op_is(op, MATH_POWF);
    if (type->format == FLOAT_F64)
        return attr_float(type, is_power ? pow(a, b) : atan2(a, b));
    if (type->format == FLOAT_F32)
        return attr_float(type, is_power ? powf((float)a, (float)b) : atan2f((float)a, (float)b));
    return NULL;
}

static const Attr *sign_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    uint64_t sign = op_is(op, MATH_COPYSIGN) ? operands[1]->bits & float_sign_bit(type) : 0;
    return attr_float_bits(type, (operands[0]->bits & ~float_sign_bit(type)) | sign);
}

static const Attr *class_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    const Attr *number = operands[0];
    double x = attr_double(number);
    if (op_is(op, MATH_ISNAN))
        return attr_integer(type, isnan(x) != 0);
    if (op_is(op, MATH_ISINF))
        return attr_integer(type, isinf(x) != 0);
    uint64_t exponent = (number->bits & ~float_sign_bit(number->type)) >>
                        (float_precision(number->type->format) - 1);
    return attr_integer(type, isfinite(x) && (op_is(op, MATH_ISFINITE) || exponent != 0));
}

static const Attr *bits_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    WideInt value = attr_wide(operands[0]);
    if (op_is(op, MATH_ABSI))
        return wide_is_negative(value) ? attr_wide_integer(type, wide_negate(value)) : operands[0];
    if (op_is(op, MATH_CTLZ))
        return attr_integer(type, type->width - wide_active_bits(value));

    int64_t count = 0;
    for (unsigned i = 0; i < type->width; i++) {
        if (op_is(op, MATH_CTTZ) && wide_bit(value, i))
            break;
        count += op_is(op, MATH_CTTZ) || wide_bit(value, i);
    }
    return attr_integer(type, count);
}

static const Attr *integer_power_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    (void)op;
    WideInt base = attr_wide(operands[0]);
    WideInt exponent = attr_wide(operands[1]);
    if (wide_is_negative(exponent)) {
        /* With a negative exponent the result rounds to 0, unless the base is 1 or -1. */
        if (wide_is_zero(base))
            return NULL;
        if (!constant_is_int(operands[0], 1) && !constant_is_int(operands[0], -1))
            return attr_integer(type, 0);
    }

    WideInt power = wide_from_signed(type->width, 1);
    for (unsigned i = wide_active_bits(exponent); i-- > 0;) {
        power = wide_multiply(power, power);
        if (wide_bit(exponent, i))
            power = wide_multiply(power, base);
    }
    return attr_wide_integer(type, power);
}

/* ---- Which ops the C library does not compute ---- */

static const OpDef *const approximated[] = {
    MATH_EXP,  MATH_EXP2, MATH_EXPM1, MATH_LOG,  MATH_LOG2, MATH_LOG10, MATH_LOG1P,
    MATH_SIN,  MATH_COS,  MATH_TAN,   MATH_ASIN, MATH_ACOS, MATH_ATAN,  MATH_ATAN2,
    MATH_SINH, MATH_COSH, MATH_TANH,  MATH_ERF,  NULL};

static bool is_one_of(const Op *op, const OpDef *const *defs)
{
    while (*defs && !op_is(op, *defs))
        defs++;
    return *defs != NULL;
}

static bool has_format(const Op *op, FloatFormat format)
{
    const Type *type = op_result_type(op);
    return (type->kind == TYPE_FLOAT || (type->kind == TYPE_VECTOR && type->shape.count == 1)) &&
           type_scalar(type)->format == format;
}

bool math_has_own_definition(const Op *op)
{
    static const OpDef *const own[] = {MATH_EXP, MATH_EXP2, MATH_LOG, MATH_LOG2, MATH_TANH, NULL};
    return is_one_of(op, own) && has_format(op, FLOAT_F32);
}

/* LLVM turns a power such as 2 or 0.5 into products and roots, which is faster. */
static bool is_simple_power(const Op *power)
{
    const Attr *exponent = uniform_float(value_constant(op_operand(power, 1)));
    return exponent && (fmod(attr_double(exponent), 1) == 0 || attr_double(exponent) == 0.5);
}

bool math_calls_library(const Op *op)
{
    static const OpDef *const others[] = {MATH_CBRT, MATH_ASINH,  MATH_ACOSH, MATH_ATANH,
                                          MATH_ERFC, MATH_SINCOS, NULL};
    if (op_is(op, MATH_POWF))
        return !(op_fastmath(op) & FASTMATH_AFN) || !is_simple_power(op);
    return is_one_of(op, approximated) || is_one_of(op, others);
}

bool math_has_expansion(const Op *op)
{
    if (op_is(op, MATH_POWF))
        return has_format(op, FLOAT_F32);
    return is_one_of(op, approximated) && (has_format(op, FLOAT_F32) || has_format(op, FLOAT_F64));
}

bool math_is_expanded(const Op *op)
{
    if (math_has_own_definition(op) && op_find_attr(op, OWN_MATH_ATTR))
        return true;
    return math_has_expansion(op) && (op_fastmath(op) & FASTMATH_AFN) && math_calls_library(op);
}

/* ---- The dialect ---- */

/* The back end folds an expansion, step by step. */
static bool fold(const Op *op, const Attr *const *constants, Folded *results)
{
    const MathFunction *function = op_def(op)->data;
    return !op_find_attr(op, OWN_MATH_ATTR) &&
           fold_lanes(op, constants, results, 0, function->lane);
}

#define EVERYWHERE (-DBL_MAX)
#define FOLDED_BY(...)                          \
    .fold = fold, .data = &(const MathFunction) \
    {                                           \
        .lane = __VA_ARGS__                     \
    }
#define EXACT_FUNCTION(name) FLOAT_UNARY, FOLDED_BY(function_lane, name, NULL, EVERYWHERE)
#define LIBM_FUNCTION(name, least) FLOAT_UNARY, FOLDED_BY(function_lane, name, name##f, least)
#define FLOAT_CLASS                                                                    \
    .operands = "operand: float_like", .results = "result: bool_like = mask(operand)", \
    .attrs = FASTMATH_ATTR, .format = "$operand attr-dict : type($operand)",           \
    .traits = PURE | ELEMENTWISE, .type_mismatch = MASK_MISMATCH, FOLDED_BY(class_lane)

static void name_sincos(const Op *op, size_t index, Text *name)
{
    (void)op;
    text_append(name, index == 0 ? "sin" : "cos");
}

#define OPS_FILE "dialect/math/ops.def"
#include "ir/define_ops.h"

const Dialect math_dialect = {
    .name = "math",
    .dependencies = (const Dialect *const[]){&arith_dialect, NULL},
    .ops = ops,
    .materialize_constant = arith_materialize,
};
