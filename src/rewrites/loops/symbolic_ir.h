/* Computing symbolic expressions at the insertion point, as `index` values. */
#ifndef RRC_REWRITES_LOOPS_SYMBOLIC_IR_H
#define RRC_REWRITES_LOOPS_SYMBOLIC_IR_H

#include "analysis/integers/symbolic.h"

/* For an integer that is known before the op at the insertion point: repeats the ops that compute
 * it, if they come later. */
Value *build_available(Rewriter *rw, Value *number);
/* The expression is known, and so are its values before the op at the insertion point. */
Value *build_symbolic(Rewriter *rw, const Symbolic *symbolic, Linear form);

#endif
