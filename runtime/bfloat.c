/* LLVM narrows to bfloat16 by calling these, and GCC's support library before 13 lacks them.
 *
 * C has no such type. It is returned in the low half of the register that a float would use. */
#include <stdint.h>

float __truncsfbf2(float value);
float __truncdfbf2(double value);

typedef union Single {
    float value;
    uint32_t bits;
} Single;

float __truncsfbf2(float value)
{
    uint32_t bits = (Single){.value = value}.bits;
    uint32_t quiet_nan = bits | UINT32_C(0x00400000);
    uint32_t rounded = bits + UINT32_C(0x7FFF) + ((bits >> 16) & 1);
    return (Single){
        .bits = ((bits & UINT32_C(0x7FFFFFFF)) > UINT32_C(0x7F800000) ? quiet_nan : rounded) >> 16}
        .value;
}

/* An inexact first step picks the neighbour whose last bit is odd, so that only the second rounds.
 */
float __truncdfbf2(double value)
{
    Single single = {.value = (float)value};
    double nearest = single.value;
    if ((nearest < value || nearest > value) && !(single.bits & 1))
        single.bits += (nearest < value) == (value > 0) ? 1 : UINT32_MAX;
    return __truncsfbf2(single.value);
}
