/* Sums that a loop keeps in memory. It must carry them before they can get dot products. */
#ifndef RRC_REWRITES_LOOPS_VECTORIZE_STORED_SUMS_H
#define RRC_REWRITES_LOOPS_VECTORIZE_STORED_SUMS_H

#include "rewrites/loops/vectorize/terms.h"

/* Each iteration loads a vector from the same place, adds the term, and stores it back. */
typedef struct StoredSum {
    Op *load, *store;
    DotTerm term;
} StoredSum;

MUST_USE bool find_stored_sum(const Op *loop, StoredSum *sum);
/* Loads the sum before the loop and stores it after, unless something else in the loop may touch
 * it. Returns what takes the loop's place. */
Op *carry_stored_sum(LoopEditor *editor, Op *loop, const StoredSum *sum);

#endif
