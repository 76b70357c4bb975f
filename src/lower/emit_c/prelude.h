/* What code from `rrc --emit c` relies on. An integer is kept unsigned, with its unused bits clear.
 * A 16-bit float is kept as its bits, and computed with as a float. */

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#pragma clang diagnostic ignored "-Winfinite-recursion"
#pragma clang diagnostic ignored "-Wunused"
#pragma clang diagnostic ignored "-Wunused-parameter"
#pragma clang diagnostic ignored "-Wpsabi"
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#pragma GCC diagnostic ignored "-Wbuiltin-declaration-mismatch"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wpsabi"
/* GCC does not see that a mask keeps an access from the lanes beyond a buffer. */
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#else
#pragma STDC FP_CONTRACT OFF
#endif

#include <stdint.h>

/* The C library's headers stay out, because a program may use their names for its own things. */
#if defined(__TINYC__)
#undef __attribute__ /* The C library defines it away. */
#endif
_Noreturn void abort(void);
void *malloc(uint64_t);
void free(void *);
void *memcpy(void *, const void *, uint64_t);
void *memmove(void *, const void *, uint64_t);
void *memset(void *, int, uint64_t);
double ldexp(double, int);
double sin(double);
float sinf(float);
double cos(double);
float cosf(float);
double exp(double);
float expf(float);
double exp2(double);
float exp2f(float);
double log(double);
float logf(float);
double log2(double);
float log2f(float);
double log10(double);
float log10f(float);
double pow(double, double);
float powf(float, float);
double fabs(double), sqrt(double), floor(double), ceil(double), round(double);
float fabsf(float), sqrtf(float), floorf(float), ceilf(float), roundf(float);
double trunc(double), nearbyint(double), fmod(double, double);
float truncf(float), nearbyintf(float), fmodf(float, float);
double copysign(double, double), fmax(double, double), fmin(double, double);
float copysignf(float, float), fmaxf(float, float), fminf(float, float);
double fma(double, double, double);
float fmaf(float, float, float);

#if defined(__GNUC__) || defined(__TINYC__)
#define RR_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define RR_WEAK __attribute__((weak))
#define RR_DEMAND(attribute) __attribute__((attribute))
#else
#define RR_ALIGNED(bytes) _Alignas(bytes)
#define RR_WEAK
#define RR_DEMAND(attribute) rr_this_compiler_has_no_attributes
#endif

/* For a symbol whose name C cannot spell, or that this file has taken. */
#ifdef __APPLE__
#define RR_SYMBOL(name) __asm__("_" name)
#else
#define RR_SYMBOL(name) __asm__(name)
#endif

/* GCC knows many of the C library's functions by name, and folds a call by the types that we wrote:
 * to it, abs() of an unsigned number is that number. So it gets to see another name. */
#ifdef __GNUC__
#define RR_DISGUISED(name) rr_c_##name
#define RR_TRULY(name) RR_SYMBOL(#name)
#else
#define RR_DISGUISED(name) name
#define RR_TRULY(name)
#endif

#define RR_EACH_LANE(count) for (int rr_lane = 0; rr_lane < (count); rr_lane++)

#ifdef __GNUC__
#define RR_LANES(type, count) type lanes __attribute__((vector_size(sizeof(type) * (count))))
#define RR_LANEWISE(count, result, a, operator, b) (result).lanes = (a).lanes operator(b).lanes
#define RR_HINT(attribute) __attribute__((attribute))
#define RR_EXPECT(value, likely) __builtin_expect(value, likely)
#define RR_NO_JUMP() __asm__ volatile("")
#define RR_PREFETCH(address) __builtin_prefetch(address)
#define RR_EXCHANGE(address, old, fresh) \
    __atomic_compare_exchange_n(address, old, fresh, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)
#define RR_ATOMIC_LOAD(address) __atomic_load_n(address, __ATOMIC_SEQ_CST)
#define RR_ATOMIC_STORE(address, value) __atomic_store_n(address, value, __ATOMIC_SEQ_CST)
#else
#define RR_LANES(type, count) type lanes[count]
#define RR_LANEWISE(count, result, a, operator, b) \
    RR_EACH_LANE(count)(result).lanes[rr_lane] = (a).lanes[rr_lane] operator(b).lanes[rr_lane]
#define RR_HINT(attribute)
#define RR_EXPECT(value, likely) (value)
#define RR_NO_JUMP()
#define RR_PREFETCH(address) (void)(address)
#define RR_EXCHANGE(address, old, fresh) rr_this_compiler_has_no_atomics
#define RR_ATOMIC_LOAD(address) rr_this_compiler_has_no_atomics
#define RR_ATOMIC_STORE(address, value) rr_this_compiler_has_no_atomics
#endif

/* These hide a value from Clang, which keeps it from two optimizations that change results. It
 * cannot assume the value of a weak constant. */
#ifdef __clang__
__attribute__((weak, visibility("hidden"))) const uint8_t rr_zero = 0;
#define RR_OPAQUE_INTEGER(value) ((value) ^ rr_zero)
#define RR_OPAQUE_FLOAT(value) ((value) - rr_zero)
#else
#define RR_OPAQUE_INTEGER(value) (value)
#define RR_OPAQUE_FLOAT(value) (value)
#endif

