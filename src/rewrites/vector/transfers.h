/* What the rewrites of transfers share. A transfer is simplest in *base order*: without its
 * broadcast dimensions, and with the others in the order of the base's, as its mask has them. */
#ifndef RRC_REWRITES_VECTOR_TRANSFERS_H
#define RRC_REWRITES_VECTOR_TRANSFERS_H

#include "dialect/vector/vector.h"

/* The same elements in base order. The result's `value` is still the original's. */
Transfer transfer_in_base_order(const Transfer *transfer);
/* Takes the vector that a transfer writes to base order, or one in base order to the shape that the
 * transfer reads. The elements may be of any type. */
Value *build_in_base_order(Rewriter *rw, const Transfer *transfer, Value *vector);
Value *build_from_base_order(Rewriter *rw, const Transfer *transfer, Value *vector);

/* Makes the mask of the vector.mask around a transfer its own, and takes it out of there. */
bool unwrap_masked_transfer(Rewriter *rw, Op *op);
/* Replaces a transfer by one in base order, with a broadcast and a transpose. */
bool reorder_transfer(Rewriter *rw, Op *op);

Value *build_index_sum(Rewriter *rw, Value *index, Value *offset);
/* Either may be NULL, for a condition that always holds. */
Value *build_conjunction(Rewriter *rw, Value *a, Value *b);

/* Starts code that runs only if `condition` holds, or always if that is NULL. If `otherwise` is not
 * NULL, that code has a result, which is `otherwise` if it does not run. */
Op *open_guard(Rewriter *rw, Value *condition, Value *otherwise);
Value *close_guard(Rewriter *rw, Op *guard, Value *result);

#endif
