/* How far may rounding move a result? `rrc check` finds out by running the program as written with
 * an error added wherever the schedule may round differently. The variable REUSSIR_CHECK_SAMPLE
 * numbers the run: the first errs upwards, the second downwards, and the others at random.
 *
 * A sum may be regrouped in any way, so its error depends on all of its terms. They are found as
 * the program runs: an addition continues a sum if one operand is that sum's latest value. */
#include "check_random.h"
#include "runtime.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OPEN_SUMS = 32, /* One that is forgotten starts anew, which errs on the generous side. */
};

/* A sum with twice the precision of a double. */
typedef struct Precise {
    double high, low;
} Precise;

typedef struct Sum {
    double latest; /* What the program was given. */
    double direction;
    double length;
    Precise total, mass; /* Of the terms, and of their magnitudes. */
    /* Equal terms round the same way each time, so their errors grow faster than random ones. This
     * is the mass as the program's format would add it up, and its worst relative error so far. */
    double rounded_mass, bias;
} Sum;

static Sum sums[MOST_OPEN_SUMS];
static unsigned char ages[MOST_OPEN_SUMS]; /* Positions in `sums`, the latest used first. */
static size_t open_count;

/* Between 1 and 2 in magnitude. */
static double next_direction(void)
{
    static uint64_t sample, random;
    if (sample == 0) {
        const char *written = getenv("REUSSIR_CHECK_SAMPLE");
        random = sample = 1 + (written ? strtoul(written, NULL, 10) : 0);
    }
    if (sample <= 2)
        return sample == 1 ? 1 : -1;
    double number = ((double)next_random(&random) * 0x1p-52) - 1;
    return number + (number < 0 ? -1 : 1);
}

/* The largest relative error of one rounding. */
static double unit_roundoff(int64_t bits)
{
    return 1 / (double)(UINT64_C(1) << bits);
}

static double round_to(double value, int64_t bits)
{
    uint64_t image, last_place = UINT64_C(1) << (DBL_MANT_DIG - bits);
    memcpy(&image, &value, sizeof image);
    image = (image + (last_place / 2)) & -last_place;
    memcpy(&value, &image, sizeof value);
    return value;
}

/* Knuth's two-sum. */
static void add_precisely(Precise *sum, double term)
{
    double high = sum->high + term, taken = high - sum->high;
    sum->low += (sum->high - (high - taken)) + (term - taken);
    sum->high = high;
}

static void add_term(Sum *sum, double term, int64_t bits)
{
    sum->length++;
    add_precisely(&sum->total, term);
    add_precisely(&sum->mass, fabs(term));
    sum->rounded_mass = round_to(sum->rounded_mass + fabs(term), bits);
    double error = fabs(sum->rounded_mass - sum->mass.high - sum->mass.low);
    if (error > sum->bias * sum->mass.high)
        sum->bias = error / sum->mass.high;
}

static Sum *make_latest(size_t age)
{
    unsigned char position = ages[age];
    for (; age > 0; age--)
        ages[age] = ages[age - 1];
    ages[0] = position;
    return &sums[position];
}

/* The open sum that an operand continues, or else a new one that starts with `a`. */
static Sum *find_sum(double a, double b, int64_t bits)
{
    for (size_t age = 0; age < open_count; age++) {
        double latest = sums[ages[age]].latest;
        if (latest != 0 && (latest == a || latest == b))
            return make_latest(age);
    }
    if (open_count < MOST_OPEN_SUMS) {
        ages[open_count] = (unsigned char)open_count;
        open_count++;
    }
    Sum *sum = make_latest(open_count - 1);
    *sum = (Sum){.latest = a, .direction = next_direction()};
    add_term(sum, a, bits);
    return sum;
}

/* Independent roundings add up with the square root of their number. */
double __reussir_check_perturb_sum(double a, double b, int64_t significant_bits)
{
    if (!isfinite(fabs(a) + fabs(b)) || (a == 0 && b == 0))
        return __reussir_check_perturb(a + b, significant_bits);
    Sum *sum = find_sum(a, b, significant_bits);
    add_term(sum, sum->latest == a ? b : a, significant_bits);
    double error =
        sum->mass.high * ((2 * sqrt(sum->length) * unit_roundoff(significant_bits)) + sum->bias);
    double moved = sum->total.high + (sum->total.low + (sum->direction * error));
    sum->latest = isfinite(moved) ? round_to(moved, significant_bits) : a + b;
    return sum->latest;
}

/* By two units in the last place, or more. A zero may get either sign. */
double __reussir_check_perturb(double value, int64_t significant_bits)
{
    double direction = next_direction();
    if (value == 0)
        return copysign(0, direction);
    return value * (1 + (4 * direction * unit_roundoff(significant_bits)));
}
