/* What a rewrite may take for granted, because a test at the start of the function will check it.
 *
 * Call these while deciding. Each adds to the editor's `conditions`, or returns false if no test
 * can tell, or if the checks are strict. */
#ifndef RRC_LOOPS_CONDITIONS_H
#define RRC_LOOPS_CONDITIONS_H

#include "loops/editor.h"

/* For origins whose aliasing is ALIAS_UNLESS_DISTINCT: that none of them overlap. On failure,
 * *untested is the pair at fault. */
MUST_USE bool assume_no_overlap(LoopEditor *editor, const Origins *a, const Origins *b,
                                Assumption *untested);
/* That no subscript of a load or store wraps, as analysis/wrapping.h describes. */
MUST_USE bool assume_no_wrap(LoopEditor *editor, const Op *access, const Op *scope);
/* That the product of the loops' trip counts is at most `limit`. */
bool assume_few_trips(LoopEditor *editor, const OpVec *loops, double limit);

/* Whether the product of some unsigned integers is at most `limit`. It cannot overflow. */
Value *build_product_at_most(Rewriter *rw, Values factors, double limit);

#endif
