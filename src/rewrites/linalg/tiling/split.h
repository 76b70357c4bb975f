/* Splitting a structured op in two along a loop, and choosing sizes at which to split and tile. */
#ifndef RRC_REWRITES_LINALG_TILING_SPLIT_H
#define RRC_REWRITES_LINALG_TILING_SPLIT_H

#include "rewrites/loops/editor.h"

typedef struct SplitParts {
    Op *first;
    Op *second; /* NULL if nothing is left for it. The op then stays, and is the first. */
} SplitParts;

/* The first part has at most `point` iterations of the loop. */
MUST_USE bool split_structured(LoopEditor *editor, Op *op, size_t loop, Mixed point,
                               SplitParts *parts);

/* Neither of the next two builds anything if `range` is a constant. Their other numbers are
 * positive. */

/* Two tile sizes, which are multiples of a divisor and differ by it. Tiles of the smaller cover the
 * range up to `split`, and tiles of the larger the rest, if the divisor divides the range. */
typedef struct TwoSizes {
    Mixed low, high, split;
} TwoSizes;

TwoSizes build_two_sizes(Rewriter *rw, Mixed range, int64_t target, int64_t divisor);

/* Appends `target` and then ever smaller powers of two, and for each the part of the range that
 * whole tiles of that size cover after those before. */
void build_falling_sizes(Rewriter *rw, Mixed range, int64_t target, MixedVec *sizes,
                         MixedVec *chunks);

#endif
