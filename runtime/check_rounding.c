/* How far may rounding move a result? `rrc check` finds out by running the program as written with
 * an error added wherever the schedule may round differently. The variable REUSSIR_CHECK_SAMPLE
 * numbers the run: the first errs upwards, the second downwards, and the others at random.
 *
 * The error of a regrouped sum depends on all of its terms. They are found as the program runs: an
 * addition continues a sum if one operand is that sum's latest value. A short sum gets the worst
 * case, which is small and quick to find. A long one is also added up as vectors of several widths
 * would do it, and errs as much as the worst of those may. */
#include "check_random.h"
#include "runtime.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_OPEN_SUMS = 4096, /* One that is forgotten starts anew, which errs on the generous side. */
    BUCKET_BITS = 14,
    WIDTHS = 7,     /* 1, 2, 4 and so on. */
    SURE_BITS = 13, /* A sum is short while the worst case leaves this many. */
};

/* A sum with twice the precision of a double. */
typedef struct Precise {
    double high, low;
} Precise;

/* A sum in one number of lanes. */
typedef struct Grouping {
    double squares; /* Of the partial sums. */
    double drift;   /* The error that it has really made. Equal terms round alike each time. */
} Grouping;

typedef struct Sum {
    double latest;     /* What the program was given. */
    struct Sum *next;  /* In its bucket. */
    struct Sum **link; /* The pointer that points here; NULL if it is in no bucket. */
    bool was_used;     /* Since the search for a free one last came by. */
    double direction;
    int64_t length, lane_terms;
    double worst_case; /* For the terms that came while it was short. */
    Precise total;
    double mass; /* Of the terms' magnitudes. */
    Grouping groupings[WIDTHS];
    double lanes[1 << WIDTHS]; /* Those of width w start at position w. */
} Sum;

static Sum sums[MAX_OPEN_SUMS];
static Sum *buckets[1 << BUCKET_BITS]; /* The open ones, by their latest values. */
/* These two spare most additions a search. */
static Sum *current;        /* The last that was added to. It is open, but in no bucket. */
static double last_product; /* Or other value that is no sum. */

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
    return (double)(INT64_C(1) << (DBL_MANT_DIG - bits)) * 0x1p-53;
}

/* Among the subnormals, a rounding errs by this much however small the number. A double gets the
 * least normal number, since arithmetic on smaller ones is slow. */
