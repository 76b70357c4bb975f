/* Folds of integer arithmetic. An operation whose result is undefined, such as a division by
 * zero, is not folded. */
#include "dialect/arith/hooks.h"

/* ---- One lane ---- */

typedef enum Rounding {
    TOWARD_ZERO,
    UPWARD,
    DOWNWARD,
} Rounding;

static bool divide(WideInt a, WideInt b, bool is_signed, Rounding rounding, WideInt *quotient)
{
    bool overflows =
        is_signed && wide_equal(a, wide_signed_min(a.width)) && wide_is_zero(wide_not(b));
    if (wide_is_zero(b) || overflows)
        return false;

    *quotient = wide_divide(a, b, is_signed);
    if (rounding == TOWARD_ZERO || wide_is_zero(wide_remainder(a, b, is_signed)))
        return true;
    bool is_negative = is_signed && wide_is_negative(a) != wide_is_negative(b);
    if (is_negative == (rounding == DOWNWARD))
        *quotient = wide_add(*quotient, wide_from_signed(a.width, is_negative ? -1 : 1));
    return true;
}

static const Attr *quotient_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    Rounding rounding = TOWARD_ZERO;
    if (op_is(op, ARITH_CEILDIVSI) || op_is(op, ARITH_CEILDIVUI))
        rounding = UPWARD;
    else if (op_is(op, ARITH_FLOORDIVSI))
        rounding = DOWNWARD;
    bool is_signed = !op_is(op, ARITH_DIVUI) && !op_is(op, ARITH_CEILDIVUI);

    /* MLIR does not fold this op if it would have to negate the least integer. */
    WideInt least = wide_signed_min(type->width);
    if (op_is(op, ARITH_CEILDIVSI) &&
        (wide_equal(attr_wide(operands[0]), least) || wide_equal(attr_wide(operands[1]), least)))
        return NULL;

    WideInt quotient;
    if (!divide(attr_wide(operands[0]), attr_wide(operands[1]), is_signed, rounding, &quotient))
        return NULL;
    return attr_wide_integer(type, quotient);
}

static const Attr *remainder_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    WideInt divisor = attr_wide(operands[1]);
    if (wide_is_zero(divisor))
        return NULL;
    return attr_wide_integer(
        type, wide_remainder(attr_wide(operands[0]), divisor, op_is(op, ARITH_REMSI)));
}

static const Attr *shift_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    WideInt value = attr_wide(operands[0]);
    WideInt amount = attr_wide(operands[1]);
    if (wide_active_bits(amount) > 32 || amount.words[0] >= type->width)
        return NULL;
    unsigned count = (unsigned)amount.words[0];
    return attr_wide_integer(type, op_is(op, ARITH_SHLI)
                                       ? wide_shift_left(value, count)
                                       : wide_shift_right(value, count, op_is(op, ARITH_SHRSI)));
}

/* The operations that have a result for any operands. */
static const Attr *total_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    static const struct {
        const OpDef *def;
        WideInt (*compute)(WideInt a, WideInt b);
    } operations[] = {
        {ARITH_ADDI, wide_add},
        {ARITH_SUBI, wide_subtract},
        {ARITH_MULI, wide_multiply},
        {ARITH_ANDI, wide_and},
        {ARITH_ORI, wide_or},
        {ARITH_XORI, wide_xor},
        {ARITH_ADDUI_EXTENDED, wide_add},
        {ARITH_MULSI_EXTENDED, wide_multiply},
        {ARITH_MULUI_EXTENDED, wide_multiply},
    };
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (op_is(op, operations[i].def))
            return attr_wide_integer(
                type, operations[i].compute(attr_wide(operands[0]), attr_wide(operands[1])));
    return NULL;
}

static bool is_maximum(const Op *op)
{
    return op_is(op, ARITH_MAXSI) || op_is(op, ARITH_MAXUI);
}

static bool is_signed_extremum(const Op *op)
{
    return op_is(op, ARITH_MAXSI) || op_is(op, ARITH_MINSI);
}

