#include "support/floats.h"

#include <inttypes.h>
#include <math.h>

/* How a format spends the bit patterns that are no ordinary numbers. */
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

/* The bits of a size that is not negative, or first_special() if it is too large or no number. */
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

/* strtod() takes its decimal point from the locale, so it is shown none. */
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

/* ---- Printing ----
 *
 * MLIR's digits are not printf's: it cuts the exact decimal expansion short, by an estimate from
 * its length in bits, before it rounds. So we compute that expansion too. */

enum {
    NATURAL_LIMBS = 84, /* Holds 2^53 * 5^1074, the longest expansion of a double. */
    MOST_DIGITS = 48,   /* That the cut leaves, for the widest format. */
    SHORT_PRECISION = 6,
    MOST_PADDING_ZEROS = 3,
};

typedef struct Natural {
    uint32_t limbs[NATURAL_LIMBS];
    size_t count;
} Natural;

static void natural_multiply(Natural *number, uint32_t factor)
{
    uint64_t carry = 0;
    for (size_t i = 0; i < number->count; i++) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry != 0)
        number->limbs[number->count++] = (uint32_t)carry;
}

/* Returns the remainder. */
static int natural_divide_by_ten(Natural *number)
{
    uint64_t remainder = 0;
    for (size_t i = number->count; i-- > 0;) {
        remainder = (remainder << 32) | number->limbs[i];
        number->limbs[i] = (uint32_t)(remainder / 10);
        remainder %= 10;
    }
    if (number->count != 0 && number->limbs[number->count - 1] == 0)
        number->count--;
    return (int)remainder;
}

static int natural_bits(const Natural *number)
{
    return (int)((number->count - 1) * 32) + ilogb(number->limbs[number->count - 1]) + 1;
}

/* A positive, finite `value` is exactly the result times 10 to the power of `*exponent`. */
static Natural expand(double value, int *exponent)
{
    int twos;
    uint64_t odd = (uint64_t)ldexp(frexp(value, &twos), 53);
    for (twos -= 53; odd % 2 == 0; odd /= 2)
        twos++;
    Natural number = {{(uint32_t)odd, (uint32_t)(odd >> 32)}, odd >> 32 ? 2 : 1};
    for (int i = 0; i < abs(twos); i++)
        natural_multiply(&number, twos > 0 ? 2 : 5);
    *exponent = MIN(twos, 0);
    return number;
}

/* `digits`, which end in no zero, times 10 to the power of `exponent`. */
typedef struct Decimal {
    Text digits;
    int exponent;
} Decimal;

static Decimal to_decimal(double value, int precision)
{
    Decimal decimal = {0};
    Natural number = expand(value, &decimal.exponent);
    int spare_bits = natural_bits(&number) - (((196 * precision) + 58) / 59);
    for (int i = 0; i < spare_bits * 59 / 196; i++, decimal.exponent++)
        natural_divide_by_ten(&number);

    char reversed[MOST_DIGITS + 1] = {0};
    int count = 0;
    while (number.count != 0)
        reversed[count++] = (char)natural_divide_by_ten(&number);
    int cut = MAX(count - precision, 0);
    if (cut != 0 && reversed[cut - 1] >= 5) {
        reversed[count] = 0;
        while (++reversed[cut] == 10)
            cut++;
        count = MAX(count, cut + 1);
    }
    while (cut < count - 1 && reversed[cut] == 0)
        cut++;
    decimal.exponent += cut;
    while (count-- > cut)
        text_append_char(&decimal.digits, (char)('0' + reversed[count]));
    return decimal;
}

static int full_precision(FloatFormat format)
{
    return 2 + ((int)float_precision(format) * 59 / 196);
}

static int leading_exponent(const Decimal *decimal)
{
    return decimal->exponent + (int)decimal->digits.length - 1;
}

static void print_significand(Str digits, size_t least_fraction_digits, Text *out)
{
    text_format(out, "%c.%.*s", digits.data[0], STR_ARG(str_drop(digits, 1)));
    if (digits.length <= least_fraction_digits)
        text_append_repeated(out, '0', least_fraction_digits + 1 - digits.length);
}

/* `1.500000e+00`, if that reads back as the same number. A format wider than a double would see
 * any digit that is missing. */
static bool print_short(FloatFormat format, double value, Text *out)
{
    Decimal decimal =
        to_decimal(value, float_width(format) > 64 ? full_precision(format) : SHORT_PRECISION);
    if (decimal.digits.length > SHORT_PRECISION) {
        text_free(&decimal.digits);
        return false;
    }
    size_t start = out->length;
    print_significand(text_str(&decimal.digits), SHORT_PRECISION, out);
    text_format(out, "e%+03d", leading_exponent(&decimal));
    text_free(&decimal.digits);
    double read_back = float_parse(str_drop(text_str(out), start));
    if (float_from_double(format, read_back) == float_from_double(format, value))
        return true;
    out->length = start;
    return false;
}

/* With all the digits that the format needs. Fails for what would read as an integer. */
static bool print_long(FloatFormat format, double value, Text *out)
{
    int precision = full_precision(format);
    Decimal decimal = to_decimal(value, precision);
    Str digits = text_str(&decimal.digits);
    int leading = leading_exponent(&decimal);
    bool is_integer = decimal.exponent >= 0;
    bool is_scientific = is_integer ? decimal.exponent > MOST_PADDING_ZEROS || leading >= precision
                                    : leading < -MOST_PADDING_ZEROS;
    if (is_scientific) {
        print_significand(digits, 1, out);
        text_format(out, "E%+d", leading);
    } else if (leading < 0) {
        text_append(out, "0.");
        text_append_repeated(out, '0', (size_t)(-leading - 1));
        text_append_str(out, digits);
    } else if (!is_integer) {
        text_format(out, "%.*s.%.*s", leading + 1, digits.data,
                    STR_ARG(str_drop(digits, (size_t)leading + 1)));
    }
    text_free(&decimal.digits);
    return is_scientific || !is_integer;
}

bool float_print(FloatFormat format, uint64_t bits, Text *out)
{
    double value = float_to_double(format, bits);
    size_t start = out->length;
    if (signbit(value))
        text_append_char(out, '-');
    if (value == 0) {
        text_append(out, "0.000000e+00");
        return true;
    }
    if (isfinite(value) &&
        (print_short(format, fabs(value), out) || print_long(format, fabs(value), out)))
        return true;
    if (float_width(format) > 64) {
        /* These are not the format's bits, so a whole number gets a point instead. */
        text_format(out, "%.0f.0", fabs(value));
        return true;
    }
    out->length = start;
    text_format(out, "0x%" PRIX64, bits);
    return false;
}
