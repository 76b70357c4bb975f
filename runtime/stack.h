/* The stacks that compiled code runs on: a program's own, and those of the workers. */
#ifndef REUSSIR_STACK_H
#define REUSSIR_STACK_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum {
    USUAL_STACK_BYTES = 1 << 30, /* Only the part that is reached takes memory. */
    UNLIMITED_STACK_FACTOR = 64,
    SYSTEM_STACK_BYTES = 8000 << 10, /* About what `ulimit -s` is by default. */
    SHARE_OF_ADDRESSES = 8,          /* Under `ulimit -v`, the rest is left to the heap. */
    SMALLEST_GUARD_BYTES = 1 << 20,
    SHARE_OF_GUARD = 64,
    GRANULE_BYTES = 1 << 16,
};

/* The guard is its lowest part. */
typedef struct Stack {
    char *start;
    size_t bytes, guard_bytes;
} Stack;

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

static inline size_t round_up(size_t bytes)
{
    return (bytes + GRANULE_BYTES - 1) & -(size_t)GRANULE_BYTES;
}

/* For one of that many threads. The guard is wide, so that a large frame does not step over it. */
static inline bool map_stack(Stack *stack, size_t threads)
{
    for (size_t bytes = wanted_stack_bytes(threads); bytes != 0; bytes /= 2) {
        stack->guard_bytes = round_up(SMALLEST_GUARD_BYTES + (bytes / SHARE_OF_GUARD));
        stack->bytes = stack->guard_bytes + round_up(bytes);
        stack->start = mmap(NULL, stack->bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        if (stack->start != MAP_FAILED)
            return mprotect(stack->start, stack->guard_bytes, PROT_NONE) == 0;
    }
    return false;
}

/* Starts a thread on the stack. */
static inline bool start_on(const Stack *stack, pthread_t *thread, void *(*run)(void *), void *data)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool has_started = pthread_attr_setstack(&attributes, stack->start + stack->guard_bytes,
                                             stack->bytes - stack->guard_bytes) == 0 &&
                       pthread_create(thread, &attributes, run, data) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

#endif
