/* Folding one op: calling its `fold` hook, and materializing the constants that
 * the hook returns. */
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

/* Folds a result that was just built and has no use yet. Returns the folded value and erases the
 * op, or else returns the result itself: `folded(rw, build_binary(rw, ARITH_ADDI, a, b))`. */
Value *folded(Rewriter *rw, Value *result);

/* Helpers whose result a `fold` hook returns. A NULL argument means that the op does not fold. */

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

static inline bool fold_if_same_type(const Op *op, Folded *result, Value *value)
{
    return value->type == op_result_type(op) && fold_to_value(result, value);
}

/* A helper whose result a pattern returns. `value` is NULL if the op has no result. */
static inline bool replace_with(Rewriter *rw, Op *op, Value *value)
{
    rewriter_replace_op(rw, op, value ? VALUES(value) : NO_VALUES);
    return true;
}

#endif
