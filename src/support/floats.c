#include "support/floats.h"

#include <inttypes.h>
#include <math.h>

unsigned float_width(FloatFormat format)
{
    return format == FLOAT_F64 ? 64 : format == FLOAT_F32 ? 32 : 16;
}

unsigned float_precision(FloatFormat format)
{
    static const unsigned precisions[] = {
        [FLOAT_F16] = 11, [FLOAT_BF16] = 8, [FLOAT_F32] = 24, [FLOAT_F64] = 53};
    return precisions[format];
}

/* Where a format keeps its fields. */
typedef struct Layout {
    unsigned fraction_bits;
    int largest_exponent; /* As stored: that of infinities and NaNs. */
    int bias;
    uint64_t sign;
} Layout;

static Layout layout_of(FloatFormat format)
{
    int largest = (1 << (float_width(format) - float_precision(format))) - 1;
    return (Layout){float_precision(format) - 1, largest, largest / 2,
                    UINT64_C(1) << (float_width(format) - 1)};
}

typedef union DoubleBits {
    double value;
    uint64_t bits;
} DoubleBits;

double float_to_double(FloatFormat format, uint64_t bits)
{
    if (format == FLOAT_F64)
        return (DoubleBits){.bits = bits}.value;
    Layout layout = layout_of(format);
    uint64_t fraction = low_bits(bits, layout.fraction_bits);
    int exponent = (int)((bits & (layout.sign - 1)) >> layout.fraction_bits);
    DoubleBits result = {.value = INFINITY};
    if (exponent == layout.largest_exponent) {
        result.bits |= fraction << (52 - layout.fraction_bits);
    } else {
        uint64_t significand = fraction | ((uint64_t)(exponent != 0) << layout.fraction_bits);
        result.value =
            ldexp((double)significand, MAX(exponent, 1) - layout.bias - (int)layout.fraction_bits);
    }
    result.bits |= (uint64_t)((bits & layout.sign) != 0) << 63;
    return result.value;
}

uint64_t float_from_double(FloatFormat format, double value)
{
    uint64_t wide = (DoubleBits){.value = value}.bits;
    if (format == FLOAT_F64)
        return wide;
    Layout layout = layout_of(format);
    uint64_t sign = signbit(value) ? layout.sign : 0;
    uint64_t infinity = (uint64_t)layout.largest_exponent << layout.fraction_bits;
    if (isnan(value)) {
        uint64_t quiet = UINT64_C(1) << (layout.fraction_bits - 1);
        return sign | infinity | quiet | (low_bits(wide, 52) >> (52 - layout.fraction_bits));
    }
    if (value == 0 || isinf(value))
        return sign | (value == 0 ? 0 : infinity);

    /* Adding the significand, implicit bit and all, lets a carry from rounding raise the exponent. */
    int exponent = MAX(ilogb(value), 1 - layout.bias);
    double significand = nearbyint(ldexp(fabs(value), (int)layout.fraction_bits - exponent));
    uint64_t bits = ((uint64_t)(exponent + layout.bias - 1) << layout.fraction_bits) +
                    (uint64_t)significand;
    return sign | MIN(bits, infinity);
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

    int reversed[32], count = 0;
    while (number.count != 0)
        reversed[count++] = natural_divide_by_ten(&number);
    int cut = MAX(count - precision, 0);
    int64_t kept = 0;
    for (int i = count; i-- > cut;)
        kept = (kept * 10) + reversed[i];
    kept += cut != 0 && reversed[cut - 1] >= 5;
    for (decimal.exponent += cut; kept != 0 && kept % 10 == 0; kept /= 10)
        decimal.exponent++;
    text_append_int(&decimal.digits, kept);
    return decimal;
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

/* `1.500000e+00`, if that reads back as the same number. */
static bool print_short(FloatFormat format, double value, Text *out)
{
    Decimal decimal = to_decimal(value, SHORT_PRECISION);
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
    int precision = 2 + ((int)float_precision(format) * 59 / 196);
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
    out->length = start;
    text_format(out, "0x%" PRIX64, bits);
    return false;
}
