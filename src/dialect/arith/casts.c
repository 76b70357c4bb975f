/* Folds and patterns of the casts. */
#include "dialect/arith/hooks.h"

#include <math.h>

static Value *input(const Op *cast)
{
    return op_operand(cast, 0);
}

static unsigned width_of(const Value *value)
{
    return type_scalar(value->type)->width;
}

/* The extension, of an integer or a float, that defines `value`; or NULL. */
static Op *extension_of(const Value *value)
{
    Op *op = value_op(value);
    return op_is(op, ARITH_EXTSI) || op_is(op, ARITH_EXTUI) || op_is(op, ARITH_EXTF) ? op : NULL;
}

/* ---- One lane ---- */

static const Attr *resize_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    bool is_signed = op_is(op, ARITH_EXTSI) || op_is(op, ARITH_INDEX_CAST);
    return attr_wide_integer(type, wide_resize(attr_wide(operands[0]), type->width, is_signed));
}

/* Only conversions that lose nothing are folded, so the rounding mode never matters. */
static const Attr *reformat_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    (void)op;
    const Attr *result = attr_float(type, attr_double(operands[0]));
    return attr_float(operands[0]->type, attr_double(result)) == operands[0] ? result : NULL;
}

static const Attr *int_to_float_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    WideInt value = attr_wide(operands[0]);
    bool is_negative = op_is(op, ARITH_SITOFP) && wide_is_negative(value);
    if (is_negative)
        value = wide_negate(value);

    /* Round to odd: keep more bits than the format has, and set the last if any were cut
     * off. The one rounding that follows, to a double or from one, then gives the
     * correctly rounded result. */
    unsigned kept = type->format == FLOAT_F64 ? 64 : float_precision(FLOAT_F64);
    unsigned cut = MAX(wide_active_bits(value), kept) - kept;
    WideInt top = wide_shift_right(value, cut, false);
    uint64_t digits = top.words[0] | !wide_equal(wide_shift_left(top, cut), value);
    double size = ldexp((double)digits, (int)cut);
    return attr_float(type, is_negative ? -size : size);
}

static const Attr *float_to_int_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    double value = trunc(attr_double(operands[0]));
    bool is_signed = op_is(op, ARITH_FPTOSI);
    double limit = ldexp(1.0, (int)type->width - is_signed);
    if (!(value < limit && value >= (is_signed ? -limit : 0.0)))
        return NULL;

    int exponent;
    (void)frexp(value, &exponent);
    int shift = MAX(exponent - 63, 0);
    WideInt digits = wide_from_signed(type->width, (int64_t)ldexp(value, -shift));
    return attr_wide_integer(type, wide_shift_left(digits, (unsigned)shift));
}

static const Attr *bitcast_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    (void)op;
    const Attr *source = operands[0];
    if (source->type == type)
        return source;
    uint64_t bits = source->kind == ATTR_FLOAT ? source->bits : (uint64_t)attr_int(source);
    return type->kind == TYPE_FLOAT ? attr_float_bits(type, low_bits(bits, type->width))
                                    : attr_integer(type, (int64_t)bits);
}

/* ---- Folds ---- */

bool arith_fold_resize(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_lanes(op, constants, results, 0, resize_lane);
}

bool arith_fold_truncation(const Op *op, const Attr *const *constants, Folded *results)
{
    const Op *extension = extension_of(input(op));
    if (extension && input(extension)->type == op_result_type(op))
        return fold_to_value(results, input(extension));
    return fold_lanes(op, constants, results, 0,
                      op_is(op, ARITH_TRUNCI) ? resize_lane : reformat_lane);
}

bool arith_fold_extf(const Op *op, const Attr *const *constants, Folded *results)
{
    const Op *rounding = value_op_if(input(op), ARITH_TRUNCF);
    if (rounding && input(rounding)->type == op_result_type(op) &&
        (op_fastmath(op) & op_fastmath(rounding) & FASTMATH_CONTRACT))
        return fold_to_value(results, input(rounding));
    return fold_lanes(op, constants, results, 0, reformat_lane);
}

bool arith_fold_int_to_float(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_lanes(op, constants, results, 0, int_to_float_lane);
}

bool arith_fold_float_to_int(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_lanes(op, constants, results, 0, float_to_int_lane);
}

bool arith_fold_bitcast(const Op *op, const Attr *const *constants, Folded *results)
{
    if (input(op)->type == op_result_type(op))
        return fold_to_value(results, input(op));
    return fold_lanes(op, constants, results, 0, bitcast_lane);
}

