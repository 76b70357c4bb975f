/* The math dialect: an intrinsic where every supported LLVM has one, or else the C library. */
#include "dialect/math/math.h"
#include "lower/to_llvm/libm.h"
#include "lower/to_llvm/rules.h"

#include <float.h>
#include <math.h>

static LOWERING_PATTERN(convert_to_library_call)
{
    return converted_to(conversion, op,
                        call_libm(conversion->rw, conversion->symbols, op_def(op), operands));
}

/* Such an op is left for expand_math(). */
static LOWERING_PATTERN(convert_unless_own)
{
    return !op_find_attr(op, OWN_MATH_ATTR) &&
           (data ? convert_directly : convert_to_library_call)(conversion, op, operands, data);
}

/* ---- Floats ---- */

static LOWERING_PATTERN(convert_rsqrt)
{
    Rewriter *rw = conversion->rw;
    const Type *type = values_at(operands, 0)->type;
    Value *root = build_like(rw, LLVM_SQRT, op, type, operands), *one = llvm_float(rw, type, 1);
    return converted_to(conversion, op, build_like(rw, LLVM_FDIV, op, type, VALUES(one, root)));
}

static LOWERING_PATTERN(convert_clamp)
{
    Rewriter *rw = conversion->rw;
    const Type *type = values_at(operands, 0)->type;
    Value *raised = build_like(rw, LLVM_MAXIMUM, op, type, values_slice(operands, 0, 2));
    return converted_to(
        conversion, op,
        build_like(rw, LLVM_MINIMUM, op, type, VALUES(raised, values_at(operands, 2))));
}

static LOWERING_PATTERN(convert_sincos)
{
    const Type *type = values_at(operands, 0)->type;
    Value *sine = build_like(conversion->rw, LLVM_SIN, op, type, operands);
    Value *cosine = build_like(conversion->rw, LLVM_COS, op, type, operands);
    conversion_replace(conversion, op, VALUES(sine, cosine));
    return true;
}

/* LLVM's own op takes only a scalar i32 as the power. */
static LOWERING_PATTERN(convert_fpowi)
{
    return converted_to(conversion, op,
                        call_integer_power(conversion->rw, conversion->symbols,
                                           values_at(operands, 0), values_at(operands, 1)));
}

static Value *compare_with(Rewriter *rw, FloatPredicate predicate, Value *value, double bound)
{
    return llvm_fcmp(rw, predicate, value, llvm_float(rw, value->type, bound));
}

static LOWERING_PATTERN(convert_classification)
{
    static const double smallest_normal[] = {[FLOAT_F16] = 0x1p-14,
                                             [FLOAT_BF16] = FLT_MIN,
                                             [FLOAT_F32] = FLT_MIN,
                                             [FLOAT_F64] = DBL_MIN};
    Rewriter *rw = conversion->rw;
    Value *size = build_unary(rw, LLVM_FABS, values_at(operands, 0));
    FloatPredicate predicate = op_is(op, MATH_ISNAN)   ? CMPF_UNO
                               : op_is(op, MATH_ISINF) ? CMPF_OEQ
                                                       : CMPF_OLT;
    Value *holds = compare_with(rw, predicate, size, HUGE_VAL);
    if (op_is(op, MATH_ISNORMAL))
        holds = build_binary(
            rw, LLVM_AND, holds,
            compare_with(rw, CMPF_OGE, size, smallest_normal[type_scalar(size->type)->format]));
    return converted_to(conversion, op, holds);
}

/* ---- Integers ---- */

/* `data` is an intrinsic whose only attribute makes the result poison for one input, such as 0 for
 * `ctlz`. It is set to false. */
static LOWERING_PATTERN(convert_to_total_intrinsic)
{
    Context *context = conversion->context;
    const char *flag = op_info_of(context, data)->schema->parts[PART_ATTR].items[0].name;
    Op *call =
        build_op(conversion->rw, data, .operands = operands, .results = values_types(operands),
                 .attrs = ATTRS({flag, attr_bool(context, false)}));
    return converted_to(conversion, op, op_result(call, 0));
}

/* By squaring, one step for each bit, so that LLVM can fold a constant power. A negative power of
 * anything but 1 and -1 truncates to 0. */
