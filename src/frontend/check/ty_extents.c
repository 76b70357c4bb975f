/* Arithmetic on extents, known or not. */
#include "frontend/check/ty.h"

const Ty *ty_number(TyTable *table, int64_t number)
{
    return ty_intern(table, (Ty){.kind = TY_NUMBER, .number = number});
}

/* Fails where the operator would wrap or panic at run time. Neither operand is INT64_MIN. */
static bool compute_exactly(Operator operator, int64_t a, int64_t b, int64_t *result)
{
    bool is_shift = operator == OPERATOR_SHIFT_LEFT || operator == OPERATOR_SHIFT_RIGHT;
    if (is_shift && (b < 0 || b > 62))
        return false;
    switch (operator) {
    case OPERATOR_ADD:
        return checked_add(a, b, result);
    case OPERATOR_SUBTRACT:
        return checked_subtract(a, b, result);
    case OPERATOR_MULTIPLY:
    case OPERATOR_SHIFT_LEFT:
        return checked_multiply(a, is_shift ? INT64_C(1) << b : b, result);
    case OPERATOR_SHIFT_RIGHT:
        *result = floor_divide(a, INT64_C(1) << b);
        return true;
    case OPERATOR_DIVIDE:
    case OPERATOR_REMAINDER:
        if (b != 0)
            *result = operator == OPERATOR_DIVIDE ? a / b : a % b;
        return b != 0;
    default:
        *result = operator == OPERATOR_BIT_AND  ? a & b
                  : operator == OPERATOR_BIT_OR ? a | b
                                                : a ^ b;
        return true;
    }
}

const Ty *ty_arithmetic(TyTable *table, Operator operator, const Ty *left, const Ty *right)
{
    int64_t result = 0;
    if (left->kind == TY_ERROR || right->kind == TY_ERROR)
        return table->error;
    if (left->kind == TY_NUMBER && right->kind == TY_NUMBER &&
        compute_exactly(operator, left->number, right->number, &result) && result != DYNAMIC)
        return ty_number(table, result);
    return ty_intern(
        table, (Ty){.kind = TY_ARITHMETIC, .operator = operator, .arguments = TYS(left, right)});
}

/* The value of a polynomial in extent parameters at one arbitrary point, modulo 2^64. Fails for any
 * other extent. */
static bool sample_polynomial(const Ty *extent, uint64_t *value)
{
    if (extent->kind != TY_ARITHMETIC) {
        *value = extent->generic ? hash_mix(extent->generic->index, UINT32_MAX)
                                 : (uint64_t)extent->number;
        return extent->kind != TY_VARIABLE;
    }
    uint64_t left, right;
    if (extent->operator > OPERATOR_MULTIPLY ||
        !sample_polynomial(extent->arguments.items[0], &left) ||
        !sample_polynomial(extent->arguments.items[1], &right))
        return false;
    *value = extent->operator == OPERATOR_ADD        ? left + right
             : extent->operator == OPERATOR_SUBTRACT ? left - right
                                                     : left * right;
    return true;
}

bool extents_may_be_equal(const Ty *a, const Ty *b)
{
    uint64_t first, second;
    return !ty_is_dynamic(a) && !ty_is_dynamic(b) &&
           (!sample_polynomial(a, &first) || !sample_polynomial(b, &second) || first == second);
}
