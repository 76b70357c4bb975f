/* Prints the greatest error of a math function, in units in the last place (ULP).
 *
 *     accuracy STRIDE KIND FUNCTION LIBRARY...
 *
 * It calls KIND_FUNCTION in each library on every STRIDE-th f32, and fails unless all give the same
 * bits. If KIND is `wide`, the function takes f64, and the inputs get random bits below those. */
#include <dlfcn.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 1024
};

typedef int Kernel(const void *x, const void *y, void *result, void *error);

typedef union Batch {
    float narrow[BATCH];
    uint32_t narrow_bits[BATCH];
    double wide[BATCH];
    uint64_t wide_bits[BATCH];
} Batch;

/* With glibc's vector functions, a run on all inputs takes seconds rather than minutes. */
#ifdef USE_LIBMVEC
__attribute__((simd)) double exp(double), exp2(double), log(double), log2(double), tanh(double);
#endif

/* clang-format off */
#define UNARY(X) \
    X(exp) X(exp2) X(expm1) X(log) X(log2) X(log10) X(log1p) X(sin) X(cos) X(tan) X(asin) X(acos) \
    X(atan) X(sinh) X(cosh) X(tanh) X(erf)
/* clang-format on */

static Batch x, y, first, other;
static double exact[BATCH];
static long double wide_exact[BATCH];

#define REFERENCE(function, narrow_call, wide_call)     \
    if (strcmp(name, function) == 0) {                  \
        for (int i = 0; i < (is_wide ? 0 : BATCH); i++) \
            exact[i] = narrow_call;                     \
        for (int i = 0; i < (is_wide ? BATCH : 0); i++) \
            wide_exact[i] = wide_call;                  \
    }
#define UNARY_REFERENCE(f) REFERENCE(#f, f(x.narrow[i]), f##l(x.wide[i]))

static void compute_reference(const char *name, bool is_wide)
{
    UNARY(UNARY_REFERENCE)
    REFERENCE("powf", pow(x.narrow[i], y.narrow[i]), powl(x.wide[i], y.wide[i]))
    REFERENCE("atan2", atan2(x.narrow[i], y.narrow[i]), atan2l(x.wide[i], y.wide[i]))
}

static uint64_t random_bits(void)
{
    static uint64_t state = 1;
    state = (state * 6364136223846793005U) + 1442695040888963407U;
    return state >> 32;
}

static const float edges[] = {0, -0.0F, 1, -1, INFINITY, -INFINITY, NAN, 2, -3, FLT_MIN, FLT_MAX};
enum {
    EDGES = sizeof edges / sizeof *edges
};

static void choose_numbers(uint64_t start, uint64_t stride, bool is_binary)
{
    for (uint32_t i = 0; i < BATCH; i++)
        x.narrow_bits[i] = (uint32_t)(start + (i * stride));
    for (int i = 0; is_binary && i < BATCH; i++)
        y.narrow[i] = ldexpf((float)random_bits() - 0x1p31F, -24 - (int)(random_bits() % 12));
}

static void choose_edges(void)
{
    for (int i = 0; i < BATCH; i++) {
        x.narrow[i] = edges[i % EDGES];
        y.narrow[i] = edges[i / EDGES % EDGES];
    }
}

/* A few inputs get any exponent. */
static void widen(bool keeps_values)
{
    for (int i = BATCH - 1; i >= 0; i--) {
        double wide_x = x.narrow[i], wide_y = y.narrow[i];
        x.wide[i] = wide_x;
        y.wide[i] = wide_y;
        if (!keeps_values)
            x.wide_bits[i] ^= random_bits() >> 3 | (i % 8 == 0 ? random_bits() << 32 : 0);
    }
}

/* A NaN, a sign or an infinity must be right. A finite result is compared with one that is too
 * large for its format as if the exponent had no limit. */
static double narrow_error(float got, double wanted)
{
    uint64_t bits;
    memcpy(&bits, &wanted, sizeof bits);
    bits &= UINT64_C(0x7FF) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    double error = fabs(got - wanted) / (power < FLT_MIN ? FLT_MIN : power) / FLT_EPSILON;
    bool is_same = (isnan(got) & isnan(wanted)) | (isinf(got) && got == (float)wanted);
    bool is_wrong = isnan(error) | (copysign(1, got) != copysign(1, wanted));
    return is_same ? 0 : is_wrong ? HUGE_VAL : error;
}

static double wide_error(double got, long double wanted)
{
    if ((isnan(got) && isnan(wanted)) || (isinf(got) && got == (double)wanted))
        return 0;
    if (!isfinite(got) || !isfinite(wanted) || !signbit(got) != !signbit(wanted))
        return HUGE_VAL;
    int exponent = fabsl(wanted) < DBL_MIN ? DBL_MIN_EXP - 1 : ilogbl(wanted);
    return (double)(ldexpl(fabsl(got - wanted), -exponent) / DBL_EPSILON);
}

static double worst, worst_input;

static void measure(const char *name, bool is_wide)
{
    static double errors[BATCH];
    compute_reference(name, is_wide);
    for (int i = 0; i < (is_wide ? 0 : BATCH); i++)
        errors[i] = narrow_error(first.narrow[i], exact[i]);
    for (int i = 0; i < (is_wide ? BATCH : 0); i++)
        errors[i] = wide_error(first.wide[i], wide_exact[i]);
    int worse = 0;
    for (int i = 0; i < BATCH; i++)
        worse += errors[i] > worst;
    for (int i = 0; worse != 0 && i < BATCH; i++) {
        if (errors[i] > worst) {
            worst = errors[i];
            worst_input = is_wide ? x.wide[i] : x.narrow[i];
        }
    }
}

/* Which NaN an operation gives is up to the machine. */
static int count_differences(const char *library)
{
    int count = 0;
    bool is_same = memcmp(first.narrow_bits, other.narrow_bits, sizeof first.narrow_bits) == 0;
    for (int i = 0; !is_same && i < BATCH; i++) {
        if (first.narrow_bits[i] != other.narrow_bits[i] &&
            !(isnan(first.narrow[i]) && isnan(other.narrow[i]))) {
            fprintf(stderr, "%s differs at %a\n", library, x.narrow[i]);
            count++;
        }
    }
    return count;
}

int main(int count, char **words)
{
    if (count < 5)
        return 2;
    uint64_t stride = strtoull(words[1], NULL, 10), end = UINT64_C(1) << 32;
    const char *name = words[3];
    bool is_wide = strcmp(words[2], "wide") == 0;
    bool is_binary = strcmp(name, "powf") == 0 || strcmp(name, "atan2") == 0;
    char symbol[64];
    snprintf(symbol, sizeof symbol, "%s_%s", words[2], name);
    Kernel *kernels[count];
    for (int i = 4; i < count; i++) {
        void *library = dlopen(words[i], RTLD_NOW);
        kernels[i] = library ? (Kernel *)dlsym(library, symbol) : NULL;
        if (!kernels[i]) {
            fprintf(stderr, "%s\n", dlerror());
            return 1;
        }
    }
    int differences = 0;
    for (uint64_t start = 0; start < end + (BATCH * stride) && differences < 20;
         start += BATCH * stride) {
        if (start < end)
            choose_numbers(start, stride, is_binary);
        else
            choose_edges();
        if (is_wide)
            widen(start >= end);
        kernels[4](&x, &y, &first, NULL);
        measure(name, is_wide);
        for (int i = 5; i < count; i++) {
            kernels[i](&x, &y, &other, NULL);
            differences += count_differences(words[i]);
        }
    }
    printf("%.4f ULP at %a\n", worst, worst_input);
    return differences != 0;
}
