/* Writes affine ops out as arith ops. Affine division rounds down and its divisor is positive,
 * while the machine's rounds toward zero; so each one gets a correction for negative dividends. */
#include "dialect/affine/hooks.h"
#include "dialect/arith/arith.h"

/* `flags` go on the addition. */
static Value *build_modulo(Rewriter *rw, Value *a, Value *b, Value *zero, unsigned flags)
{
    Value *remainder = build_binary(rw, ARITH_REMSI, a, b);
    Value *is_negative = build_cmpi(rw, CMPI_SLT, remainder, zero ? zero : build_index(rw, 0));
    return build_select(rw, is_negative, build_with_overflow(rw, ARITH_ADDI, remainder, b, flags),
                        remainder);
}

/* For a negative a, -1 - (-1 - a) / b. */
static Value *build_floor_division(Rewriter *rw, Value *a, Value *b)
{
    Value *zero = build_index(rw, 0);
    Value *minus_one = build_index(rw, -1);
    Value *is_negative = build_cmpi(rw, CMPI_SLT, a, zero);
    Value *dividend = build_select(rw, is_negative, build_binary(rw, ARITH_SUBI, minus_one, a), a);
    Value *quotient = build_binary(rw, ARITH_DIVSI, dividend, b);
    return build_select(rw, is_negative, build_binary(rw, ARITH_SUBI, minus_one, quotient),
                        quotient);
}

/* For a positive a, (a - 1) / b + 1; otherwise -(-a / b). The division is unsigned, because the
 * negation of the lowest index fits only so. */
static Value *build_ceiling_division(Rewriter *rw, Value *a, Value *b)
{
    Value *zero = build_index(rw, 0);
    Value *one = build_index(rw, 1);
    Value *is_low = build_cmpi(rw, CMPI_SLE, a, zero);
    Value *negated = build_binary(rw, ARITH_SUBI, zero, a);
    Value *dividend = build_select(rw, is_low, negated, build_binary(rw, ARITH_SUBI, a, one));
    Value *quotient = build_binary(rw, ARITH_DIVUI, dividend, b);
    Value *if_low = build_binary(rw, ARITH_SUBI, zero, quotient);
    return build_select(rw, is_low, if_low, build_binary(rw, ARITH_ADDI, quotient, one));
}

static Value *expand_expr(Rewriter *rw, const Op *op, const AffineExpr *expr)
{
    if (expr->kind == AFFINE_CONSTANT)
        return build_index(rw, expr->value);
    if (!expr->left)
        return op_operand(op, affine_operand_of(expr, op_map(op).dim_count));

    Value *a = expand_expr(rw, op, expr->left);
    Value *b = expand_expr(rw, op, expr->right);
    switch (expr->kind) {
    case AFFINE_ADD:
        return build_binary(rw, ARITH_ADDI, a, b);
    case AFFINE_MUL:
        return build_with_overflow(rw, ARITH_MULI, a, b, OVERFLOW_NSW);
    case AFFINE_MOD:
        return build_modulo(rw, a, b, NULL, 0);
    case AFFINE_FLOOR_DIV:
        return build_floor_division(rw, a, b);
    default:
        return build_ceiling_division(rw, a, b);
    }
}

static bool check_divisors(const Op *op, const AffineExpr *expr)
{
    if (!expr->left)
        return true;
    if (expr->kind != AFFINE_ADD && expr->kind != AFFINE_MUL &&
        expr->right->kind == AFFINE_CONSTANT && expr->right->value <= 0)
        return op_fail_plain(op, "%s by non-positive value is not supported",
                             expr->kind == AFFINE_MOD ? "modulo" : "division");
    return check_divisors(op, expr->left) && check_divisors(op, expr->right);
}

/* Appends the stride of each digit, from the second last digit to the first. */
static void build_strides(Rewriter *rw, MixedList basis, ValueVec *strides)
{
    const unsigned flags = OVERFLOW_NSW | OVERFLOW_NUW;
    Value *dynamic = NULL;
    uint64_t constant = 1;
    for (size_t i = basis.count; i-- > 0;) {
        Mixed size = basis.items[i];
        if (size.value)
            dynamic = dynamic ? build_with_overflow(rw, ARITH_MULI, dynamic, size.value, flags)
                              : size.value;
        else
            constant *= (uint64_t)size.constant;

        Value *stride = dynamic && constant == 1 ? dynamic : build_index(rw, (int64_t)constant);
        vec_push(strides, dynamic && constant != 1
                              ? build_with_overflow(rw, ARITH_MULI, dynamic, stride, flags)
                              : stride);
    }
}

static void expand_delinearize(Rewriter *rw, const Op *op, ValueVec *results)
{
    Value *linear = op_operand(op, 0);
    ValueVec strides = {0};
    build_strides(rw, delinearize_inner_basis(op), &strides);
    if (strides.count == 0) {
        vec_push(results, linear);
        return;
    }
    Value *zero = build_index(rw, 0);
    vec_push(results, build_binary(rw, ARITH_FLOORDIVSI, linear, vec_last(&strides)));
    while (strides.count != 0) {
        Value *rest = build_modulo(rw, linear, vec_pop(&strides), zero, OVERFLOW_NSW);
        vec_push(results, strides.count == 0
                              ? rest
                              : build_binary(rw, ARITH_DIVSI, rest, vec_last(&strides)));
    }
    vec_free(&strides);
}

bool affine_expand(Rewriter *rw, const Op *op, ValueVec *results)
{
    if (op_is(op, AFFINE_DELINEARIZE_INDEX)) {
        expand_delinearize(rw, op, results);
        return true;
    }
    AffineExprList exprs = op_map(op).results;
    for (size_t i = 0; i < exprs.count; i++)
        if (!check_divisors(op, exprs.items[i]))
            return false;

    size_t first = results->count;
    for (size_t i = 0; i < exprs.count; i++)
        vec_push(results, expand_expr(rw, op, exprs.items[i]));
    for (size_t i = first + 1; i < results->count; i++)
        results->items[first] = build_binary(rw, op_is(op, AFFINE_MIN) ? ARITH_MINSI : ARITH_MAXSI,
                                             results->items[first], results->items[i]);
    results->count = first + 1;
    return true;
}
