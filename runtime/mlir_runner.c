/* The functions that MLIR's runnable examples declare, with the output of MLIR's runner libraries.
 * They are weak, so a program may define any of these names itself. */
#include "unranked.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#undef __attribute__ /* Under Tiny C, the C library defines it away. */

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a declaration. */
#define REPLACEABLE(declarator)       \
    __attribute__((weak)) declarator; \
    declarator
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- Numbers and punctuation ---- */

#define DEFINE_PRINT(name, Type, format) \
    REPLACEABLE(void name(Type value))   \
    {                                    \
        printf(format, value);           \
    }

#define DEFINE_PUNCTUATION(name, text) \
    REPLACEABLE(void name(void))       \
    {                                  \
        fputs(text, stdout);           \
    }

DEFINE_PRINT(printI64, int64_t, "%" PRId64)
DEFINE_PRINT(printU64, uint64_t, "%" PRIu64)
DEFINE_PRINT(printF32, float, "%g")
DEFINE_PRINT(printF64, double, "%g")
DEFINE_PRINT(printString, const char *, "%s")
DEFINE_PUNCTUATION(printOpen, "( ")
DEFINE_PUNCTUATION(printClose, " )")
DEFINE_PUNCTUATION(printComma, ", ")
DEFINE_PUNCTUATION(printNewline, "\n")

/* ---- Timing ---- */

REPLACEABLE(void printFlops(double flops))
{
    fflush(stdout);
    fprintf(stderr, "%f GFLOPS\n", flops / 1e9);
}

/* In seconds. */
REPLACEABLE(double rtclock(void))
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + ((double)now.tv_nsec / 1e9);
}

/* ---- Memrefs ---- */

typedef void PrintElement(const void *elements, int64_t index);

static void print_numbers(const char *label, const int64_t *numbers, int64_t count)
{
    printf(" %s = [", label);
    for (int64_t i = 0; i < count; i++)
        printf("%s%" PRId64, i == 0 ? "" : ", ", numbers[i]);
    fputs("]", stdout);
}

static void print_part(Unranked memref, PrintElement *print, int64_t dimension, int64_t start)
{
    if (dimension == memref.rank) {
        print(memref.descriptor->aligned, start);
        return;
    }
    fputs("[", stdout);
    for (int64_t i = 0; i < size_along(memref, dimension); i++) {
        if (i != 0 && dimension + 1 == memref.rank)
            printf(", %*s", (int)memref.rank, "");
        else if (i != 0)
            printf(", \n%*s", (int)dimension + 1, "");
        print_part(memref, print, dimension + 1, start + (i * stride_along(memref, dimension)));
    }
    fputs("]", stdout);
}

static void print_memref(Unranked memref, PrintElement *print)
{
    const Descriptor *parts = memref.descriptor;
    printf("Unranked Memref base@ = %p rank = %" PRId64 " offset = %" PRId64,
           (void *)parts->aligned, memref.rank, parts->offset);
    print_numbers("sizes", parts->extents, memref.rank);
    print_numbers("strides", parts->extents + memref.rank, memref.rank);
    fputs(memref.rank == 0 ? " data = \n[" : " data = \n", stdout);
    print_part(memref, print, 0, parts->offset);
    fputs(memref.rank == 0 ? "]\n" : "\n", stdout);
}

static double from_bfloat(uint16_t half)
{
    uint32_t bits = (uint32_t)half << 16;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double from_half(uint16_t bits)
{
    int exponent = (bits >> 10) & 0x1F, fraction = bits & 0x3FF;
    double magnitude = fraction != 0 ? NAN : INFINITY;
    if (exponent != 0x1F)
        magnitude = exponent == 0 ? ldexp(fraction, -24) : ldexp(fraction + 0x400, exponent - 25);
    return copysign(magnitude, bits >> 15 ? -1 : 1);
}

/* A declaration with `llvm.emit_c_interface` calls the second function. */
#define DEFINE_MEMREF_PRINT(Suffix, Type, format, convert)                      \
    static void print_##Suffix(const void *elements, int64_t index)             \
    {                                                                           \
        printf(format, convert(((const Type *)elements)[index]));               \
    }                                                                           \
    REPLACEABLE(void printMemref##Suffix(int64_t rank, const void *descriptor)) \
    {                                                                           \
        print_memref((Unranked){rank, descriptor}, print_##Suffix);             \
    }                                                                           \
    REPLACEABLE(void _mlir_ciface_printMemref##Suffix(const Unranked *memref))  \
    {                                                                           \
        print_memref(*memref, print_##Suffix);                                  \
    }

DEFINE_MEMREF_PRINT(I8, unsigned char, "%c", (int))
DEFINE_MEMREF_PRINT(I16, int16_t, "%d", (int))
DEFINE_MEMREF_PRINT(I32, int32_t, "%" PRId32, (int32_t))
DEFINE_MEMREF_PRINT(I64, int64_t, "%" PRId64, (int64_t))
DEFINE_MEMREF_PRINT(Ind, uint64_t, "%" PRIu64, (uint64_t))
DEFINE_MEMREF_PRINT(F16, uint16_t, "%g", from_half)
DEFINE_MEMREF_PRINT(BF16, uint16_t, "%g", from_bfloat)
DEFINE_MEMREF_PRINT(F32, float, "%g", (double))
DEFINE_MEMREF_PRINT(F64, double, "%g", (double))