/* Tail calls. On other targets, compilers accept `musttail` and then fail on some calls. */
#if defined(__has_attribute) && (defined(__x86_64__) || defined(__aarch64__))
#if __has_attribute(musttail)
#define RR_JUMP __attribute__((musttail))
#define RR_JUMP_VOID(call) __extension__({ RR_JUMP return call; })
#endif
#endif
#ifndef RR_JUMP
#define RR_JUMP
#define RR_JUMP_VOID(call) \
    call;                  \
    return
#endif
#ifdef __clang__
#define RR_JUMP_AGGREGATE RR_JUMP
#else
#define RR_JUMP_AGGREGATE
#endif

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 rr_uint128_t;
__extension__ typedef __int128 rr_int128_t;
#else
#define rr_uint128_t rr_this_compiler_has_no_128_bit_integers
#define rr_int128_t rr_this_compiler_has_no_128_bit_integers
#endif

/* ---- Floats ---- */

static inline double rr_double(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float rr_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Both take the number of fraction bits: 10 for f16, and 7 for bf16. */
static inline float rr_widen(uint16_t bits, int fraction_bits)
{
    int bias = (1 << (14 - fraction_bits)) - 1, one = 1 << fraction_bits;
    int exponent = (bits & 0x7FFF) >> fraction_bits, fraction = bits & (one - 1);
    float size = exponent > 2 * bias ? rr_float(0x7F800000 | fraction << (23 - fraction_bits))
                 : exponent == 0 ? (float)ldexp(fraction, 1 - bias - fraction_bits)
                                 : (float)ldexp(one + fraction, exponent - bias - fraction_bits);
    return bits & 0x8000 ? -size : size;
}

static inline uint16_t rr_narrow(double value, int fraction_bits)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int bias = (1 << (14 - fraction_bits)) - 1, exponent = (int)(bits >> 52 & 0x7FF) - 1023;
    int sign = (int)(bits >> 48 & 0x8000), infinity = 0x7FFF >> fraction_bits << fraction_bits;
    if (exponent > bias)
        return (uint16_t)(sign | infinity | (value != value) << (fraction_bits - 1));
    if (exponent < 1 - bias)
        exponent = 1 - bias;
    /* The leading one adds to the exponent, and so does rounding up to the next power of two. */
    int steps = (int)nearbyint(ldexp(fabs(value), fraction_bits - exponent));
    return (uint16_t)(sign | (((exponent + bias - 1) << fraction_bits) + steps));
}

/* Unlike fmax() and fmin(), these pass on a NaN and put -0 below 0. */
static inline double rr_maximum(double a, double b)
{
    return a != a || b != b ? a + b : a > b || (a == b && copysign(1, a) > 0) ? a : b;
}

static inline double rr_minimum(double a, double b)
{
    return a != a || b != b ? a + b : a < b || (a == b && copysign(1, a) < 0) ? a : b;
}

/* ---- Bits ---- */

static inline int rr_count_ones(uint64_t bits)
{
    int count = 0;
    for (; bits != 0; bits &= bits - 1)
        count++;
    return count;
}

static inline int rr_length(uint64_t bits)
{
    int length = 0;
    for (; bits != 0; bits >>= 1)
        length++;
    return length;
}

/* ---- Lanes that fill no whole bytes are packed in memory, lowest bit first ---- */

static inline uint64_t rr_unpack(const void *bytes, uint64_t lane, unsigned width)
{
    uint64_t value = 0;
    for (uint64_t i = 0, at = lane * width; i < width; i++, at++)
        value |= (uint64_t)((((const uint8_t *)bytes)[at / 8] >> (at % 8)) & 1) << i;
    return value;
}

/* The bytes start as zeros. */
static inline void rr_pack(uint8_t *bytes, uint64_t lane, unsigned width, uint64_t value)
{
    for (uint64_t i = 0, at = lane * width; i < width; i++, at++)
        bytes[at / 8] |= (uint8_t)(((value >> i) & 1) << (at % 8));
}

/* ---- Volatile memory, a byte at a time. The two places may overlap. ---- */

static inline void rr_volatile_copy(volatile void *to, const volatile void *from, uint64_t size)
{
    for (uint64_t i = 0; i < size; i++) {
        uint64_t at = (uintptr_t)to < (uintptr_t)from ? i : size - 1 - i;
        ((volatile uint8_t *)to)[at] = ((const volatile uint8_t *)from)[at];
    }
}

static inline void rr_volatile_fill(volatile void *to, uint8_t byte, uint64_t size)
{
    for (uint64_t i = 0; i < size; i++)
        ((volatile uint8_t *)to)[i] = byte;
}

/* ---- Stack memory of varying size, which C has only as a list of blocks on the heap ---- */

static inline void *rr_push(void **stack, uint64_t size, uint64_t alignment)
{
    void **block = (void **)malloc(sizeof(void *) + alignment + size);
    if (!block)
        abort();
    *block = *stack;
    *stack = (void *)block;
    return (char *)(block + 1) + ((0 - (uintptr_t)(block + 1)) & (alignment - 1));
}

static inline void rr_pop_to(void **stack, void *mark)
{
    while (*stack != mark) {
        void *block = *stack;
        *stack = *(void **)block;
        free(block);
    }
}
