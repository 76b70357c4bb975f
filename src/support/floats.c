#include "support/floats.h"

#include <inttypes.h>
#include <math.h>

/* How a format encodes infinities and NaNs. */
typedef enum Specials {
    SPECIALS_IEEE,         /* The largest exponent holds the infinities and the NaNs. */
    SPECIALS_NAN_ALL_ONES, /* No infinities. */
    SPECIALS_NAN_FOR_MINUS_ZERO,
    SPECIALS_NONE,
    SPECIALS_POWERS_OF_TWO, /* No sign, fraction or zero. All ones is NaN. */
} Specials;

typedef struct Encoding {
    const char *name;
    unsigned width, precision;
    int bias;
    Specials specials;
} Encoding;

static const Encoding encodings[FLOAT_FORMAT_COUNT] = {
    [FLOAT_F16] = {"f16", 16, 11, 15, SPECIALS_IEEE},
    [FLOAT_BF16] = {"bf16", 16, 8, 127, SPECIALS_IEEE},
    [FLOAT_F32] = {"f32", 32, 24, 127, SPECIALS_IEEE},
    [FLOAT_F64] = {"f64", 64, 53, 1023, SPECIALS_IEEE},
    [FLOAT_F80] = {"f80", 80, 64, 16383, SPECIALS_IEEE},
    [FLOAT_F128] = {"f128", 128, 113, 16383, SPECIALS_IEEE},
    [FLOAT_TF32] = {"tf32", 19, 11, 127, SPECIALS_IEEE},
    [FLOAT_F8E5M2] = {"f8E5M2", 8, 3, 15, SPECIALS_IEEE},
    [FLOAT_F8E4M3] = {"f8E4M3", 8, 4, 7, SPECIALS_IEEE},
    [FLOAT_F8E3M4] = {"f8E3M4", 8, 5, 3, SPECIALS_IEEE},
    [FLOAT_F8E4M3FN] = {"f8E4M3FN", 8, 4, 7, SPECIALS_NAN_ALL_ONES},
    [FLOAT_F8E5M2FNUZ] = {"f8E5M2FNUZ", 8, 3, 16, SPECIALS_NAN_FOR_MINUS_ZERO},
    [FLOAT_F8E4M3FNUZ] = {"f8E4M3FNUZ", 8, 4, 8, SPECIALS_NAN_FOR_MINUS_ZERO},
    [FLOAT_F8E4M3B11FNUZ] = {"f8E4M3B11FNUZ", 8, 4, 11, SPECIALS_NAN_FOR_MINUS_ZERO},
    [FLOAT_F8E8M0FNU] = {"f8E8M0FNU", 8, 1, 127, SPECIALS_POWERS_OF_TWO},
    [FLOAT_F6E2M3FN] = {"f6E2M3FN", 6, 4, 1, SPECIALS_NONE},
    [FLOAT_F6E3M2FN] = {"f6E3M2FN", 6, 3, 3, SPECIALS_NONE},
    [FLOAT_F4E2M1FN] = {"f4E2M1FN", 4, 2, 1, SPECIALS_NONE},
};

const char *float_name(FloatFormat format)
{
    return encodings[format].name;
}

unsigned float_width(FloatFormat format)
{
    return encodings[format].width;
}

unsigned float_precision(FloatFormat format)
{
    return encodings[format].precision;
}

typedef union DoubleBits {
    double value;
    uint64_t bits;
} DoubleBits;

static uint64_t sign_bit(const Encoding *encoding)
{
    return UINT64_C(1) << (encoding->width - 1);
}

/* Without the sign: the first bit pattern past the largest number. */
static uint64_t first_special(const Encoding *encoding)
{
    if (encoding->specials == SPECIALS_IEEE)
        return sign_bit(encoding) - (UINT64_C(1) << (encoding->precision - 1));
    return sign_bit(encoding) - (encoding->specials == SPECIALS_NAN_ALL_ONES);
}

