/* Prints floats. MLIR's digits are not printf's: it first truncates the exact decimal expansion, to
 * a length that it estimates from the number of bits, and then rounds. So we compute that expansion
 * too. */
#include "support/floats.h"

#include <inttypes.h>
#include <math.h>

enum {
    NATURAL_LIMBS = 84, /* Holds 2^53 * 5^1074, the longest expansion of a double. */
    MAX_DIGITS = 48,    /* After that truncation, for the widest format. */
    SHORT_PRECISION = 6,
    MAX_PADDING_ZEROS = 3,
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

    char reversed[MAX_DIGITS + 1] = {0};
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

/* `1.500000e+00`, if that reads back as the same number. In a format wider than a double, any digit
 * that is left out would change the number. */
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
    bool is_scientific = is_integer ? decimal.exponent > MAX_PADDING_ZEROS || leading >= precision
                                    : leading < -MAX_PADDING_ZEROS;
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
        /* We hold a double's bits and not this format's, so hexadecimal would be wrong. A whole
         * number gets a decimal point instead. */
        text_format(out, "%.0f.0", fabs(value));
        return true;
    }
    out->length = start;
    text_format(out, "0x%" PRIX64, bits);
    return false;
}
