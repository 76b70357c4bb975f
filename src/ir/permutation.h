/* Permutations, as lists of positions: item i of the permuted list is item permutation[i] of the
 * original. The context owns the lists that these return. */
#ifndef RRC_IR_PERMUTATION_H
#define RRC_IR_PERMUTATION_H

#include "ir/forward.h"

/* Whether no position is repeated, and each is in [0, limit). */
bool are_distinct_positions(IntList positions, size_t limit);
bool is_permutation(IntList positions);
/* Also true of an empty list. */
bool is_identity_permutation(IntList positions);

IntList identity_permutation(Context *context, size_t count);
IntList inverse_permutation(Context *context, IntList permutation);
/* The items at `positions`, which may also be fewer than the items. */
IntList permuted(Context *context, IntList items, IntList positions);
/* Those of [0, limit) that `positions` lacks, in order. */
IntList other_positions(Context *context, IntList positions, size_t limit);

#endif
