#include "passes/expand_arith.h"

#include "dialect/arith/arith.h"
#include "ir/fold.h"

enum {
    F32_MANTISSA_BITS = 23,
    BF16_SHIFT = 16, /* A bf16 is the upper half of an f32. */
};

static Value *with_int(Rewriter *rw, const OpDef *def, Value *a, int64_t b)
{
    return build_binary(rw, def, a, build_int(rw, a->type, b));
}

static Value *compare_with(Rewriter *rw, IntPredicate predicate, Value *a, int64_t b)
{
    return build_cmpi(rw, predicate, a, build_int(rw, a->type, b));
}

static Value *as_integer(Rewriter *rw, const OpDef *cast, Value *value, unsigned width)
{
    return build_cast(rw, cast, value,
                      type_with_scalar(value->type, type_integer(rw->context, width)));
}

static Value *bits_of(Rewriter *rw, Value *value)
{
    return as_integer(rw, ARITH_BITCAST, value, type_scalar(value->type)->width);
}

static Value *from_bits(Rewriter *rw, Value *bits, FloatFormat format)
{
    return build_cast(rw, ARITH_BITCAST, bits,
                      type_with_scalar(bits->type, type_float(rw->context, format)));
}

/* ---- Divisions and extrema ---- */

/* The machine's quotient, moved by `direction` if it was rounded the other way. */
static Value *expand_signed_division(Rewriter *rw, Value *a, Value *b, int direction)
{
    Value *quotient = build_binary(rw, ARITH_DIVSI, a, b);
    Value *is_inexact = build_cmpi(rw, CMPI_NE, a, build_binary(rw, ARITH_MULI, quotient, b));
    Value *zero = build_int(rw, a->type, 0);
    Value *a_is_negative = build_cmpi(rw, CMPI_SLT, a, zero);
    Value *b_is_negative = build_cmpi(rw, CMPI_SLT, b, zero);
    Value *points_away =
        build_cmpi(rw, direction > 0 ? CMPI_EQ : CMPI_NE, a_is_negative, b_is_negative);
    Value *moves = build_binary(rw, ARITH_ANDI, is_inexact, points_away);
    return build_select(rw, moves, with_int(rw, ARITH_ADDI, quotient, direction), quotient);
}

static Value *expand_unsigned_ceiling(Rewriter *rw, Value *a, Value *b)
{
    Value *zero = build_int(rw, a->type, 0);
    Value *is_zero = build_cmpi(rw, CMPI_EQ, a, zero);
    Value *below = build_binary(rw, ARITH_DIVUI, with_int(rw, ARITH_SUBI, a, 1), b);
    return build_select(rw, is_zero, zero, with_int(rw, ARITH_ADDI, below, 1));
}

/* A comparison takes -0 for +0. Equal numbers differ at most in their sign bit, which a maximum has
 * if both do, and a minimum if either does. */
static Value *order_zeros(Rewriter *rw, Value *a, Value *b, bool is_maximum, Value *extremum)
{
    Value *a_bits = bits_of(rw, a), *b_bits = bits_of(rw, b);
    Value *merged = build_binary(rw, is_maximum ? ARITH_ANDI : ARITH_ORI, a_bits, b_bits);
    merged = build_cast(rw, ARITH_BITCAST, merged, a->type);
    return build_select(rw, build_cmpf(rw, CMPF_OEQ, a, b), merged, extremum);
}

static Value *expand_float_extremum(Rewriter *rw, const Op *op)
{
    bool is_maximum = op_is(op, ARITH_MAXIMUMF) || op_is(op, ARITH_MAXNUMF);
    Value *a = op_operand(op, 0), *b = op_operand(op, 1);
    Value *extremum =
        build_select(rw, build_cmpf(rw, is_maximum ? CMPF_UGT : CMPF_ULT, a, b), a, b);
    if (!(op_fastmath(op) & FASTMATH_NSZ))
        extremum = order_zeros(rw, a, b, is_maximum, extremum);
    /* So far it is `a` if either is NaN. `b` takes its place if `tested` is NaN. */
    Value *tested = op_is(op, ARITH_MAXNUMF) || op_is(op, ARITH_MINNUMF) ? a : b;
    return build_select(rw, build_cmpf(rw, CMPF_UNO, tested, tested), b, extremum);
}