static double smallest_number(int64_t bits)
{
    enum {
        BFLOAT_BITS = 8,
        HALF_BITS = 11
    };
    if (bits == BFLOAT_BITS || bits == HALF_BITS)
        return bits == HALF_BITS ? 0x1p-24 : 0x1p-133;
    return bits == FLT_MANT_DIG ? 0x1p-149 : DBL_MIN;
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

static void add_to_lanes(Sum *sum, double term, int64_t bits)
{
    for (int64_t i = 0, width = 1; i < WIDTHS; i++, width *= 2) {
        double *lane = &sum->lanes[width + (sum->lane_terms & (width - 1))];
        Precise exact = {sum->lane_terms < width ? 0 : *lane, 0};
        add_precisely(&exact, term);
        *lane = round_to(exact.high, bits);
        sum->groupings[i].squares += *lane * *lane;
        sum->groupings[i].drift += *lane - exact.high - exact.low;
    }
    sum->lane_terms++;
}

static void add_term(Sum *sum, double term, int64_t bits)
{
    sum->length++;
    sum->mass += fabs(term);
    add_precisely(&sum->total, term);
    if (sum->length <= (INT64_C(1) << bits) >> SURE_BITS)
        sum->worst_case = sum->mass * (unit_roundoff(bits) * (double)(sum->length + 2) / 2);
    else
        add_to_lanes(sum, sum->lane_terms == 0 ? sum->total.high : term, bits);
}

/* Independent roundings add up like the sides of a right triangle. The drift of a single lane is
 * left out: the sum as written has it, and is compared with the exact one. */
static double error_in_lanes(const Sum *sum, int64_t bits)
{
    double squares = sum->groupings[0].squares, drift = 0;
    for (size_t i = 1; i < WIDTHS; i++) {
        Grouping grouping = sum->groupings[i];
        squares = grouping.squares > squares ? grouping.squares : squares;
        drift = fabs(grouping.drift) > drift ? fabs(grouping.drift) : drift;
    }
    /* The square of a very large or very small double is out of range. */
    double spread = isnormal(squares) ? sqrt(squares) : sum->mass * sqrt((double)sum->length);
    return (unit_roundoff(bits) * ((1.5 * spread) + sum->mass)) + drift;
}

/* ---- Finding the sum that an addition continues ---- */

static Sum **bucket_of(double value)
{
    uint64_t image;
    memcpy(&image, &value, sizeof image);
    return &buckets[((image ^ (image >> 32)) * UINT64_C(0x9E3779B97F4A7C15)) >> (64 - BUCKET_BITS)];
}

static void open_sum(Sum *sum)
{
    sum->link = bucket_of(sum->latest);
    sum->next = *sum->link;
    if (sum->next)
        sum->next->link = &sum->next;
    *sum->link = sum;
    sum->was_used = true;
}

static void close_sum(Sum *sum)
{
    *sum->link = sum->next;
    if (sum->next)
        sum->next->link = sum->link;
    sum->link = NULL;
}

/* Closes and returns an open sum with that latest value, if there is one. */
static Sum *take_sum(double latest)
{
    Sum *sum = current;
    if (latest == 0)
        return NULL;
    if (sum && sum->latest == latest) {
        current = NULL;
        return sum;
    }
    sum = latest != last_product ? *bucket_of(latest) : NULL;
    while (sum && sum->latest != latest)
        sum = sum->next;
    if (sum)
        close_sum(sum);
    return sum;
}

/* Where none is closed, it forgets one that has rested for a whole round. */
static Sum *start_sum(double first, int64_t bits)
{
    static size_t position;
    for (; sums[position].link && sums[position].was_used;
         position = (position + 1) % MAX_OPEN_SUMS)
        sums[position].was_used = false;
    Sum *sum = &sums[position];
    if (sum->link)
        close_sum(sum);
    memset(sum, 0, offsetof(Sum, lanes));
    sum->latest = first;
    sum->direction = next_direction();
    add_term(sum, first, bits);
    return sum;
}

/* Of two sums, the shorter becomes a term of the longer. The other way round, a long one would be
 * charged the worst case at every term. */
static Sum *find_sum(double a, double b, int64_t bits)
{
    Sum *left = take_sum(a), *right = take_sum(b);
    if (current)
        open_sum(current);
    if (left && right)
        return left->length >= right->length ? left : right;
    if (left || right)
        return left ? left : right;
    return start_sum(a, bits);
}

/* ---- The probes ---- */

double __reussir_check_perturb_sum(double a, double b, int64_t significant_bits)
{
    if (!isfinite(fabs(a) + fabs(b)) || (a == 0 && b == 0))
        return __reussir_check_perturb(a + b, 0);
    Sum *sum = find_sum(a, b, significant_bits);
    add_term(sum, sum->latest == a ? b : a, significant_bits);
    double error = sum->worst_case + smallest_number(significant_bits) +
                   (sum->lane_terms == 0 ? 0 : error_in_lanes(sum, significant_bits));
    double moved = sum->total.high + (sum->total.low + (sum->direction * error));
    sum->latest = isfinite(moved) ? round_to(moved, significant_bits) : a + b;
    current = sum;
    return sum->latest;
}

/* By two units in the last place, or more. With no bits, a zero may get either sign, and any other
 * number stays. */
double __reussir_check_perturb(double value, int64_t significant_bits)
{
    double direction = next_direction();
    if (significant_bits == 0 || !isfinite(value))
        return value == 0 ? copysign(0, direction) : value;
    last_product = (value * (1 + (4 * direction * unit_roundoff(significant_bits)))) +
                   (2 * direction * copysign(smallest_number(significant_bits), value));
    return last_product;
}
