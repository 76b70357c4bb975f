/* A *rearrangement* is a value that is made of nothing but elements of one buffer: a load, a
 * gather, or rows that are interleaved for a dot product. `pack` copies such a value as a whole, so
 * that the kernel need not rearrange it again. */
#ifndef RRC_REWRITES_LOOPS_REARRANGEMENTS_H
#define RRC_REWRITES_LOOPS_REARRANGEMENTS_H

#include "ir/op.h"

/* Appends the ops of the largest one that the load is part of, each after its operands. The last
 * gives its value, and each of the others has no further use. */
void find_rearrangement(Op *load, OpVec *ops);

#endif