/* Makes `op` use the operand of `inner`, the cast that it uses now. Fails if `inner` is NULL. */
static bool skip_cast(Rewriter *rw, Op *op, const Op *inner)
{
    if (!inner || inner == op)
        return false;
    rewriter_set_operand(rw, op, 0, input(inner));
    return true;
}

bool arith_normalize_extension(Rewriter *rw, Op *op)
{
    return skip_cast(rw, op, value_op_if(input(op), op_def(op)));
}

bool arith_normalize_truncation(Rewriter *rw, Op *op)
{
    const Op *extension = extension_of(input(op));
    if (extension && width_of(input(extension)) > width_of(op_result(op, 0)))
        return skip_cast(rw, op, extension);

    /* Two float truncations round differently from one, but integer truncations compose. */
    const Op *inner = value_op_if(input(op), ARITH_TRUNCI);
    if (inner && op_overflow(op) != 0)
        set_overflow(rw, op, op_overflow(op) & op_overflow(inner));
    return skip_cast(rw, op, inner);
}

/* ---- Patterns ---- */

/* Replaces `op` by a cast like `inner` that goes straight to the type of `op`. */
static bool recast(Rewriter *rw, Op *op, const Op *inner)
{
    return replace_with(rw, op, build_cast(rw, op_def(inner), input(inner), op_result_type(op)));
}

/* The sign of a value that was widened with zeros is 0. */
static bool extend_with_zeros(Rewriter *rw, Op *op)
{
    const Op *inner = value_op_if(input(op), ARITH_EXTUI);
    return inner && recast(rw, op, inner);
}

static bool extend_less(Rewriter *rw, Op *op)
{
    const Op *inner = extension_of(input(op));
    return inner && width_of(input(inner)) < width_of(op_result(op, 0)) && recast(rw, op, inner);
}

/* If a truncation drops all the bits that a shift brought in, the shift may be a logical one. */
static bool shift_without_sign(Rewriter *rw, Op *op)
{
    const Op *shift = value_op_if(input(op), ARITH_SHRSI);
    int64_t dropped = width_of(input(op)) - width_of(op_result(op, 0));
    if (!shift || !constant_is_int(value_constant(op_operand(shift, 1)), dropped))
        return false;
    Op *logical =
        build_op(rw, ARITH_SHRUI, .operands = op_operands(shift), .results = TYPES(input(op)->type),
                 .attrs = ATTRS({"isExact", op_find_attr(shift, "isExact")}));
    return replace_with(rw, op,
                        build_cast(rw, ARITH_TRUNCI, op_result(logical, 0), op_result_type(op)));
}

/* Only where the first conversion is exact, because two roundings differ from one. */
static bool convert_to_narrow_float(Rewriter *rw, Op *op)
{
    const Op *inner = value_op(input(op));
    if ((!op_is(inner, ARITH_SITOFP) && !op_is(inner, ARITH_UITOFP)) ||
        op_find_attr(op, "roundingmode"))
        return false;
    FloatFormat format = type_scalar(input(op)->type)->format;
    return float_is_native(format) && width_of(input(inner)) <= float_precision(format) &&
           recast(rw, op, inner);
}

/* Only where the type in the middle holds every bit. */
static bool cancel_index_casts(Rewriter *rw, Op *op)
{
    const Op *inner = value_op_if(input(op), op_def(op));
    return inner && input(inner)->type == op_result_type(op) &&
           width_of(input(op)) >= width_of(input(inner)) && replace_with(rw, op, input(inner));
}

static bool absorb_extension(Rewriter *rw, Op *op)
{
    return skip_cast(
        rw, op, value_op_if(input(op), op_is(op, ARITH_INDEX_CAST) ? ARITH_EXTSI : ARITH_EXTUI));
}

static bool merge_bitcasts(Rewriter *rw, Op *op)
{
    return skip_cast(rw, op, value_op_if(input(op), ARITH_BITCAST));
}

const Pattern arith_cast_patterns[] = {
    {ARITH_EXTSI, "extend-with-zeros", extend_with_zeros},
    {ARITH_TRUNCI, "extend-less", extend_less},
    {ARITH_TRUNCI, "shift-without-sign", shift_without_sign},
    {ARITH_TRUNCF, "convert-to-narrow-float", convert_to_narrow_float},
    {ARITH_INDEX_CAST, "cancel-index-casts", cancel_index_casts},
    {ARITH_INDEX_CAST, "absorb-extension", absorb_extension},
    {ARITH_INDEX_CASTUI, "cancel-index-casts", cancel_index_casts},
    {ARITH_INDEX_CASTUI, "absorb-extension", absorb_extension},
    {ARITH_BITCAST, "merge-bitcasts", merge_bitcasts},
    {0},
};
