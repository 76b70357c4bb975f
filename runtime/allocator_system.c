/* The C library's allocator, whose every block valgrind and the sanitizers can see. */
#include "runtime.h"

#include <stdlib.h>

void *__reussir_try_allocate(size_t alignment, size_t size)
{
    void *memory = NULL;
    alignment = alignment < sizeof(void *) ? sizeof(void *) : alignment;
    return posix_memalign(&memory, alignment, size == 0 ? 1 : size) == 0 ? memory : NULL;
}

void *__reussir_allocate_small(size_t size)
{
    void *memory = malloc(size == 0 ? 1 : size);
    if (!memory)
        REUSSIR_PANIC("allocation failed");
    return memory;
}

void __reussir_dealloc_unsized(void *memory)
{
    free(memory);
}

size_t __reussir_usable_size(const void *memory)
{
    (void)memory;
    return 0;
}