static LOWERING_PATTERN(convert_ipowi)
{
    Rewriter *rw = conversion->rw;
    Value *base = values_at(operands, 0), *power = values_at(operands, 1);
    const Type *type = base->type;
    if (type_scalar(type)->width > WIDE_INT_MAX_WIDTH)
        return false;
    Value *zero = llvm_int(rw, type, 0), *one = llvm_int(rw, type, 1);
    Value *result = one, *square = base, *rest = power;
    for (unsigned bit = 0; bit < type_scalar(type)->width; bit++) {
        Value *is_odd = llvm_icmp(rw, CMPI_NE, build_binary(rw, LLVM_AND, rest, one), zero);
        result = llvm_select(rw, is_odd, build_binary(rw, LLVM_MUL, result, square), result);
        square = build_binary(rw, LLVM_MUL, square, square);
        rest = build_binary(rw, LLVM_LSHR, rest, one);
    }
    Value *shifted = build_binary(rw, LLVM_ADD, base, one);
    Value *is_large = llvm_icmp(rw, CMPI_UGT, shifted, llvm_int(rw, type, 2));
    Value *vanishes = build_binary(rw, LLVM_AND, is_large, llvm_icmp(rw, CMPI_SLT, power, zero));
    return converted_to(conversion, op, llvm_select(rw, vanishes, zero, result));
}

static const ConversionPattern patterns[] = {
    {MATH_ABSF, convert_directly, LLVM_FABS},
    {MATH_CEIL, convert_directly, LLVM_CEIL},
    {MATH_FLOOR, convert_directly, LLVM_FLOOR},
    {MATH_ROUND, convert_directly, LLVM_ROUND},
    {MATH_ROUNDEVEN, convert_directly, LLVM_ROUNDEVEN},
    {MATH_TRUNC, convert_directly, LLVM_FTRUNC},
    {MATH_SQRT, convert_directly, LLVM_SQRT},
    {MATH_EXP, convert_unless_own, LLVM_EXP},
    {MATH_EXP2, convert_unless_own, LLVM_EXP2},
    {MATH_LOG, convert_unless_own, LLVM_LOG},
    {MATH_LOG2, convert_unless_own, LLVM_LOG2},
    {MATH_LOG10, convert_directly, LLVM_LOG10},
    {MATH_SIN, convert_directly, LLVM_SIN},
    {MATH_COS, convert_directly, LLVM_COS},
    {MATH_POWF, convert_directly, LLVM_POW},
    {MATH_COPYSIGN, convert_directly, LLVM_COPYSIGN},
    {MATH_FMA, convert_directly, LLVM_FMA},
    {MATH_CTPOP, convert_directly, LLVM_CTPOP},
    {MATH_CBRT, convert_to_library_call, NULL},
    {MATH_EXPM1, convert_to_library_call, NULL},
    {MATH_LOG1P, convert_to_library_call, NULL},
    {MATH_TAN, convert_to_library_call, NULL},
    {MATH_ASIN, convert_to_library_call, NULL},
    {MATH_ACOS, convert_to_library_call, NULL},
    {MATH_ATAN, convert_to_library_call, NULL},
    {MATH_ATAN2, convert_to_library_call, NULL},
    {MATH_SINH, convert_to_library_call, NULL},
    {MATH_COSH, convert_to_library_call, NULL},
    {MATH_TANH, convert_unless_own, NULL},
    {MATH_ASINH, convert_to_library_call, NULL},
    {MATH_ACOSH, convert_to_library_call, NULL},
    {MATH_ATANH, convert_to_library_call, NULL},
    {MATH_ERF, convert_to_library_call, NULL},
    {MATH_ERFC, convert_to_library_call, NULL},
    {MATH_RSQRT, convert_rsqrt, NULL},
    {MATH_CLAMPF, convert_clamp, NULL},
    {MATH_SINCOS, convert_sincos, NULL},
    {MATH_FPOWI, convert_fpowi, NULL},
    {MATH_ISFINITE, convert_classification, NULL},
    {MATH_ISINF, convert_classification, NULL},
    {MATH_ISNAN, convert_classification, NULL},
    {MATH_ISNORMAL, convert_classification, NULL},
    {MATH_ABSI, convert_to_total_intrinsic, LLVM_ABS},
    {MATH_CTLZ, convert_to_total_intrinsic, LLVM_CTLZ},
    {MATH_CTTZ, convert_to_total_intrinsic, LLVM_CTTZ},
    {MATH_IPOWI, convert_ipowi, NULL},
    {0},
};

const ConversionRules math_to_llvm_rules = RULES_TO_LLVM(patterns);
