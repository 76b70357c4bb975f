/* Prints the processor time of the fastest call of a blur, in microseconds. calls.py defines the
 * four macros. Without it, they suit the filter in examples/. */
#include "blur.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#ifndef CALL
#define SIDE 2048
#define ELEMENT uint8_t
#define CALLS 60
#define CALL                                                                 \
    status = blur(image, SIDE, SIDE, &returned, extents, extents + 1, NULL); \
    blur_free(returned)
#endif

enum {
    HUGE_PAGE_BYTES = 2 << 20,
};

/* rrc's runtime and NumPy ask for huge pages for an array of this size, and malloc() does not. */
static void *allocate(size_t bytes, bool wants_huge_pages)
{
    void *memory = wants_huge_pages ? aligned_alloc(HUGE_PAGE_BYTES, bytes) : malloc(bytes);
    if (memory && wants_huge_pages)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

int main(int argc, char **argv)
{
    size_t count = (size_t)SIDE * SIDE, extents[2];
    bool wants_huge_pages = argc > 1 && strcmp(argv[1], "huge") == 0;
    ELEMENT *image = allocate(count * sizeof(ELEMENT), wants_huge_pages);
    ELEMENT *buffer = allocate(count * sizeof(ELEMENT), wants_huge_pages);
    ELEMENT *returned = NULL;
    int status = image && buffer ? REUSSIR_OK : REUSSIR_BAD_ARGUMENT;
    for (size_t i = 0; image && i < count; i++)
        image[i] = (ELEMENT)(i % 251);
    clock_t fastest = CLOCKS_PER_SEC;
    for (int call = 0; status == REUSSIR_OK && call < CALLS; call++) {
        clock_t start = clock();
        CALL;
        clock_t taken = clock() - start;
        fastest = taken < fastest ? taken : fastest;
    }
    printf("%ld\n", (long)fastest);
    free(image);
    free(buffer);
    return status;
}
