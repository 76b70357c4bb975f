/* Canonicalization of the binary ops. */
#include "dialect/arith/hooks.h"

/* An addition or a subtraction of a variable and a constant. */
typedef struct Offset {
    Value *variable;
    WideInt constant;
    bool subtracts_variable, subtracts_constant;
} Offset;

static const Attr *integer_operand(const Op *op, size_t index)
{
    const Attr *constant = value_constant(op_operand(op, index));
    return constant && constant->kind == ATTR_INTEGER ? constant : NULL;
}

static bool match_offset(const Op *op, Offset *match)
{
    bool subtracts = op_is(op, ARITH_SUBI);
    if (!subtracts && !op_is(op, ARITH_ADDI))
        return false;

    const Attr *right = integer_operand(op, 1);
    const Attr *left = subtracts ? integer_operand(op, 0) : NULL;
    if (right)
        *match = (Offset){op_operand(op, 0), attr_wide(right), false, subtracts};
    else if (left)
        *match = (Offset){op_operand(op, 1), attr_wide(left), true, false};
    return right || left;
}

/* Whether a number keeps its value in `width` bits. */
static bool fits_in(WideInt number, unsigned width, bool is_signed)
{
    return wide_equal(wide_resize(wide_resize(number, width, false), number.width, is_signed),
                      number);
}

/* The constant of `merged`, which does what `inner` and then `outer` do, computed
 * in `width` bits. */
static WideInt merged_constant(Offset outer, Offset inner, Offset merged, unsigned width,
                               bool is_signed)
{
    WideInt a = wide_resize(outer.constant, width, is_signed);
    WideInt b = wide_resize(inner.constant, width, is_signed);
    WideInt sum =
        wide_add(outer.subtracts_constant ? wide_negate(a) : a,
                 inner.subtracts_constant != outer.subtracts_variable ? wide_negate(b) : b);
    return merged.subtracts_constant ? wide_negate(sum) : sum;
}

/* A no-wrap flag carries over only if the new constant has not wrapped itself. */
static unsigned exact_flags(Offset outer, Offset inner, Offset merged)
{
    unsigned width = outer.constant.width, flags = 0;
    if (width + 2 > WIDE_INT_MAX_WIDTH)
        return 0;
    if (fits_in(merged_constant(outer, inner, merged, width + 2, true), width, true))
        flags |= OVERFLOW_NSW;
    if (fits_in(merged_constant(outer, inner, merged, width + 2, false), width, false))
        flags |= OVERFLOW_NUW;
    return flags;
}

/* (x + 2) - 5 is x + -3, and so on for every mixture of the two ops. Two subtractions
 * from x stay one. */
static bool merge_offsets(Rewriter *rw, Op *op)
{
    Offset outer;
    Offset inner;
    if (!match_offset(op, &outer) || !match_offset(value_op(outer.variable), &inner))
        return false;

    Offset merged = {.subtracts_variable = outer.subtracts_variable != inner.subtracts_variable,
                     .subtracts_constant = outer.subtracts_constant && inner.subtracts_constant};
    unsigned flags = op_overflow(op) & op_overflow(value_op(outer.variable));
    if (flags != 0)
        flags &= exact_flags(outer, inner, merged);
    Value *x = inner.variable;
    Value *constant = build_constant(
        rw,
        attr_wide_integer(x->type, merged_constant(outer, inner, merged, x->type->width, true)));
    if (merged.subtracts_variable)
        return replace_with(rw, op, build_with_overflow(rw, ARITH_SUBI, constant, x, flags));
    const OpDef *def = merged.subtracts_constant ? ARITH_SUBI : ARITH_ADDI;
    return replace_with(rw, op, build_with_overflow(rw, def, x, constant, flags));
}

static bool signed_product_fits(WideInt a, WideInt b)
{
    unsigned twice = 2 * a.width;
    return twice <= WIDE_INT_MAX_WIDTH &&
           fits_in(wide_multiply(wide_resize(a, twice, true), wide_resize(b, twice, true)), a.width,
                   true);
}

static bool merge_factors(Rewriter *rw, Op *op)
{
    const Op *inner = value_op_if(op_operand(op, 0), ARITH_MULI);
    const Attr *a = inner ? integer_operand(inner, 1) : NULL;
    const Attr *b = a ? integer_operand(op, 1) : NULL;
    if (!b)
        return false;
    /* If the unsigned product wraps, the variable must have been 0, and any factor will do. */
    unsigned flags = op_overflow(op) & op_overflow(inner);
    if (!signed_product_fits(attr_wide(a), attr_wide(b)))
        flags &= ~(unsigned)OVERFLOW_NSW;
    Value *factor =
        build_constant(rw, attr_wide_integer(a->type, wide_multiply(attr_wide(a), attr_wide(b))));
    return replace_with(rw, op,
                        build_with_overflow(rw, ARITH_MULI, op_operand(inner, 0), factor, flags));
}

