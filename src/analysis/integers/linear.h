/* Linear forms over unbounded integers: a constant plus a few multiples of variables.
 *
 * Nothing here wraps. A result that cannot be represented is *unknown*, and so is everything that
 * is computed from it. */
#ifndef RRC_ANALYSIS_INTEGERS_LINEAR_H
#define RRC_ANALYSIS_INTEGERS_LINEAR_H

#include "support/base.h"

/* high * 2^32 + low. It holds any 64-bit value, signed or not, with room for sums of multiples. */
typedef struct Number {
    int64_t high;
    uint32_t low;
    bool is_unknown;
} Number;

#define UNKNOWN_NUMBER ((Number){.is_unknown = true})

Number number_from(int64_t value);
Number number_from_unsigned(uint64_t value);
/* `exponent` is at most 64. */
Number number_power_of_two(unsigned exponent);
MUST_USE bool number_to_int(Number number, int64_t *value);
Number number_add(Number a, Number b);
Number number_scale(Number a, int64_t factor);
/* Rounds down. `divisor` is a positive coefficient. */
Number number_divide(Number a, int32_t divisor);
/* False if either is unknown. */
bool number_is_below(Number a, Number b);

static inline bool number_is_negative(Number a)
{
    return !a.is_unknown && a.high < 0;
}

static inline bool number_is_zero(Number a)
{
    return !a.is_unknown && a.high == 0 && a.low == 0;
}

/* An unknown end is open. */
typedef struct Interval {
    Number low, high;
} Interval;

enum {
    MAX_TERMS = 10,
};

typedef struct Term {
    uint32_t variable;
    int32_t coefficient; /* Never 0. */
} Term;

typedef struct Linear {
    Number constant; /* Unknown if the whole form is. */
    uint32_t count;
    Term terms[MAX_TERMS]; /* By variable. */
} Linear;

#define UNKNOWN_LINEAR ((Linear){.constant = {.is_unknown = true}})

static inline bool linear_is_known(Linear a)
{
    return !a.constant.is_unknown;
}

static inline Linear linear_number(Number constant)
{
    return (Linear){.constant = constant};
}

static inline Linear linear_constant(int64_t constant)
{
    return linear_number(number_from(constant));
}

static inline Linear linear_variable(size_t variable)
{
    return (Linear){.count = 1, .terms = {{(uint32_t)variable, 1}}};
}

/* a * a_factor + b * b_factor */
Linear linear_combine(const Linear *a, int64_t a_factor, const Linear *b, int64_t b_factor);
Linear linear_add(Linear a, Linear b);
Linear linear_subtract(Linear a, Linear b);
Linear linear_scale(Linear a, int64_t factor);
Linear linear_offset(Linear a, int64_t constant);
/* Unknown unless one of them is a constant. */
Linear linear_multiply(Linear a, Linear b);

MUST_USE bool linear_to_int(Linear a, int64_t *value);
/* False if either is unknown. */
bool linear_equal(Linear a, Linear b);
int32_t linear_coefficient(const Linear *a, size_t variable);
/* The values that it can take while variable i stays within variables[i]. */
Interval linear_interval(const Linear *a, const Interval *variables);

#endif
