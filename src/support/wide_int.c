#include "support/wide_int.h"

static unsigned word_count(WideInt value)
{
    return (value.width + 63) / 64;
}

/* Restores the rule that bits past the width are 0. */
static WideInt wrapped(WideInt value)
{
    assert(value.width <= WIDE_INT_MAX_WIDTH);
    for (unsigned i = value.width / 64; i < WIDE_INT_WORDS; i++)
        value.words[i] = i == value.width / 64 ? low_bits(value.words[i], value.width % 64) : 0;
    return value;
}

WideInt wide_from_unsigned(unsigned width, uint64_t value)
{
    return wrapped((WideInt){width, {value}});
}

WideInt wide_from_signed(unsigned width, int64_t value)
{
    return wide_resize((WideInt){64, {(uint64_t)value}}, width, true);
}

WideInt wide_signed_min(unsigned width)
{
    return wide_shift_left(wide_from_unsigned(width, 1), width - 1);
}

WideInt wide_resize(WideInt value, unsigned width, bool is_signed)
{
    if (is_signed && wide_is_negative(value)) {
        for (unsigned i = value.width / 64; i < WIDE_INT_WORDS; i++)
            value.words[i] |= i == value.width / 64 ? UINT64_MAX << (value.width % 64) : UINT64_MAX;
    }
    value.width = width;
    return wrapped(value);
}

int64_t wide_to_signed(WideInt value)
{
    return sign_extend(value.words[0], value.width);
}

bool wide_bit(WideInt value, unsigned index)
{
    return index < value.width && ((value.words[index / 64] >> (index % 64)) & 1) != 0;
}

bool wide_is_zero(WideInt value)
{
    return wide_equal(value, (WideInt){.width = value.width});
}

bool wide_is_negative(WideInt value)
{
    return value.width != 0 && wide_bit(value, value.width - 1);
}

bool wide_equal(WideInt a, WideInt b)
{
    return memcmp(a.words, b.words, sizeof a.words) == 0;
}

int wide_compare(WideInt a, WideInt b, bool is_signed)
{
    if (is_signed && wide_is_negative(a) != wide_is_negative(b))
        return wide_is_negative(a) ? -1 : 1;
    for (unsigned i = word_count(a); i-- > 0;) {
        if (a.words[i] != b.words[i])
            return a.words[i] < b.words[i] ? -1 : 1;
    }
    return 0;
}

unsigned wide_active_bits(WideInt value)
{
    unsigned words = word_count(value);
    while (words != 0 && value.words[words - 1] == 0)
        words--;
    if (words == 0)
        return 0;
    unsigned bits = (words - 1) * 64;
    for (uint64_t top = value.words[words - 1]; top != 0; top >>= 1)
        bits++;
    return bits;
}

WideInt wide_add(WideInt a, WideInt b)
{
    bool carry = false;
    for (unsigned i = 0; i < word_count(a); i++) {
        uint64_t sum = a.words[i] + b.words[i] + carry;
        carry = carry ? sum <= a.words[i] : sum < a.words[i];
        a.words[i] = sum;
    }
    return wrapped(a);
}

WideInt wide_subtract(WideInt a, WideInt b)
{
    return wide_add(a, wide_negate(b));
}

WideInt wide_negate(WideInt value)
{
    return wide_add(wide_not(value), wide_from_unsigned(value.width, 1));
}

/* Multiplication works on half words, whose products fit a word. */
static uint64_t half_word(const WideInt *value, unsigned index)
{
    return (uint32_t)(value->words[index / 2] >> (index % 2 * 32));
}

