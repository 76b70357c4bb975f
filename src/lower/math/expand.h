/* Replaces math functions by plain arithmetic, which works on vectors as it does on scalars, and
 * which gives the same result whether or not it is folded. */
#ifndef RRC_LOWER_MATH_EXPAND_H
#define RRC_LOWER_MATH_EXPAND_H

#include "ir/rewriter.h"

/* Expands each op in `root` that math_is_expanded() holds for. Returns false after reporting that
 * the target is unknown. */
MUST_USE bool expand_math(Rewriter *rw, Op *root);
/* Does each division of vectors of up to 32-bit integers in floats, unless it is by a constant. */
void expand_vector_divisions(Rewriter *rw, Op *root);

#endif
