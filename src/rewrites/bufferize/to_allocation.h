/* Choosing the buffer of one tensor by hand. */
#ifndef RRC_REWRITES_BUFFERIZE_TO_ALLOCATION_H
#define RRC_REWRITES_BUFFERIZE_TO_ALLOCATION_H

#include "rewrites/loops/editor.h"

typedef struct AllocationOptions {
    const OpDef *allocation; /* MEMREF_ALLOC or MEMREF_ALLOCA. */
    const OpDef *copy;       /* BUFFERIZATION_MATERIALIZE, MEMREF_COPY or LINALG_COPY. */
    const Attr *memory_space;
    bool frees;               /* At the end of the op's block. */
    bool is_destination_only; /* The op stays on tensors. */
} AllocationOptions;

/* For a tensor.pad, a bufferization.alloc_tensor, or an op with one tensor as its destination,
 * which may be in a vector.mask. Returns the buffer that now holds its result, or NULL. */
Value *bufferize_to_allocation(LoopEditor *editor, Op *op, const AllocationOptions *options);

#endif
