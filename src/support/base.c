/* NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): for madvise(). */
#define _DEFAULT_SOURCE 1

#include "support/base.h"

#include <stdio.h>
#include <sys/mman.h>

static void *checked(void *memory)
{
    if (memory)
        return memory;
    fputs("error: out of memory\n", stderr);
    exit(2);
}

void *xmalloc(size_t size)
{
    return checked(malloc(MAX(size, 1)));
}

void prefer_huge_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    (void)madvise(memory, size, MADV_HUGEPAGE); /* Small pages will do if it is refused. */
#else
    (void)memory;
    (void)size;
#endif
}

void *xmalloc_huge(size_t size)
{
    void *memory = NULL;
    if (posix_memalign(&memory, HUGE_PAGE_SIZE, size) != 0)
        return xmalloc(size);
    prefer_huge_pages(memory, size);
    return memory;
}

void *xcalloc(size_t count, size_t size)
{
    return checked(calloc(MAX(count, 1), MAX(size, 1)));
}

void *xrealloc(void *memory, size_t count, size_t size)
{
    bool overflows = size != 0 && count > SIZE_MAX / size;
    return checked(overflows ? NULL : realloc(memory, MAX(count * size, 1)));
}

char *xstrdup(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(xmalloc(size), text, size);
}

bool checked_add(int64_t a, int64_t b, int64_t *sum)
{
    if (b > 0 ? a > INT64_MAX - b : a < INT64_MIN - b)
        return false;
    *sum = a + b;
    return true;
}

bool checked_subtract(int64_t a, int64_t b, int64_t *difference)
{
    if (b > 0 ? a < INT64_MIN + b : a > INT64_MAX + b)
        return false;
    *difference = a - b;
    return true;
}

bool checked_multiply(int64_t a, int64_t b, int64_t *product)
{
    uint64_t limit = (a < 0) != (b < 0) ? magnitude(INT64_MIN) : (uint64_t)INT64_MAX;
    if (a != 0 && magnitude(b) > limit / magnitude(a))
        return false;
    *product = a * b;
    return true;
}

int64_t floor_divide(int64_t a, int64_t b)
{
    return (a / b) - (a % b != 0 && (a < 0) != (b < 0));
}

int64_t ceil_divide(int64_t a, int64_t b)
{
    return (a / b) + (a % b != 0 && (a < 0) == (b < 0));
}

int64_t floor_modulo(int64_t a, int64_t b)
{
    int64_t remainder = b == -1 ? 0 : a % b; /* INT64_MIN % -1 traps. */
    return remainder < 0 ? (int64_t)((uint64_t)remainder + magnitude(b)) : remainder;
}

uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
    while (b != 0) {
        uint64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}
