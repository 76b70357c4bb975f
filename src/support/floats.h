/* The IR's floating-point formats. A value is kept as its bits, and arithmetic goes through double
 * and rounds back. A value of a format wider than a double is kept as a double's bits, since MLIR
 * reads every decimal literal as a double too. */
#ifndef RRC_SUPPORT_FLOATS_H
#define RRC_SUPPORT_FLOATS_H

#include "support/text.h"

typedef enum FloatFormat {
    FLOAT_F16,
    FLOAT_BF16,
    FLOAT_F32,
    FLOAT_F64,
    /* The rest are read and printed, but neither folded nor compiled. */
    FLOAT_F80,
    FLOAT_F128,
    FLOAT_TF32,
    FLOAT_F8E5M2,
    FLOAT_F8E4M3,
    FLOAT_F8E3M4,
    FLOAT_F8E4M3FN,
    FLOAT_F8E5M2FNUZ,
    FLOAT_F8E4M3FNUZ,
    FLOAT_F8E4M3B11FNUZ,
    FLOAT_F8E8M0FNU,
    FLOAT_F6E2M3FN,
    FLOAT_F6E3M2FN,
    FLOAT_F4E2M1FN,
    FLOAT_FORMAT_COUNT,
} FloatFormat;

static inline bool float_is_native(FloatFormat format)
{
    return format <= FLOAT_F64;
}

/* The name of its MLIR type, such as "bf16". */
const char *float_name(FloatFormat format);

unsigned float_width(FloatFormat format);
/* Bits in the significand, counting the implicit one. */
unsigned float_precision(FloatFormat format);

double float_to_double(FloatFormat format, uint64_t bits);
/* Rounds to nearest, ties to even. A value that is too large becomes an infinity. In a format
 * without infinities it becomes NaN, and in one without NaN either, the largest number. */
uint64_t float_from_double(FloatFormat format, double value);

/* Reads decimal digits with an optional point and exponent, whatever the locale. */
double float_parse(Str text);
/* Prints as MLIR does. Returns false if it had to print the bits in hexadecimal. */
bool float_print(FloatFormat format, uint64_t bits, Text *out);

#endif
