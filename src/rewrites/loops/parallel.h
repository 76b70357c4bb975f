/* Parallel loops. Making one only marks it, so other rewrites see the scf.for that they know, and
 * any of them may follow. The marks are reviewed when the schedule ends, and become threads in
 * src/lower/threads. A loop that loses its mark is still right. */
#ifndef RRC_REWRITES_LOOPS_PARALLEL_H
#define RRC_REWRITES_LOOPS_PARALLEL_H

#include "rewrites/loops/editor.h"

/* Whether the iterations may run at once: none touches an element that another writes, none prints
 * or changes a shared reference count, and the loop carries only reductions that may be regrouped.
 * It changes nothing, and leaves the reasons or the run-time conditions in the editor. */
MUST_USE bool loop_can_be_parallel(LoopEditor *editor, const Op *loop);
/* The part of that question that is about the carried values. */
MUST_USE bool carries_only_reductions(LoopEditor *editor, const Op *loop);

/* Marks the loop, if it can be parallel. */
MUST_USE bool loop_parallelize(LoopEditor *editor, Op *loop);
/* Removes the marks in `root`. */
void make_sequential(Rewriter *rw, Op *root);

#endif