static Value *expand_binary(Rewriter *rw, const Op *op)
{
    static const struct {
        const OpDef *def;
        IntPredicate wins;
    } extrema[] = {{ARITH_MAXSI, CMPI_SGT},
                   {ARITH_MAXUI, CMPI_UGT},
                   {ARITH_MINSI, CMPI_SLT},
                   {ARITH_MINUI, CMPI_ULT}};
    Value *a = op_operand(op, 0), *b = op_operand(op, 1);
    for (size_t i = 0; i < COUNT_OF(extrema); i++)
        if (op_is(op, extrema[i].def))
            return build_select(rw, build_cmpi(rw, extrema[i].wins, a, b), a, b);
    if (op_is(op, ARITH_CEILDIVSI) || op_is(op, ARITH_FLOORDIVSI))
        return expand_signed_division(rw, a, b, op_is(op, ARITH_CEILDIVSI) ? 1 : -1);
    if (op_is(op, ARITH_CEILDIVUI))
        return expand_unsigned_ceiling(rw, a, b);
    return expand_float_extremum(rw, op);
}

/* ---- Narrow floats, to and from f32 ---- */

static Value *widen_bf16(Rewriter *rw, Value *value)
{
    Value *bits = as_integer(rw, ARITH_EXTUI, bits_of(rw, value), 32);
    return from_bits(rw, with_int(rw, ARITH_SHLI, bits, BF16_SHIFT), FLOAT_F32);
}

/* Adding just under a half, or a half if the kept part is odd, rounds ties to even. */
static Value *narrow_to_bf16(Rewriter *rw, Value *value)
{
    enum {
        UNDER_HALF = 0x7fff,
        QUIET_NAN = 0x7fc0,
    };
    Value *is_nan = build_cmpf(rw, CMPF_UNE, value, value);
    Value *bits = bits_of(rw, value);
    Value *is_odd = with_int(rw, ARITH_ANDI, with_int(rw, ARITH_SHRUI, bits, BF16_SHIFT), 1);
    Value *rounded =
        build_binary(rw, ARITH_ADDI, bits, with_int(rw, ARITH_ADDI, is_odd, UNDER_HALF));
    Value *half = as_integer(rw, ARITH_TRUNCI, with_int(rw, ARITH_SHRUI, rounded, BF16_SHIFT), 16);
    return from_bits(rw, build_select(rw, is_nan, build_int(rw, half->type, QUIET_NAN), half),
                     FLOAT_BF16);
}

/* An f8E8M0FNU is just the exponent of an f32. All ones is NaN, and 0 stands for 2^-127, which is
 * a subnormal f32. */
static Value *widen_exponent(Rewriter *rw, Value *value)
{
    Value *bits = bits_of(rw, value);
    Value *wide =
        with_int(rw, ARITH_SHLI, as_integer(rw, ARITH_EXTUI, bits, 32), F32_MANTISSA_BITS);
    Value *least = build_int(rw, wide->type, 1 << (F32_MANTISSA_BITS - 1));
    wide = build_select(rw, compare_with(rw, CMPI_EQ, bits, 0), least, wide);
    Value *is_nan = compare_with(rw, CMPI_EQ, bits, -1);
    return from_bits(rw, build_select(rw, is_nan, build_int(rw, wide->type, -1), wide), FLOAT_F32);
}

static Value *narrow_to_exponent(Rewriter *rw, Value *value)
{
    Value *exponent = with_int(rw, ARITH_SHRUI, bits_of(rw, value), F32_MANTISSA_BITS);
    return from_bits(rw, as_integer(rw, ARITH_TRUNCI, exponent, 8), FLOAT_F8E8M0FNU);
}

