/* Strings and printing. Output goes through C's streams, so that it keeps its order with
 * that of C functions. */
#include "runtime.h"

#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int32_t __reussir_compare_str(ReussirStr a, ReussirStr b)
{
    size_t common = a.length < b.length ? a.length : b.length;
    int order = common == 0 ? 0 : memcmp(a.bytes, b.bytes, common);
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

static FILE *file_of(int32_t stream)
{
    return stream == 2 ? stderr : stdout;
}

void __reussir_print_str(int32_t stream, ReussirStr text)
{
    fwrite(text.bytes, 1, text.length, file_of(stream));
}

void __reussir_print_signed(int32_t stream, int64_t value)
{
    fprintf(file_of(stream), "%" PRId64, value);
}

void __reussir_print_unsigned(int32_t stream, uint64_t value)
{
    fprintf(file_of(stream), "%" PRIu64, value);
}

void __reussir_print_bool(int32_t stream, uint64_t value)
{
    fputs(value ? "true" : "false", file_of(stream));
}

void __reussir_print_char(int32_t stream, uint64_t scalar)
{
    static const unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned more = scalar < 0x80 ? 0 : scalar < 0x800 ? 1 : scalar < 0x10000 ? 2 : 3;
    fputc((int)(leads[more] | (scalar >> (6 * more))), file_of(stream));
    while (more-- > 0)
        fputc((int)(0x80 | ((scalar >> (6 * more)) & 0x3F)), file_of(stream));
}

/* ---- Floats ---- */

enum {
    DOUBLE_BITS = 53,
    HALF_BITS = 11,
    MAX_DECIMALS = DBL_MANT_DIG - DBL_MIN_EXP, /* Only zeros follow these. */
};

/* digits * 10^exponent */
typedef struct ScaledDigits {
    uint64_t digits;
    int exponent;
} ScaledDigits;

/* Written without a decimal point, which would depend on the locale. */
static double decimal_value(ScaledDigits decimal)
{
    char text[48];
    snprintf(text, sizeof text, "%" PRIu64 "e%d", decimal.digits, decimal.exponent);
    return strtod(text, NULL);
}

static ScaledDigits nearest_decimal(double value, int length)
{
    char text[48];
    snprintf(text, sizeof text, "%.*e", length - 1, value);
    ScaledDigits decimal = {0};
    const char *at = text;
    for (; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9')
            decimal.digits = (decimal.digits * 10) + (uint64_t)(*at - '0');
    }
    decimal.exponent = (int)strtol(at + 1, NULL, 10) - (length - 1);
    return decimal;
}

static bool reads_back(ScaledDigits decimal, double value, int bits)
{
    double read = decimal_value(decimal);
    if (bits == DOUBLE_BITS || read == 0)
        return read == value;
    int lowest = bits == HALF_BITS ? -14 : -126;
    int unit = (ilogb(read) < lowest ? lowest : ilogb(read)) - (bits - 1);
    return ldexp(nearbyint(ldexp(read, -unit)), unit) == value;
}

/* Just above a power of two the floats are twice as far apart as just below, so the decimal above
 * may read back where the nearest does not. */
static ScaledDigits shortest_decimal(double value, int bits)
{
    for (int length = 1;; length++) {
        ScaledDigits nearest = nearest_decimal(value, length);
        ScaledDigits above = {nearest.digits + 1, nearest.exponent};
        if (length == 17 || reads_back(nearest, value, bits))
            return nearest;
        if (reads_back(above, value, bits))
            return above;
    }
}

static void print_zeros(FILE *file, int count)
{
    while (count-- > 0)
        fputc('0', file);
}

static void print_decimal(FILE *file, ScaledDigits decimal)
{
    for (; decimal.digits != 0 && decimal.digits % 10 == 0; decimal.exponent++)
        decimal.digits /= 10;
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, decimal.digits);
    int whole = length + decimal.exponent;
    if (whole <= 0) {
        fputs("0.", file);
        print_zeros(file, -whole);
        fputs(digits, file);
    } else if (whole < length) {
        fprintf(file, "%.*s.%s", whole, digits, digits + whole);
    } else {
        fputs(digits, file);
        print_zeros(file, decimal.exponent);
    }
}

void __reussir_print_float(int32_t stream, double value, int32_t significant_bits)
{
    FILE *file = file_of(stream);
    if (signbit(value) && !isnan(value))
        fputc('-', file);
    if (isfinite(value))
        print_decimal(file, shortest_decimal(fabs(value), significant_bits));
    else
        fputs(isnan(value) ? "NaN" : "inf", file);
}

/* printf() rounds the digits, but takes its decimal point from the host's locale. */
void __reussir_print_fixed(int32_t stream, double value, int32_t decimals)
{
    if (!isfinite(value)) {
        __reussir_print_float(stream, value, DOUBLE_BITS);
        return;
    }
    char text[sizeof "-" + DBL_MAX_10_EXP + 1 + MB_LEN_MAX + MAX_DECIMALS];
    int exact = decimals < 0 ? 0 : decimals < MAX_DECIMALS ? decimals : MAX_DECIMALS;
    int length = snprintf(text, sizeof text, "%.*f", exact, value);
    fprintf(file_of(stream), "%.*s%s%s", (int)strspn(text, "-0123456789"), text,
            exact > 0 ? "." : "", text + length - exact);
    print_zeros(file_of(stream), decimals - exact);
}
