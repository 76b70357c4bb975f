/* Where the size of a buffer or of an array comes from. */
#ifndef RRC_ANALYSIS_INTEGERS_EXTENTS_H
#define RRC_ANALYSIS_INTEGERS_EXTENTS_H

#include "ir/mixed.h"

typedef struct BufferSize {
    /* If set, all that is known is that the size equals this value's, in the same dimension. */
    const Value *holder;
    Mixed size;
} BufferSize;

/* Looks through views, copies, conditionals, and loops that carry an array of one shape. */
BufferSize buffer_size(const Value *memref, size_t dimension);

#endif