/* What the low three bits of an f4E2M1FN stand for. The fourth is the sign. */
static const double f4_magnitudes[] = {0, 0.5, 1, 1.5, 2, 3, 4, 6};

static Value *widen_f4(Rewriter *rw, Value *value)
{
    const Type *type = type_with_scalar(value->type, type_float(rw->context, FLOAT_F32));
    Value *bits = bits_of(rw, value);
    Value *code = with_int(rw, ARITH_ANDI, bits, COUNT_OF(f4_magnitudes) - 1);
    Value *size = build_float(rw, type, 0);
    for (size_t i = 1; i < COUNT_OF(f4_magnitudes); i++) {
        Value *matches = compare_with(rw, CMPI_EQ, code, (int64_t)i);
        size = build_select(rw, matches, build_float(rw, type, f4_magnitudes[i]), size);
    }
    Value *is_negative = compare_with(rw, CMPI_SLT, bits, 0);
    return build_select(rw, is_negative, build_unary(rw, ARITH_NEGF, size), size);
}

/* Takes the nearest magnitude, and the even one of two. NaN becomes the largest. */
static Value *narrow_to_f4(Rewriter *rw, Value *value)
{
    const Type *type = type_with_scalar(value->type, type_integer(rw->context, 4));
    Value *is_negative = compare_with(rw, CMPI_SLT, bits_of(rw, value), 0);
    Value *size = build_select(rw, is_negative, build_unary(rw, ARITH_NEGF, value), value);
    Value *code = build_int(rw, type, 0);
    for (size_t i = 1; i < COUNT_OF(f4_magnitudes); i++) {
        Value *middle = build_float(rw, value->type, (f4_magnitudes[i - 1] + f4_magnitudes[i]) / 2);
        Value *reaches = build_cmpf(rw, i % 2 == 0 ? CMPF_UGE : CMPF_UGT, size, middle);
        code = build_select(rw, reaches, build_int(rw, type, (int64_t)i), code);
    }
    Value *negated = with_int(rw, ARITH_ORI, code, COUNT_OF(f4_magnitudes));
    return from_bits(rw, build_select(rw, is_negative, negated, code), FLOAT_F4E2M1FN);
}

/* ---- Casts ---- */

static FloatFormat format_of(const Value *value)
{
    return type_scalar(value->type)->format;
}

/* Whether the op is a cast from or to one of `formats` that can go through f32 in one step. */
static bool is_chosen_cast(const Op *op, unsigned formats)
{
    bool widens = op_is(op, ARITH_EXTF);
    if ((!widens && !op_is(op, ARITH_TRUNCF)) || op_find_attr(op, "roundingmode"))
        return false;
    const Value *narrow = widens ? op_operand(op, 0) : op_result(op, 0);
    const Value *wide = widens ? op_result(op, 0) : op_operand(op, 0);
    return (formats >> format_of(narrow) & 1) &&
           (format_of(narrow) != FLOAT_BF16 || format_of(wide) == FLOAT_F32);
}

/* Builds nothing if the value has that format. */
static Value *convert_float(Rewriter *rw, const Op *origin, Value *value, FloatFormat format)
{
    const Type *scalar = type_float(rw->context, format);
    if (type_scalar(value->type) == scalar)
        return value;
    bool widens = type_scalar(value->type)->width < scalar->width;
    Value *result = build_cast(rw, widens ? ARITH_EXTF : ARITH_TRUNCF, value,
                               type_with_scalar(value->type, scalar));
    rewriter_set_attr(rw, value_op(result), "fastmath", op_find_attr(origin, "fastmath"));
    return result;
}

static Value *expand_cast(Rewriter *rw, const Op *op)
{
    Value *value = op_operand(op, 0);
    FloatFormat from = format_of(value), to = format_of(op_result(op, 0));
    if (op_is(op, ARITH_EXTF))
        return convert_float(rw, op,
                             from == FLOAT_BF16        ? widen_bf16(rw, value)
                             : from == FLOAT_F8E8M0FNU ? widen_exponent(rw, value)
                                                       : widen_f4(rw, value),
                             to);
    /* Going through f32 would round twice. */
    if (to == FLOAT_F4E2M1FN && type_scalar(value->type)->width > 32)
        return narrow_to_f4(rw, value);
    value = convert_float(rw, op, value, FLOAT_F32);
    return to == FLOAT_BF16        ? narrow_to_bf16(rw, value)
           : to == FLOAT_F8E8M0FNU ? narrow_to_exponent(rw, value)
                                   : narrow_to_f4(rw, value);
}

