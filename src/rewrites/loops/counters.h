/* Plain counters, on which a rewrite can do arithmetic without fear of overflow. */
#ifndef RRC_REWRITES_LOOPS_COUNTERS_H
#define RRC_REWRITES_LOOPS_COUNTERS_H

#include "rewrites/loops/editor.h"

/* Refuses unless the loop is counted, in at most 64 bits. */
MUST_USE bool can_make_counter_plain(LoopEditor *editor, const Op *loop);
/* Makes the loop count in `index`, by 1, from within 2^60 of 0. The counter keeps its values if it
 * can, and otherwise numbers the iterations from 0. */
void make_counter_plain(LoopEditor *editor, Op *loop);
/* For a loop with a plain counter: whether `value` grows by the same amount with each iteration,
 * which is at most 256 in magnitude. */
MUST_USE bool find_slope(LoopEditor *editor, const Op *loop, const Value *value, int64_t *slope);

/* `a + b`, `a - b` or `a * b`, folded, where the caller knows that it cannot overflow. */
Value *build_exact(Rewriter *rw, const OpDef *def, Value *a, Value *b);
/* `index + offset`, likewise. */
Value *build_offset(Rewriter *rw, Value *index, int64_t offset);

#endif
