/* Computing values and symbolic expressions early, at the insertion point. */
#ifndef RRC_REWRITES_LOOPS_SYMBOLIC_IR_H
#define RRC_REWRITES_LOOPS_SYMBOLIC_IR_H

#include "analysis/integers/symbolic.h"

/* For a value that is known before `place`: repeats the ops that compute it, if they come later.
 * `copies` has those that were repeated already. */
Value *recompute_before(Rewriter *rw, Value *value, const Op *place, Map *copies);
/* The same before the op at the insertion point, for an integer that is wanted as an `index`. */
Value *build_available(Rewriter *rw, Value *number);
/* The expression is known, and so are its values before the op at the insertion point. */
Value *build_symbolic(Rewriter *rw, const Symbolic *symbolic, Linear form);

#endif
