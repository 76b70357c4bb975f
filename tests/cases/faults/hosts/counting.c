/* Prints what a module's `@entry` returns, and fails unless it has freed all that it allocated.
 * Link with --wrap=malloc,--wrap=free. Freed memory is overwritten and never used again, so that a
 * late read changes the result, and a second free is noticed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Header {
    size_t size;
    size_t is_freed;
} Header;

static long live;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void __wrap_free(void *memory);

void *__wrap_malloc(size_t size)
{
    Header *header = __real_malloc(sizeof *header + size);
    *header = (Header){size, 0};
    live++;
    return memset(header + 1, 0xAB, size);
}

void __wrap_free(void *memory)
{
    Header *header = (Header *)memory - 1;
    if (header->is_freed)
        abort();
    header->is_freed = 1;
    live--;
    memset(memory, 0xCD, header->size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

long long entry(void);

int main(void)
{
    printf("%lld\n", entry());
    if (live != 0)
        fprintf(stderr, "%ld buffers were not freed\n", live);
    return live != 0;
}
