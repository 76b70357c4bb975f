/* Perfect nests, in which each loop holds nothing but the next, and how to make them. */
#ifndef RRC_REWRITES_LOOPS_NEST_H
#define RRC_REWRITES_LOOPS_NEST_H

#include "rewrites/loops/editor.h"

/* The one scf.for that stands directly in the loop; NULL if there is none, or more than one. */
Op *sole_inner_loop(const Op *loop);
/* Appends the scf.for loops in a loop, but not in each other, whether or not under an scf.if. */
void collect_inner_loops(const Op *loop, OpVec *inners);
/* The most such loops that are nested in each other, from the op inward. */
size_t nest_depth(const Op *op);
/* Whether the bounds and the step of `loop` could be computed before `root`. */
bool has_invariant_bounds(const Op *loop, const Op *root);
bool is_perfectly_nested(const Op *outer, const Op *inner);
/* Whether only `inner` uses the values that `outer` carries, and `outer` yields just the
 * results of `inner`. */
bool passes_carried_values(const Op *outer, const Op *inner);

/* Whether make_perfect() can move away the ops between the loops of a band, outermost first, and
 * leave all their bounds outside it. Ops with effects can move only if `allows_effects`. */
MUST_USE bool can_make_perfect(LoopEditor *editor, const OpVec *band, bool allows_effects);
/* Invariant ops move out of the band, and the others into its innermost loop. There, those with
 * effects run in the first or the last inner iteration only. */
void make_perfect(LoopEditor *editor, const OpVec *band);

#endif