/* Only the exponent of the scale counts. */
static Value *expand_scaling(Rewriter *rw, const Op *op)
{
    bool widens = op_is(op, ARITH_SCALING_EXTF);
    Value *value = op_operand(op, 0);
    FloatFormat to = format_of(op_result(op, 0));
    Value *scale = convert_float(rw, op, op_operand(op, 1), FLOAT_F8E8M0FNU);
    scale = convert_float(rw, op, scale, widens ? to : format_of(value));
    if (widens)
        value = convert_float(rw, op, value, to);
    value = build_binary(rw, widens ? ARITH_MULF : ARITH_DIVF, value, scale);
    set_fastmath(rw, value_op(value), op_fastmath(op));
    if (widens)
        return value;
    value = convert_float(rw, op, value, to);
    rewriter_set_attr(rw, value_op(value), "roundingmode", op_find_attr(op, "roundingmode"));
    return value;
}

/* ---- The walk ---- */

static bool is_scaling(const Op *op)
{
    if (!op_is(op, ARITH_SCALING_EXTF) && !op_is(op, ARITH_SCALING_TRUNCF))
        return false;
    const Value *scale = op_operand(op, 1);
    const Value *wide = op_is(op, ARITH_SCALING_EXTF) ? op_result(op, 0) : op_operand(op, 0);
    return type_scalar(wide->type)->width > 8 &&
           (format_of(scale) == FLOAT_F8E8M0FNU || type_scalar(scale->type)->width > 8);
}

static bool is_compound(const Op *op)
{
    static const OpDef *const defs[] = {
        ARITH_CEILDIVSI, ARITH_CEILDIVUI, ARITH_FLOORDIVSI, ARITH_MAXSI,
        ARITH_MAXUI,     ARITH_MINSI,     ARITH_MINUI,      ARITH_MAXIMUMF,
        ARITH_MINIMUMF,  ARITH_MAXNUMF,   ARITH_MINNUMF,
    };
    for (size_t i = 0; i < COUNT_OF(defs); i++)
        if (op_is(op, defs[i]))
            return true;
    return false;
}

/* A constant needs a static shape, and an extremum needs none. */
static bool has_room_for_constants(const Op *op)
{
    const Type *type = op_result_type(op);
    bool divides =
        op_is(op, ARITH_CEILDIVSI) || op_is(op, ARITH_CEILDIVUI) || op_is(op, ARITH_FLOORDIVSI);
    return (op->operand_count == 2 && !divides) ||
           (type->kind != TYPE_UNRANKED_TENSOR && type_dynamic_dimension_count(type) == 0);
}

void expand_arith(Rewriter *rw, Op *root, unsigned formats)
{
    /* The walk goes back over what it builds, which may hold more to expand. */
    for (Op *op = op_next_preorder(root, root); op;) {
        if (!(is_compound(op) || is_scaling(op) || is_chosen_cast(op, formats)) ||
            !has_room_for_constants(op)) {
            op = op_next_preorder(op, root);
            continue;
        }
        Op *previous = op->previous;
        Block *block = op->block;
        ValueVec known = {0};
        rewriter_before(rw, op);
        replace_with(rw, op,
                     fold_op(rw, op, &known) ? known.items[0]
                     : is_compound(op)       ? expand_binary(rw, op)
                     : is_scaling(op)        ? expand_scaling(rw, op)
                                             : expand_cast(rw, op));
        vec_free(&known);
        op = previous       ? op_next_skipping(previous, root)
             : block->first ? block->first
                            : op_next_skipping(block_parent(block), root);
    }
}
