/* A memref whose rank is known only at run time, laid out as in MLIR. */
#ifndef REUSSIR_UNRANKED_H
#define REUSSIR_UNRANKED_H

#include <stdint.h>

typedef struct Descriptor {
    char *allocated, *aligned;
    int64_t offset;
    int64_t extents[]; /* The sizes, and then the strides. */
} Descriptor;

typedef struct Unranked {
    int64_t rank;
    const Descriptor *descriptor;
} Unranked;

static inline int64_t size_along(Unranked memref, int64_t dimension)
{
    return memref.descriptor->extents[dimension];
}

static inline int64_t stride_along(Unranked memref, int64_t dimension)
{
    return memref.descriptor->extents[memref.rank + dimension];
}

#endif
