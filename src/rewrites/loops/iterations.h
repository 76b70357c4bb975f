/* Picks iterations of an scf.for by their numbers, which are indices that count from 0. */
#ifndef RRC_REWRITES_LOOPS_ITERATIONS_H
#define RRC_REWRITES_LOOPS_ITERATIONS_H

#include "rewrites/loops/editor.h"

/* Refuses if the loop's counter is wider than an index. The functions below need that it is not. */
MUST_USE bool require_index_range(LoopEditor *editor, const Op *loop);

/* The trip count, at the insertion point. */
Value *build_iteration_count(Rewriter *rw, const Op *loop);
/* Narrows the loop to its iterations from `first` up to `end`. */
void keep_iterations(Rewriter *rw, Op *loop, Value *first, Value *end);
/* Replaces the loop by its body, run for an iteration that the loop has. */
void run_only_iteration(Rewriter *rw, Op *loop, Value *number);
/* Moves the loop into a new one from 0 up to `count`, which carries its values. Returns that. */
Op *nest_in_count(Rewriter *rw, Op *loop, Value *count);

#endif
