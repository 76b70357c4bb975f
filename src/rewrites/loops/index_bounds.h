/* Bounds on an index that hold in every iteration of a loop, and are known before it. */
#ifndef RRC_REWRITES_LOOPS_INDEX_BOUNDS_H
#define RRC_REWRITES_LOOPS_INDEX_BOUNDS_H

#include "ir/index_expr.h"
#include "ir/mixed.h"

/* Finds an expression that is at least `index`, over values from outside `loop`. It follows
 * counters, affine ops, sums, differences and minima. The context owns the result. */
MUST_USE bool find_invariant_ceiling(Mixed index, const Op *loop, AppliedMap *ceiling);
Mixed build_ceiling(Rewriter *rw, AppliedMap ceiling);

#endif
