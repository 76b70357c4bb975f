/* LLVM converts to and from f16 by calling these on RISC-V and PowerPC, where GCC's support library
 * lacks them. */
#include <stdint.h>

#if defined(__riscv) || defined(__powerpc64__)
#include <math.h>
#include <string.h>

enum {
    SIGN = 0x8000,
    INFINITE = 0x7C00,
    QUIET = 0x0200,
    FRACTION_BITS = 10,
    LOWEST_EXPONENT = -14,
};

/* C has no such type. It travels in the low bits of a float's register, or else of an integer's. */
#if defined(__riscv) && !defined(__riscv_float_abi_soft)
typedef float Half;
#else
typedef uint32_t Half;
#endif

float __extendhfsf2(Half half);
Half __truncsfhf2(float value);
Half __truncdfhf2(double value);

float __extendhfsf2(Half half)
{
    uint32_t bits;
    memcpy(&bits, &half, sizeof bits);
    int field = (int)(bits & INFINITE) >> FRACTION_BITS;
    int fraction = (int)bits & ((1 << FRACTION_BITS) - 1);
    float magnitude = fraction != 0 ? NAN : INFINITY;
    if (field == 0)
        magnitude = ldexpf((float)fraction, LOWEST_EXPONENT - FRACTION_BITS);
    else if ((bits & INFINITE) != INFINITE)
        magnitude = ldexpf((float)(fraction + (1 << FRACTION_BITS)),
                           field - 1 + LOWEST_EXPONENT - FRACTION_BITS);
    return bits & SIGN ? -magnitude : magnitude;
}

/* A significand that rounds up to the next power of two carries into the exponent. */
static uint32_t encode(double magnitude)
{
    if (!(magnitude < 0x1p16))
        return isnan(magnitude) ? INFINITE | QUIET : INFINITE;
    int exponent = magnitude < 0x1p-14 ? LOWEST_EXPONENT : ilogb(magnitude);
    return ((uint32_t)(exponent - LOWEST_EXPONENT) << FRACTION_BITS) +
           (uint32_t)nearbyint(ldexp(magnitude, FRACTION_BITS - exponent));
}

Half __truncdfhf2(double value)
{
    uint32_t bits = encode(fabs(value)) | (signbit(value) ? SIGN : 0);
#ifdef __riscv
    bits |= UINT32_C(0xFFFF0000); /* It fills the rest of the register with ones. */
#endif
    Half half;
    memcpy(&half, &bits, sizeof half);
    return half;
}

Half __truncsfhf2(float value)
{
    return __truncdfhf2(value);
}

#ifdef __powerpc64__
/* The names that older versions of LLVM use. */
float __gnu_h2f_ieee(Half half) __attribute__((alias("__extendhfsf2")));
Half __gnu_f2h_ieee(float value) __attribute__((alias("__truncsfhf2")));
#endif
#endif
