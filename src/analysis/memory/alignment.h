/* How well aligned the address of a load or store is. */
#ifndef RRC_ANALYSIS_MEMORY_ALIGNMENT_H
#define RRC_ANALYSIS_MEMORY_ALIGNMENT_H

#include "analysis/integers/ranges.h"

/* Each is a power of two of bytes, or a cache line if it would be more. The address is a
 * multiple of the least of them. */
typedef struct Alignment {
    int64_t buffer; /* Divides the address of the buffer's first element. */
    int64_t row;    /* Divides the offset of the row in the buffer. */
    int64_t column; /* Divides the offset of the element in its row. */
} Alignment;

static inline int64_t least_alignment(Alignment parts)
{
    return MIN(parts.buffer, MIN(parts.row, parts.column));
}

/* In bytes, of the first element. 0 if nothing is known. */
int64_t buffer_alignment(const Value *buffer);
/* What holds every time that the access runs. */
Alignment access_alignment_parts(Ranges *ranges, const Op *access);

#endif
