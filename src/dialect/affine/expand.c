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

static Value *expand_expr(Rewriter *rw, AppliedMap applied, const AffineExpr *expr)
{
    if (expr->kind == AFFINE_CONSTANT)
        return build_index(rw, expr->value);
    if (!expr->left)
        return values_at(applied.operands, affine_operand_of(expr, applied.map.dim_count));

    Value *a = expand_expr(rw, applied, expr->left);
    Value *b = expand_expr(rw, applied, expr->right);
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
static void build_strides(Rewriter *rw, MixedList basis, unsigned flags, ValueVec *strides)
{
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
    build_strides(rw, inner_basis(op), OVERFLOW_NSW | OVERFLOW_NUW, &strides);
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

/* How many of the loops around `op` the value is defined outside of. */
static size_t invariant_depth(const Op *op, const Value *value)
{
    size_t depth = 0;
    for (op = op_parent(op); op && !value_is_inside(value, op); op = op_parent(op))
        depth += op_has_trait(op, LOOP_LIKE);
    return depth;
}

/* The terms that can leave the most loops are added first, so that their sum can too. */
static Value *expand_linearize(Rewriter *rw, const Op *op)
{
    Values digits = op_named_operands(op, "multi_index");
    ValueVec strides = {0}, terms = {0};
    IntVec depths = {0};
    int64_t deepest = 0;
    build_strides(rw, inner_basis(op),
                  OVERFLOW_NSW | (linearize_is_disjoint(op) ? OVERFLOW_NUW : 0), &strides);
    for (size_t i = 0; i < digits.count; i++) {
        Value *term = values_at(digits, i);
        vec_push(&depths, (int64_t)invariant_depth(op, term));
        deepest = MAX(deepest, vec_last(&depths));
        if (strides.count != 0)
            term = folded(
                rw, build_with_overflow(rw, ARITH_MULI, term, vec_pop(&strides), OVERFLOW_NSW));
        vec_push(&terms, term);
    }
    Value *sum = NULL;
    for (int64_t depth = deepest; depth >= 0; depth--)
        for (size_t i = 0; i < terms.count; i++)
            if (depths.items[i] == depth)
                sum = sum ? folded(rw, build_with_overflow(rw, ARITH_ADDI, sum, terms.items[i],
                                                           OVERFLOW_NSW))
                          : terms.items[i];
    vec_free(&strides);
    vec_free(&terms);
    vec_free(&depths);
    return sum ? sum : build_index(rw, 0);
}

bool affine_check_divisors(const Op *op)
{
    for (size_t i = 0; i < op->attrs->entries.count; i++) {
        NamedAttr entry = op->attrs->entries.items[i];
        for (size_t k = 0; k < entry.value->expressions.count; k++)
            if (!check_divisors(op, entry.value->expressions.items[k]))
                return false;
    }
    return true;
}

void affine_expand_map(Rewriter *rw, AppliedMap applied, ValueVec *results)
{
    for (size_t i = 0; i < applied.map.results.count; i++)
        vec_push(results, expand_expr(rw, applied, applied.map.results.items[i]));
}

Value *affine_expand_extremum(Rewriter *rw, const OpDef *def, AppliedMap applied)
{
    ValueVec values = {0};
    affine_expand_map(rw, applied, &values);
    Value *extremum = NULL;
    for (size_t i = 0; i < values.count; i++)
        extremum = i == 0 ? values.items[i]
                          : build_binary(rw, def == AFFINE_MIN ? ARITH_MINSI : ARITH_MAXSI,
                                         extremum, values.items[i]);
    vec_free(&values);
    return extremum;
}

void affine_expand(Rewriter *rw, const Op *op, ValueVec *results)
{
    if (op_is(op, AFFINE_DELINEARIZE_INDEX))
        expand_delinearize(rw, op, results);
    else if (op_is(op, AFFINE_LINEARIZE_INDEX))
        vec_push(results, expand_linearize(rw, op));
    else
        vec_push(results, affine_expand_extremum(rw, op_def(op), op_applied_map(op)));
}
