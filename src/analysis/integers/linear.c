#include "analysis/integers/linear.h"

#define LOW_RANGE (INT64_C(1) << 32)

static bool is_coefficient(int64_t value)
{
    return magnitude(value) <= INT32_MAX;
}

/* high * 2^32 + rest */
static Number carry(int64_t high, int64_t rest)
{
    uint32_t low = (uint32_t)rest;
    int64_t sum;
    if (!checked_add(high, (rest - low) / LOW_RANGE, &sum))
        return UNKNOWN_NUMBER;
    return (Number){sum, low, false};
}

Number number_from(int64_t value)
{
    uint32_t low = (uint32_t)value;
    return (Number){(value - low) / LOW_RANGE, low, false};
}

Number number_from_unsigned(uint64_t value)
{
    return (Number){(int64_t)(value >> 32), (uint32_t)value, false};
}

Number number_power_of_two(unsigned exponent)
{
    return exponent < 64 ? number_from_unsigned(UINT64_C(1) << exponent)
                         : (Number){LOW_RANGE, 0, false};
}

bool number_to_int(Number number, int64_t *value)
{
    if (number.is_unknown || number.high < INT32_MIN || number.high > INT32_MAX)
        return false;
    *value = (number.high * LOW_RANGE) + number.low;
    return true;
}

Number number_add(Number a, Number b)
{
    int64_t high;
    if (a.is_unknown || b.is_unknown || !checked_add(a.high, b.high, &high))
        return UNKNOWN_NUMBER;
    return carry(high, (int64_t)a.low + b.low);
}

Number number_scale(Number a, int64_t factor)
{
    int64_t value, high;
    if (factor == 1)
        return a;
    if (!is_coefficient(factor))
        return number_to_int(a, &value) && is_coefficient(value)
                   ? number_scale(number_from(factor), value)
                   : UNKNOWN_NUMBER;
    if (a.is_unknown || !checked_multiply(a.high, factor, &high))
        return UNKNOWN_NUMBER;
    return carry(high, (int64_t)a.low * factor);
}

Number number_divide(Number a, int32_t divisor)
{
    if (a.is_unknown || divisor == 1)
        return a;
    int64_t rest = (floor_modulo(a.high, divisor) * LOW_RANGE) + a.low;
    return carry(floor_divide(a.high, divisor), rest / divisor);
}

bool number_is_below(Number a, Number b)
{
    return !a.is_unknown && !b.is_unknown &&
           (a.high < b.high || (a.high == b.high && a.low < b.low));
}

Linear linear_combine(const Linear *a, int64_t a_factor, const Linear *b, int64_t b_factor)
{
    Linear sum = linear_number(
        number_add(number_scale(a->constant, a_factor), number_scale(b->constant, b_factor)));
    if (!linear_is_known(sum) || (a->count != 0 && !is_coefficient(a_factor)) ||
        (b->count != 0 && !is_coefficient(b_factor)))
        return UNKNOWN_LINEAR;

    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        uint32_t variable = MIN(i < a->count ? a->terms[i].variable : UINT32_MAX,
                                k < b->count ? b->terms[k].variable : UINT32_MAX);
        int64_t coefficient = 0;
        if (i < a->count && a->terms[i].variable == variable)
            coefficient += a->terms[i++].coefficient * a_factor;
        if (k < b->count && b->terms[k].variable == variable)
            coefficient += b->terms[k++].coefficient * b_factor;
        if (coefficient == 0)
            continue;
        if (!is_coefficient(coefficient) || sum.count == MAX_TERMS)
            return UNKNOWN_LINEAR;
        sum.terms[sum.count++] = (Term){variable, (int32_t)coefficient};
    }
    return sum;
}

Linear linear_add(Linear a, Linear b)
{
    return linear_combine(&a, 1, &b, 1);
}

Linear linear_subtract(Linear a, Linear b)
{
    return linear_combine(&a, 1, &b, -1);
}

Linear linear_scale(Linear a, int64_t factor)
{
    return linear_combine(&a, factor, &(Linear){0}, 1);
}

Linear linear_offset(Linear a, int64_t constant)
{
    a.constant = number_add(a.constant, number_from(constant));
    return a;
}

Linear linear_multiply(Linear a, Linear b)
{
    int64_t factor;
    if (linear_to_int(b, &factor))
        return linear_scale(a, factor);
    return linear_to_int(a, &factor) ? linear_scale(b, factor) : UNKNOWN_LINEAR;
}

bool linear_to_int(Linear a, int64_t *value)
{
    return a.count == 0 && number_to_int(a.constant, value);
}

bool linear_equal(Linear a, Linear b)
{
    int64_t difference;
    return linear_to_int(linear_subtract(a, b), &difference) && difference == 0;
}

int32_t linear_coefficient(const Linear *a, size_t variable)
{
    for (size_t i = 0; i < a->count; i++)
        if (a->terms[i].variable == variable)
            return a->terms[i].coefficient;
    return 0;
}

Interval linear_interval(const Linear *a, const Interval *variables)
{
    Interval sum = {a->constant, a->constant};
    for (size_t i = 0; i < a->count; i++) {
        int32_t factor = a->terms[i].coefficient;
        const Interval *range = &variables[a->terms[i].variable];
        sum.low = number_add(sum.low, number_scale(factor > 0 ? range->low : range->high, factor));
        sum.high =
            number_add(sum.high, number_scale(factor > 0 ? range->high : range->low, factor));
    }
    return sum;
}
