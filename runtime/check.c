/* The program's half of `rrc check`: seeded inputs, the record of a result, and the clock. The
 * variable REUSSIR_CHECK holds the function's number, the input set's, and the record's path. */
#include "check_random.h"
#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* In seconds. A batch of calls must be long enough for the clock to resolve. */
static const double shortest_batch = 0.002, timing_budget = 0.15;

/* No one range of integers suits cells of Life, divisors and subscripts alike. */
static const struct Range {
    int64_t lowest, highest;
} element_ranges[REUSSIR_CHECK_INPUT_SETS] = {{-1000, 1000}, {1, 9}, {0, 1}},
  scalar_ranges[REUSSIR_CHECK_INPUT_SETS] = {{17, 31}, {4, 11}, {0, 3}};

static struct {
    FILE *record;
    size_t input_set;
    uint64_t random;
    uint64_t batch, calls_left;
    double started, started_in_thread, spent, fastest;
} check;

int64_t __reussir_check_begin(void)
{
    char *rest = getenv("REUSSIR_CHECK");
    if (!rest)
        REUSSIR_PANIC("this program is for `rrc check` to run");
    int64_t function = strtol(rest, &rest, 10);
    check.input_set = strtoul(rest, &rest, 10) % REUSSIR_CHECK_INPUT_SETS;
    check.random = check.input_set;
    check.record = fopen(rest + 1, "wb");
    if (!check.record)
        REUSSIR_PANIC("cannot write the record for `rrc check`");
    return function;
}

/* ---- Inputs ---- */

int64_t __reussir_check_integer(int64_t is_element)
{
    struct Range range = (is_element ? element_ranges : scalar_ranges)[check.input_set];
    return range.lowest +
           (int64_t)((next_random(&check.random) >> 20) % (range.highest - range.lowest + 1));
}

double __reussir_check_float(void)
{
    return ((double)next_random(&check.random) * 0x1p-52) - 1;
}

/* ---- The record: eight bytes for each number, and last the seconds that one call takes ---- */

void __reussir_check_record(uint64_t bits)
{
    fwrite(&bits, sizeof bits, 1, check.record);
}

void __reussir_check_mark(int32_t stream)
{
    fputc(REUSSIR_CHECK_MARK, stream == 2 ? stderr : stdout);
}

static void finish_record(void)
{
    fwrite(&check.fastest, sizeof check.fastest, 1, check.record);
    if (ferror(check.record) | fclose(check.record))
        REUSSIR_PANIC("cannot write the record for `rrc check`");
}

/* ---- Timing. The first call stands alone; the others come in batches that double. ---- */

static double seconds_on(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + ((double)time.tv_nsec / 1e9);
}

/* Processor time is deaf to other processes, but is the time taken only for a single thread. */
static double batch_seconds(void)
{
    double wall = seconds_on(CLOCK_MONOTONIC) - check.started;
    double all_threads = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    double this_thread = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    double own = this_thread - check.started_in_thread;
    return all_threads > this_thread || wall < own ? wall : own;
}

int64_t __reussir_check_wants_call(void)
{
    if (check.calls_left != 0)
        return true;
    if (check.spent >= timing_budget) {
        finish_record();
        return false;
    }
    check.calls_left = check.batch != 0 ? check.batch : 1;
    check.started_in_thread = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    check.started = seconds_on(CLOCK_MONOTONIC);
    return true;
}

int64_t __reussir_check_wants_result(void)
{
    if (--check.calls_left != 0)
        return false;
    double elapsed = batch_seconds();
    check.spent += elapsed;
    if (check.batch == 0) {
        check.batch = 1;
        check.fastest = elapsed;
        /* A perturbed run is not timed. */
        check.spent += getenv("REUSSIR_CHECK_SAMPLE") ? timing_budget : 0;
        /* What the function prints counts once. The copy keeps rrc listening until we end. */
        if (dup(STDOUT_FILENO) < 0 || !freopen("/dev/null", "w", stdout) ||
            !freopen("/dev/null", "w", stderr))
            REUSSIR_PANIC("cannot open /dev/null");
        return true;
    }
    if (elapsed / (double)check.batch < check.fastest)
        check.fastest = elapsed / (double)check.batch;
    if (elapsed < shortest_batch)
        check.batch *= 2;
    return false;
}
