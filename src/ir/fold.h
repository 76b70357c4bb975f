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

/* Applies the op's `normalize` hook, or moves the constant operand of a COMMUTATIVE op to the
 * right. Returns whether that changed it. */
bool normalize_op(Rewriter *rw, Op *op);

/* For a result that was just built and has no use yet: what it folds to, in which case its op is
 * erased, or else itself. `folded(rw, build_binary(rw, ARITH_ADDI, a, b))` */
Value *folded(Rewriter *rw, Value *result);

/* For `fold` hooks, which return what these do. NULL means that there is no fold. */

static inline bool fold_to_value(Folded *result, Value *value)
{
    *result = (Folded){.value = value};
    return value != NULL;
}

static inline bool fold_to_constant(Folded *result, const Attr *constant)
{
    *result = (Folded){.constant = constant};
    return constant != NULL;
}

/* For patterns, which return what this does. */
static inline bool replace_with(Rewriter *rw, Op *op, Value *value)
{
    rewriter_replace_op(rw, op, VALUES(value));
    return true;
}

#endif
