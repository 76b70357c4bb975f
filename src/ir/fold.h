/* Folding one op: asking its `fold` hook what it equals, and building the constants that it names.
 */
#ifndef RRC_IR_FOLD_H
#define RRC_IR_FOLD_H

#include "ir/rewriter.h"

/* Builds the op that the dialect of `folded` uses for such a constant; NULL if it has none. */
Value *materialize_constant(Rewriter *rw, const Op *folded, const Attr *value, const Type *type);

/* Appends a value for each result of `op`, building any constants at the insertion point. Returns
 * false, having changed nothing, if it does not fold. The op itself stays. */
MUST_USE bool fold_op(Rewriter *rw, const Op *op, ValueVec *results);

/* For a result that was just built and has no use yet: what it folds to, in which case its op is
 * erased, or else itself. `folded(rw, build_binary(rw, ARITH_ADDI, a, b))` */
Value *folded(Rewriter *rw, Value *result);

#endif
