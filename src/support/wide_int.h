/* Two's complement integers of any width up to WIDE_INT_MAX_WIDTH, passed by value.
 *
 * Like the IR's integers they have no sign: the operation decides how to read the bits. Both
 * operands of an operation have the same width, and results wrap to it. */
#ifndef RRC_SUPPORT_WIDE_INT_H
#define RRC_SUPPORT_WIDE_INT_H

#include "support/text.h"

enum {
    WIDE_INT_MAX_WIDTH = 512,
    WIDE_INT_WORDS = WIDE_INT_MAX_WIDTH / 64,
};

typedef struct WideInt {
    unsigned width;
    uint64_t words[WIDE_INT_WORDS]; /* Least significant first. Bits past `width` are 0. */
} WideInt;

WideInt wide_from_signed(unsigned width, int64_t value);
WideInt wide_from_unsigned(unsigned width, uint64_t value);
WideInt wide_signed_min(unsigned width);
/* Truncates, or extends with zeros or with the sign. */
WideInt wide_resize(WideInt value, unsigned width, bool is_signed);
/* The low 64 bits, after extending with the sign. */
int64_t wide_to_signed(WideInt value);

bool wide_bit(WideInt value, unsigned index);
bool wide_is_zero(WideInt value);
bool wide_is_negative(WideInt value);
bool wide_equal(WideInt a, WideInt b);
/* Negative, zero or positive, as `a` is below, equal to or above `b`. */
int wide_compare(WideInt a, WideInt b, bool is_signed);
/* The position of the highest set bit, from 1; 0 for zero. */
unsigned wide_active_bits(WideInt value);

WideInt wide_add(WideInt a, WideInt b);
WideInt wide_subtract(WideInt a, WideInt b);
WideInt wide_multiply(WideInt a, WideInt b);
WideInt wide_negate(WideInt value);
/* Both truncate toward zero. `b` is not zero. */
WideInt wide_divide(WideInt a, WideInt b, bool is_signed);
WideInt wide_remainder(WideInt a, WideInt b, bool is_signed);
WideInt wide_and(WideInt a, WideInt b);
WideInt wide_or(WideInt a, WideInt b);
WideInt wide_xor(WideInt a, WideInt b);
WideInt wide_not(WideInt value);
WideInt wide_shift_left(WideInt value, unsigned count);
WideInt wide_shift_right(WideInt value, unsigned count, bool is_signed);

/* Reads digits into the widest integer. Fails if they do not fit it. */
MUST_USE bool wide_parse(Str digits, unsigned base, WideInt *value);
void wide_print(WideInt value, bool is_signed, Text *out);

#endif