static const Attr *extremum_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    (void)type;
    int order =
        wide_compare(attr_wide(operands[0]), attr_wide(operands[1]), is_signed_extremum(op));
    return operands[(order < 0) == is_maximum(op) ? 1 : 0];
}

static const Attr *carry_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    (void)op;
    WideInt a = attr_wide(operands[0]);
    return attr_integer(type, wide_compare(wide_add(a, attr_wide(operands[1])), a, false) < 0);
}

static const Attr *high_half_lane(const Op *op, const Attr *const *operands, const Type *type)
{
    unsigned width = type->width;
    if (2 * width > WIDE_INT_MAX_WIDTH)
        return NULL;
    bool is_signed = op_is(op, ARITH_MULSI_EXTENDED);
    WideInt product = wide_multiply(wide_resize(attr_wide(operands[0]), 2 * width, is_signed),
                                    wide_resize(attr_wide(operands[1]), 2 * width, is_signed));
    return attr_wide_integer(type,
                             wide_resize(wide_shift_right(product, width, false), width, false));
}

/* ---- Identities ---- */

static Value *lhs(const Op *op)
{
    return op_operand(op, 0);
}

static Value *rhs(const Op *op)
{
    return op_operand(op, 1);
}

static bool fold_to_int(const Op *op, Folded *results, size_t result, int64_t value)
{
    return fold_to_constant(&results[result], constant_filled(op_result(op, result)->type, value));
}

/* If `value` is a `def` with `known` as either operand, returns the other operand. */
static Value *other_operand(const Value *value, const OpDef *def, const Value *known)
{
    const Op *op = value_op_if(value, def);
    if (!op)
        return NULL;
    if (rhs(op) == known)
        return lhs(op);
    return lhs(op) == known ? rhs(op) : NULL;
}

/* If `value` is a - `subtrahend`, returns a. */
static Value *minuend(const Value *value, const Value *subtrahend)
{
    const Op *op = value_op_if(value, ARITH_SUBI);
    return op && rhs(op) == subtrahend ? lhs(op) : NULL;
}

static bool is_complement_of(const Value *value, const Value *original)
{
    const Op *op = value_op_if(value, ARITH_XORI);
    return op && lhs(op) == original && constant_is_int(value_constant(rhs(op)), -1);
}

static bool has_complementary_operands(const Op *op)
{
    return is_complement_of(lhs(op), rhs(op)) || is_complement_of(rhs(op), lhs(op));
}

bool arith_fold_addi(const Op *op, const Attr *const *constants, Folded *results)
{
    if (constant_is_int(constants[1], 0))
        return fold_to_value(results, lhs(op));
    return fold_to_value(results, minuend(lhs(op), rhs(op))) ||
           fold_to_value(results, minuend(rhs(op), lhs(op))) ||
           fold_lanes(op, constants, results, 0, total_lane);
}

bool arith_fold_subi(const Op *op, const Attr *const *constants, Folded *results)
{
    if (lhs(op) == rhs(op) && fold_to_int(op, results, 0, 0))
        return true;
    if (constant_is_int(constants[1], 0))
        return fold_to_value(results, lhs(op));
    return fold_to_value(results, other_operand(lhs(op), ARITH_ADDI, rhs(op))) ||
           fold_lanes(op, constants, results, 0, total_lane);
}

bool arith_fold_muli(const Op *op, const Attr *const *constants, Folded *results)
{
    if (constant_is_int(constants[1], 0))
        return fold_to_value(results, rhs(op));
    if (constant_is_int(constants[1], 1))
        return fold_to_value(results, lhs(op));
    return fold_lanes(op, constants, results, 0, total_lane);
}

bool arith_fold_rounded_division(const Op *op, const Attr *const *constants, Folded *results)
{
    if (constant_is_int(constants[1], 1))
        return fold_to_value(results, lhs(op));
    return fold_lanes(op, constants, results, 0, quotient_lane);
}

bool arith_fold_division(const Op *op, const Attr *const *constants, Folded *results)
{
    /* (a * b) / b is a, provided that the product did not wrap. */
    Value *factor = other_operand(lhs(op), ARITH_MULI, rhs(op));
    unsigned no_wrap = op_is(op, ARITH_DIVSI) ? OVERFLOW_NSW : OVERFLOW_NUW;
    if (factor && (op_overflow(value_op(lhs(op))) & no_wrap))
        return fold_to_value(results, factor);
    return arith_fold_rounded_division(op, constants, results);
}