double float_to_double(FloatFormat format, uint64_t bits)
{
    const Encoding *encoding = &encodings[format];
    if (encoding->width >= 64)
        return (DoubleBits){.bits = bits}.value;
    if (encoding->specials == SPECIALS_POWERS_OF_TWO)
        return bits == UINT8_MAX ? NAN : ldexp(1.0, (int)bits - encoding->bias);
    uint64_t sign = sign_bit(encoding), size = bits & (sign - 1);
    if (encoding->specials == SPECIALS_NAN_FOR_MINUS_ZERO && bits == sign)
        return NAN;

    unsigned fraction_bits = encoding->precision - 1;
    uint64_t fraction = low_bits(bits, fraction_bits);
    int exponent = (int)(size >> fraction_bits);
    DoubleBits result = {.value = INFINITY};
    if (size >= first_special(encoding)) {
        result.bits |= fraction << (52 - fraction_bits);
    } else {
        uint64_t significand = fraction | ((uint64_t)(exponent != 0) << fraction_bits);
        result.value =
            ldexp((double)significand, MAX(exponent, 1) - encoding->bias - (int)fraction_bits);
    }
    result.bits |= (uint64_t)((bits & sign) != 0) << 63;
    return result.value;
}

static uint64_t nearest_power_of_two(const Encoding *encoding, double size)
{
    if (!isfinite(size))
        return UINT8_MAX;
    if (size == 0)
        return 0;
    int exponent = ilogb(size);
    exponent += encoding->bias + (ldexp(size, -exponent) >= 1.5);
    return (uint64_t)MIN(MAX(exponent, 0), UINT8_MAX);
}

/* The bits of the nearest number to `size`, which is not negative. Returns first_special() if it is
 * too large, or NaN. */
static uint64_t rounded_size(const Encoding *encoding, double size)
{
    if (size == 0 || !isfinite(size))
        return size == 0 ? 0 : first_special(encoding);
    /* Adding the significand, implicit bit and all, lets a carry from rounding raise the exponent.
     */
    unsigned fraction_bits = encoding->precision - 1;
    int exponent = MAX(ilogb(size), 1 - encoding->bias);
    double significand = nearbyint(ldexp(size, (int)fraction_bits - exponent));
    uint64_t bits =
        ((uint64_t)(exponent + encoding->bias - 1) << fraction_bits) + (uint64_t)significand;
    return MIN(bits, first_special(encoding));
}

uint64_t float_from_double(FloatFormat format, double value)
{
    const Encoding *encoding = &encodings[format];
    uint64_t wide = (DoubleBits){.value = value}.bits;
    if (encoding->width >= 64)
        return wide;
    if (encoding->specials == SPECIALS_POWERS_OF_TWO)
        return nearest_power_of_two(encoding, fabs(value));

    uint64_t sign = signbit(value) ? sign_bit(encoding) : 0;
    uint64_t size = rounded_size(encoding, fabs(value));
    if (encoding->specials == SPECIALS_NONE)
        return sign | MIN(size, sign_bit(encoding) - 1);
    if (encoding->specials == SPECIALS_NAN_FOR_MINUS_ZERO)
        return size == 0 ? 0 : sign | size;
    if (encoding->specials == SPECIALS_IEEE && isnan(value)) {
        uint64_t quiet = UINT64_C(1) << (encoding->precision - 2);
        size |= quiet | (low_bits(wide, 52) >> (53 - encoding->precision));
    }
    return sign | size;
}

/* strtod() takes its decimal point from the locale, so it is given the number without one. */
double float_parse(Str text)
{
    Text plain = {0};
    int64_t exponent = 0;
    size_t at = 0;
    for (bool in_fraction = false; at < text.length && (text.data[at] | 0x20) != 'e'; at++) {
        if (text.data[at] == '.') {
            in_fraction = true;
        } else {
            text_append_char(&plain, text.data[at]);
            exponent -= in_fraction;
        }
    }
    if (at < text.length) {
        Str written = str_drop(text, at + 1);
        int64_t shift = 0;
        if (!str_to_int(str_drop(written, str_starts_with(written, "+")), &shift))
            shift = str_starts_with(written, "-") ? INT64_MIN : INT64_MAX;
        exponent += MAX(MIN(shift, INT32_MAX), INT32_MIN);
    }
    text_format(&plain, "e%" PRId64, exponent);
    double value = strtod(text_string(&plain), NULL);
    text_free(&plain);
    return value;
}
