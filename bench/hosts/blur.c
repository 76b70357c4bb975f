/* Prints the processor time of the fastest call of a blur, in microseconds. calls.py defines the
 * four macros. Without it, they suit the filter in examples/. */
#include "blur.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef CALL
#define SIDE 2048
#define ELEMENT uint8_t
#define CALLS 60
#define CALL                                                                 \
    status = blur(image, SIDE, SIDE, &returned, extents, extents + 1, NULL); \
    blur_free(returned)
#endif

int main(void)
{
    size_t count = (size_t)SIDE * SIDE, extents[2];
    ELEMENT *image = malloc(count * sizeof(ELEMENT)), *buffer = malloc(count * sizeof(ELEMENT));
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
