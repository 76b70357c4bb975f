/* How much stack compiled code gets, be it a program's main thread or a worker. */
#ifndef REUSSIR_STACK_SIZE_H
#define REUSSIR_STACK_SIZE_H

#include <stddef.h>
#include <stdint.h>
#include <sys/resource.h>

enum {
    USUAL_STACK_BYTES = 1 << 30, /* Only the part that is reached takes memory. */
    UNLIMITED_STACK_FACTOR = 64,
    SYSTEM_STACK_BYTES = 8000 << 10, /* About what `ulimit -s` is by default. */
    SHARE_OF_ADDRESSES = 8,          /* Under `ulimit -v`, the rest is left to the heap. */
    SMALLEST_GUARD_BYTES = 1 << 20,
};

static inline size_t limit_of(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                               : SIZE_MAX;
}

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* For each of that many threads. A `ulimit -s` that someone has lowered, or raised beyond our size,
 * is honoured. */
static inline size_t wanted_stack_bytes(size_t threads)
{
    size_t addresses = smaller(limit_of(RLIMIT_AS), limit_of(RLIMIT_DATA)) / threads;
    size_t asked = limit_of(RLIMIT_STACK), share = addresses / SHARE_OF_ADDRESSES;
    if (asked == SIZE_MAX)
        return smaller((size_t)UNLIMITED_STACK_FACTOR * USUAL_STACK_BYTES, share);
    size_t usual = asked < SYSTEM_STACK_BYTES ? 0 : smaller(USUAL_STACK_BYTES, share);
    asked = smaller(asked, addresses / 2);
    return asked > usual ? asked : usual;
}

#endif
