/* The threads that help with parallel loops. One caller has them at a time. */
#ifndef REUSSIR_WORKERS_H
#define REUSSIR_WORKERS_H

#include <stddef.h>
#include <stdint.h>
#include <time.h>

enum {
    MAX_THREADS = 256,
    CACHE_LINE_BYTES = 128, /* Some processors fetch lines of 64 bytes in pairs. */
};

/* `thread` is 0 for the caller, and a worker's own number otherwise. */
typedef void (*Errand)(void *data, size_t thread);

static inline int64_t nanoseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return ((int64_t)now.tv_sec * 1000000000) + now.tv_nsec;
}

#pragma GCC visibility push(hidden)

/* Reserves the workers, which the first call starts, and returns the number of threads with the
 * caller's. If that is 1, nothing is reserved: there are none, or another caller has them. It never
 * waits, so loops may nest. */
size_t __reussir_reserve_workers(void);
/* Runs the errand in the caller and in each worker that turns up before the caller is through with
 * it. Then waits for those, and ends the reservation. */
void __reussir_run_with_workers(Errand errand, void *data);

#pragma GCC visibility pop

#endif