bool arith_fold_remainder(const Op *op, const Attr *const *constants, Folded *results)
{
    if (constant_is_int(constants[1], 1))
        return fold_to_int(op, results, 0, 0);
    return fold_lanes(op, constants, results, 0, remainder_lane);
}

/* `absorbing` is the number that decides the result alone: 0 for and, and -1 for or. */
static bool fold_lattice(const Op *op, const Attr *const *constants, Folded *results,
                         int64_t absorbing)
{
    if (constant_is_int(constants[1], absorbing))
        return fold_to_value(results, rhs(op));
    if (constant_is_int(constants[1], ~absorbing) || lhs(op) == rhs(op))
        return fold_to_value(results, lhs(op));
    if (has_complementary_operands(op))
        return fold_to_int(op, results, 0, absorbing);
    return fold_lanes(op, constants, results, 0, total_lane);
}

bool arith_fold_andi(const Op *op, const Attr *const *constants, Folded *results)
{
    for (size_t i = 0; i < 2; i++)
        if (other_operand(op_operand(op, i), ARITH_ANDI, op_operand(op, 1 - i)))
            return fold_to_value(results, op_operand(op, i));
    return fold_lattice(op, constants, results, 0);
}

bool arith_fold_ori(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_lattice(op, constants, results, -1);
}

bool arith_fold_xori(const Op *op, const Attr *const *constants, Folded *results)
{
    if (constant_is_int(constants[1], 0))
        return fold_to_value(results, lhs(op));
    if (lhs(op) == rhs(op))
        return fold_to_int(op, results, 0, 0);
    return fold_to_value(results, other_operand(lhs(op), ARITH_XORI, rhs(op))) ||
           fold_to_value(results, other_operand(rhs(op), ARITH_XORI, lhs(op))) ||
           fold_lanes(op, constants, results, 0, total_lane);
}

bool arith_fold_shift(const Op *op, const Attr *const *constants, Folded *results)
{
    if (constant_is_int(constants[1], 0))
        return fold_to_value(results, lhs(op));
    return fold_lanes(op, constants, results, 0, shift_lane);
}

bool arith_fold_extremum(const Op *op, const Attr *const *constants, Folded *results)
{
    if (lhs(op) == rhs(op))
        return fold_to_value(results, lhs(op));

    const Attr *bound = uniform_integer(constants[1]);
    if (bound) {
        unsigned width = bound->type->width;
        WideInt least =
            is_signed_extremum(op) ? wide_signed_min(width) : wide_from_signed(width, 0);
        if (wide_equal(attr_wide(bound), least))
            return fold_to_value(results, is_maximum(op) ? lhs(op) : rhs(op));
        if (wide_equal(attr_wide(bound), wide_not(least)))
            return fold_to_value(results, is_maximum(op) ? rhs(op) : lhs(op));
    }
    return fold_lanes(op, constants, results, 0, extremum_lane);
}

bool arith_fold_addui_extended(const Op *op, const Attr *const *constants, Folded *results)
{
    if (constant_is_int(constants[1], 0))
        return fold_to_value(results, lhs(op)) && fold_to_int(op, results, 1, 0);
    return fold_lanes(op, constants, results, 0, total_lane) &&
           fold_lanes(op, constants, results, 1, carry_lane);
}

bool arith_fold_extended_product(const Op *op, const Attr *const *constants, Folded *results)
{
    if (constant_is_int(constants[1], 0))
        return fold_to_int(op, results, 0, 0) && fold_to_int(op, results, 1, 0);
    if (op_is(op, ARITH_MULUI_EXTENDED) && constant_is_int(constants[1], 1))
        return fold_to_value(results, lhs(op)) && fold_to_int(op, results, 1, 0);
    return fold_lanes(op, constants, results, 0, total_lane) &&
           fold_lanes(op, constants, results, 1, high_half_lane);
}
