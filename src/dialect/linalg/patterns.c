/* The folds and the canonicalization patterns of the structured ops. */
#include "dialect/linalg/hooks.h"
#include "ir/fold.h"

/* The counter of a loop that runs once. */
bool linalg_fold_index(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Op *parent = op_parent(op);
    return op_is_structured(parent) &&
           structured_static_range(parent, (size_t)op_int_attr(op, "dim")) == 1 &&
           fold_to_constant(results, attr_index(op_context(op), 0));
}
