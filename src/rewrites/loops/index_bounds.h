/* Bounds on an index that hold in every iteration of a loop, and are known before it. */
#ifndef RRC_REWRITES_LOOPS_INDEX_BOUNDS_H
#define RRC_REWRITES_LOOPS_INDEX_BOUNDS_H

#include "ir/index_expr.h"
#include "ir/mixed.h"

/* Finds an expression that is at least `index`, over values from outside `loop`. It follows
 * counters, affine ops, sums, differences and minima. The context owns the result. */
MUST_USE bool find_invariant_ceiling(Mixed index, const Op *loop, AppliedMap *ceiling);
Mixed build_ceiling(Rewriter *rw, AppliedMap ceiling);

/* The init, or the source of the cast, from which a tensor or a memref has its shape; or NULL. */
Value *earlier_of_same_shape(const Value *shaped);
/* Finds a size of a tensor or a memref in its type, or among the operands of the slice or the
 * tensor.empty that it comes from. */
MUST_USE bool find_size(const Value *shaped, size_t dimension, Mixed *size);
/* A constant that the size never exceeds, or DYNAMIC. */
int64_t size_ceiling(const Value *shaped, size_t dimension);

#endif
