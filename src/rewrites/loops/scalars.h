/* Moving scalars into memory, so that the code that makes one and the code that uses it can go
 * into different loops. These are steps of a trial (trial.h). `root` is `loop`, or is around it. */
#ifndef RRC_REWRITES_LOOPS_SCALARS_H
#define RRC_REWRITES_LOOPS_SCALARS_H

#include "rewrites/loops/editor.h"

/* Scalar expansion gives a value one element of a buffer for each iteration of the loops from
 * `root` to `loop`. That needs a number, and bounds that are known before `root`. */
bool can_expand(const Op *root, const Op *loop, const Type *type);
/* The buffer, which lives as long as `root` runs. */
Value *build_expansion(LoopEditor *editor, Op *root, Op *loop, const Type *type);
/* Appends the subscripts of the current iteration. `loop` may be a copy of the expanded one. */
void build_expansion_subscripts(Rewriter *rw, const Op *root, const Op *loop, ValueVec *subscripts);

/* Replaces a loop inside `root` by one that keeps its carried values in memory, and returns that.
 * A value stays in the element that is about to be overwritten anyway, if that lies in a scratch
 * buffer or `may_use_output`, and is otherwise expanded. The order of a sum's terms stays. */
MUST_USE Op *spill_carried_values(LoopEditor *editor, Op *root, Op *loop, bool may_use_output);

#endif
