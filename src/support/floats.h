/* The IR's floating-point formats. A value is kept as its bits; a double holds any of them exactly,
 * so arithmetic goes through double and rounds back. */
#ifndef RRC_SUPPORT_FLOATS_H
#define RRC_SUPPORT_FLOATS_H

#include "support/text.h"

typedef enum FloatFormat {
    FLOAT_F16,
    FLOAT_BF16,
    FLOAT_F32,
    FLOAT_F64,
} FloatFormat;

unsigned float_width(FloatFormat format);
/* Bits in the significand, counting the implicit one. */
unsigned float_precision(FloatFormat format);

double float_to_double(FloatFormat format, uint64_t bits);
/* Rounds to nearest, ties to even. */
uint64_t float_from_double(FloatFormat format, double value);

/* Reads decimal digits with an optional point and exponent, whatever the locale. */
double float_parse(Str text);
/* Prints as MLIR does. Returns false if it had to print the bits in hexadecimal. */
bool float_print(FloatFormat format, uint64_t bits, Text *out);

#endif