WideInt wide_multiply(WideInt a, WideInt b)
{
    unsigned halves = word_count(a) * 2;
    uint32_t digits[WIDE_INT_WORDS * 2] = {0};
    for (unsigned i = 0; i < halves; i++) {
        uint64_t carry = 0;
        for (unsigned j = 0; i + j < halves; j++) {
            carry += (half_word(&a, i) * half_word(&b, j)) + digits[i + j];
            digits[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    WideInt product = {.width = a.width};
    for (unsigned i = 0; i < halves; i++)
        product.words[i / 2] |= (uint64_t)digits[i] << (i % 2 * 32);
    return wrapped(product);
}

static WideInt divide_unsigned(WideInt a, WideInt b)
{
    assert(!wide_is_zero(b));
    if (wide_active_bits(a) <= 64 && wide_active_bits(b) <= 64)
        return wide_from_unsigned(a.width, a.words[0] / b.words[0]);

    /* Long division: take off each multiple 2^shift of `b` that fits. */
    WideInt quotient = {.width = a.width};
    for (int shift = (int)wide_active_bits(a) - (int)wide_active_bits(b); shift >= 0; shift--) {
        WideInt multiple = wide_shift_left(b, (unsigned)shift);
        if (wide_compare(a, multiple, false) >= 0) {
            a = wide_subtract(a, multiple);
            quotient.words[shift / 64] |= UINT64_C(1) << (shift % 64);
        }
    }
    return quotient;
}

WideInt wide_divide(WideInt a, WideInt b, bool is_signed)
{
    bool negate_a = is_signed && wide_is_negative(a);
    bool negate_b = is_signed && wide_is_negative(b);
    WideInt quotient =
        divide_unsigned(negate_a ? wide_negate(a) : a, negate_b ? wide_negate(b) : b);
    return negate_a != negate_b ? wide_negate(quotient) : quotient;
}

WideInt wide_remainder(WideInt a, WideInt b, bool is_signed)
{
    return wide_subtract(a, wide_multiply(wide_divide(a, b, is_signed), b));
}

WideInt wide_and(WideInt a, WideInt b)
{
    for (unsigned i = 0; i < WIDE_INT_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

WideInt wide_or(WideInt a, WideInt b)
{
    for (unsigned i = 0; i < WIDE_INT_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

WideInt wide_xor(WideInt a, WideInt b)
{
    for (unsigned i = 0; i < WIDE_INT_WORDS; i++)
        a.words[i] ^= b.words[i];
    return a;
}

WideInt wide_not(WideInt value)
{
    for (unsigned i = 0; i < WIDE_INT_WORDS; i++)
        value.words[i] = ~value.words[i];
    return wrapped(value);
}

WideInt wide_shift_left(WideInt value, unsigned count)
{
    WideInt result = {.width = value.width};
    unsigned words = count / 64, bits = count % 64;
    for (unsigned i = words; i < WIDE_INT_WORDS; i++) {
        result.words[i] = value.words[i - words] << bits;
        if (bits != 0 && i > words)
            result.words[i] |= value.words[i - words - 1] >> (64 - bits);
    }
    return wrapped(result);
}

WideInt wide_shift_right(WideInt value, unsigned count, bool is_signed)
{
    if (is_signed && wide_is_negative(value))
        return wide_not(wide_shift_right(wide_not(value), count, false));
    WideInt result = {.width = value.width};
    unsigned words = count / 64, bits = count % 64;
    for (unsigned i = words; i < WIDE_INT_WORDS; i++) {
        result.words[i - words] = value.words[i] >> bits;
        if (bits != 0 && i + 1 < WIDE_INT_WORDS)
            result.words[i - words] |= value.words[i + 1] << (64 - bits);
    }
    return result;
}

bool wide_parse(Str digits, unsigned base, WideInt *value)
{
    *value = (WideInt){.width = WIDE_INT_MAX_WIDTH};
    unsigned used = 1;
    for (size_t at = 0; at < digits.length; at++) {
        int digit = hex_digit_value(digits.data[at]);
        if (digit < 0 || (unsigned)digit >= base)
            return false;
        uint64_t carry = (uint64_t)digit;
        for (unsigned i = 0; i < used; i++) {
            uint64_t low = (low_bits(value->words[i], 32) * base) + carry;
            uint64_t high = ((value->words[i] >> 32) * base) + (low >> 32);
            value->words[i] = (high << 32) | low_bits(low, 32);
            carry = high >> 32;
        }
        if (carry != 0 && used == WIDE_INT_WORDS)
            return false;
        if (carry != 0)
            value->words[used++] = carry;
    }
    return digits.length != 0;
}

void wide_print(WideInt value, bool is_signed, Text *out)
{
    if (is_signed && wide_is_negative(value)) {
        text_append_char(out, '-');
        value = wide_negate(value);
    }
    if (wide_active_bits(value) < 64) {
        text_append_int(out, (int64_t)value.words[0]);
        return;
    }
    WideInt ten = wide_from_unsigned(value.width, 10);
    WideInt leading = divide_unsigned(value, ten);
    wide_print(leading, false, out);
    text_append_int(out, wide_to_signed(wide_subtract(value, wide_multiply(leading, ten))));
}