/* x + y * -1 is x - y. */
static bool subtract_negation(Rewriter *rw, Op *op)
{
    for (size_t i = 2; i-- > 0;) {
        const Op *product = value_op_if(op_operand(op, i), ARITH_MULI);
        if (product && constant_is_int(value_constant(op_operand(product, 1)), -1))
            return replace_with(
                rw, op,
                build_binary(rw, ARITH_SUBI, op_operand(op, 1 - i), op_operand(product, 0)));
    }
    return false;
}

/* (a - b) - a is 0 - b. */
static bool cancel_minuend(Rewriter *rw, Op *op)
{
    const Op *inner = value_op_if(op_operand(op, 0), ARITH_SUBI);
    if (!inner || op_operand(inner, 0) != op_operand(op, 1))
        return false;
    const Attr *zero = constant_filled(op_result(op, 0)->type, 0);
    if (!zero)
        return false;
    unsigned flags = op_overflow(op) & op_overflow(inner);
    return replace_with(
        rw, op,
        build_with_overflow(rw, ARITH_SUBI, build_constant(rw, zero), op_operand(inner, 1), flags));
}

static bool drop_unused_high_part(Rewriter *rw, Op *op)
{
    if (value_is_used(op_result(op, 1)))
        return false;
    const OpDef *plain = op_is(op, ARITH_ADDUI_EXTENDED) ? ARITH_ADDI : ARITH_MULI;
    rewriter_replace_uses(rw, op_result(op, 0),
                          build_binary(rw, plain, op_operand(op, 0), op_operand(op, 1)));
    rewriter_erase_op(rw, op);
    return true;
}

/* The high half of x * 1 is the sign of x. */
static bool multiply_by_one(Rewriter *rw, Op *op)
{
    Value *x = op_operand(op, 0);
    const Type *scalar = type_scalar(x->type);
    if (scalar->kind != TYPE_INTEGER || scalar->width < 2 ||
        !constant_is_int(value_constant(op_operand(op, 1)), 1))
        return false;
    Value *is_negative = build_cmpi(rw, CMPI_SLT, x, build_int(rw, x->type, 0));
    rewriter_replace_op(rw, op, VALUES(x, build_cast(rw, ARITH_EXTSI, is_negative, x->type)));
    return true;
}

static bool combine_before_extending(Rewriter *rw, Op *op)
{
    const Op *left = value_op(op_operand(op, 0));
    if (!op_is(left, ARITH_EXTSI) && !op_is(left, ARITH_EXTUI))
        return false;
    const Op *right = value_op_if(op_operand(op, 1), op_def(left));
    if (!right || op_operand(left, 0)->type != op_operand(right, 0)->type)
        return false;
    Value *narrow = build_binary(rw, op_def(op), op_operand(left, 0), op_operand(right, 0));
    return replace_with(rw, op, build_cast(rw, op_def(left), narrow, op_result(op, 0)->type));
}

static bool cancel_signs(Rewriter *rw, Op *op)
{
    const Op *left = value_op_if(op_operand(op, 0), ARITH_NEGF);
    const Op *right = value_op_if(op_operand(op, 1), ARITH_NEGF);
    if (!left || !right)
        return false;
    rewriter_set_operands(rw, op, VALUES(op_operand(left, 0), op_operand(right, 0)));
    return true;
}

const Pattern arith_binary_patterns[] = {
    {ARITH_ADDI, "merge-offsets", merge_offsets},
    {ARITH_ADDI, "subtract-negation", subtract_negation},
    {ARITH_SUBI, "merge-offsets", merge_offsets},
    {ARITH_SUBI, "cancel-minuend", cancel_minuend},
    {ARITH_MULI, "merge-factors", merge_factors},
    {ARITH_ADDUI_EXTENDED, "drop-unused-high-part", drop_unused_high_part},
    {ARITH_MULSI_EXTENDED, "drop-unused-high-part", drop_unused_high_part},
    {ARITH_MULSI_EXTENDED, "multiply-by-one", multiply_by_one},
    {ARITH_MULUI_EXTENDED, "drop-unused-high-part", drop_unused_high_part},
    {ARITH_ANDI, "combine-before-extending", combine_before_extending},
    {ARITH_ORI, "combine-before-extending", combine_before_extending},
    {ARITH_XORI, "combine-before-extending", combine_before_extending},
    {ARITH_MULF, "cancel-signs", cancel_signs},
    {ARITH_DIVF, "cancel-signs", cancel_signs},
    {0},
};
