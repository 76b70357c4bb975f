/* Turns transfers of several dimensions, and prints of vectors, into loops. */
#ifndef RRC_REWRITES_VECTOR_TO_SCF_H
#define RRC_REWRITES_VECTOR_TO_SCF_H

#include "ir/rewriter.h"

typedef struct TransferLoopOptions {
    int64_t target_rank; /* Transfers of a higher rank are split. */
    bool full_unroll;    /* Into one transfer for each row, rather than into a loop. */
    bool lower_tensors;
} TransferLoopOptions;

/* Takes one step towards transfers of the target rank, with the insertion point before the op. A
 * transfer of rank 1 whose lanes are not adjacent in its memref becomes a loop over scalars.
 * Declines one that needs nothing, or that a vector.mask holds. */
bool transfer_to_scf(Rewriter *rw, Op *transfer, const TransferLoopOptions *options);

/* Prints a vector's lanes one by one. */
bool print_to_scf(Rewriter *rw, Op *print);

#endif
