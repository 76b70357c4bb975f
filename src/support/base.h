/* What every file needs: annotations, small macros and checked allocation. */
#ifndef RRC_SUPPORT_BASE_H
#define RRC_SUPPORT_BASE_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GNUC__
#define MAYBE_UNUSED __attribute__((unused))
#define MUST_USE __attribute__((warn_unused_result))
#define NEVER_NULL __attribute__((returns_nonnull))
#define PREFETCH(address) __builtin_prefetch(address)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define MAYBE_UNUSED
#define MUST_USE
#define NEVER_NULL
#define PREFETCH(address) (void)(address)
#define PRINTF_LIKE(format_at, first_at)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* These never return NULL. Running out of memory is the one fault that library code does not hand
 * back: it writes a message and ends the process with status 2. Release with free(). */
NEVER_NULL void *xmalloc(size_t size);
NEVER_NULL void *xcalloc(size_t count, size_t size);
NEVER_NULL void *xrealloc(void *memory, size_t count, size_t size);
NEVER_NULL char *xstrdup(const char *text);

enum {
    HUGE_PAGE_SIZE = 1 << 21,
};

/* Asks for huge pages where the system has them. `memory` is the start of a page. */
void prefer_huge_pages(void *memory, size_t size);
/* Like xmalloc(), but asks for huge pages. A large module then costs hundreds of times fewer page
 * faults, and a walk over it fewer misses in the TLB. */
NEVER_NULL void *xmalloc_huge(size_t size);

/* Prefetches the `size` bytes at `distance` past `memory`. They need not be valid memory. */
static inline void prefetch_bytes(const void *memory, size_t distance, size_t size)
{
    enum {
        CACHE_LINE = 64,
    };
    for (size_t at = distance; at < distance + size; at += CACHE_LINE)
        PREFETCH((const void *)((uintptr_t)memory + at)); /* NOLINT(performance-no-int-to-ptr) */
}

/* Each stores the exact result and returns true, or returns false if it does not fit. */
MUST_USE bool checked_add(int64_t a, int64_t b, int64_t *sum);
MUST_USE bool checked_subtract(int64_t a, int64_t b, int64_t *difference);
MUST_USE bool checked_multiply(int64_t a, int64_t b, int64_t *product);

/* Division that rounds down or up, and the remainder that is never negative. `b` is not 0, and the
 * quotient must fit. */
int64_t floor_divide(int64_t a, int64_t b);
int64_t ceil_divide(int64_t a, int64_t b);
int64_t floor_modulo(int64_t a, int64_t b);

uint64_t greatest_common_divisor(uint64_t a, uint64_t b);

static inline uint64_t magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

static inline bool is_power_of_two(uint64_t value)
{
    return value != 0 && (value & (value - 1)) == 0;
}

/* `alignment` is a power of two. */
static inline uint64_t align_up(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) & ~(alignment - 1);
}

/* The low `width` bits of `bits`, read as unsigned or as signed. `width` is at most 64. */
static inline uint64_t low_bits(uint64_t bits, unsigned width)
{
    return width >= 64 ? bits : bits & ((UINT64_C(1) << width) - 1);
}

static inline int64_t sign_extend(uint64_t bits, unsigned width)
{
    uint64_t sign = width == 0 ? 0 : UINT64_C(1) << (MIN(width, 64) - 1);
    return (int64_t)((low_bits(bits, width) ^ sign) - sign);
}

#endif
