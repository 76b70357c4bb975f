/* Turns transfers of several dimensions, and prints of vectors, into loops. */
#ifndef RRC_REWRITES_VECTOR_TO_SCF_H
#define RRC_REWRITES_VECTOR_TO_SCF_H

#include "ir/rewriter.h"

typedef struct TransferLoopOptions {
    int64_t target_rank; /* Transfers of a higher rank are split. */
    bool full_unroll;    /* Into one transfer for each row, rather than into a loop. */
    bool lower_tensors;
    bool keeps_order; /* Splits a permuted transfer as it is, unless it has a mask. */
} TransferLoopOptions;

/* Takes one step towards transfers of the target rank, with the insertion point before the op. A
 * transfer of rank 1 whose lanes are not adjacent in its memref becomes a loop over scalars.
 * Declines one that needs nothing, or that a vector.mask holds. */
bool transfer_to_scf(Rewriter *rw, Op *transfer, const TransferLoopOptions *options);

/* Where to allocate a transfer's buffers: once, at the start of the function, unless a loop on the
 * way may run its iterations at the same time. */
Block *transfer_buffer_scope(const Op *op);

/* Prints a vector's lanes one by one. */
bool print_to_scf(Rewriter *rw, Op *print);

#endif
