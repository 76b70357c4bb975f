/* The steps that loop_tile() and loop_interchange() are made of. A *band* is a loop and those
 * nested in it, down to some depth. Only the steps for a perfect band leave the IR as it was if
 * they decline; the others belong in a trial (trial.h). */
#ifndef RRC_REWRITES_LOOPS_BANDS_H
#define RRC_REWRITES_LOOPS_BANDS_H

#include "rewrites/loops/editor.h"

/* Whether each loop of the band holds just the next, apart from ops without effects, and all their
 * bounds are known before it. If not, the editor has the reason. */
bool is_perfect_band(LoopEditor *editor, Op *loop, size_t depth);
/* As loop_tile() and loop_interchange(), for such a band. */
MUST_USE bool tile_perfect_band(LoopEditor *editor, Op *loop, IntList sizes, OpVec *tiles,
                                OpVec *points);
MUST_USE bool permute_perfect_band(LoopEditor *editor, Op *loop, IntList order, OpVec *loops);
/* Refuses if the new order of the loops would break a dependence. */
MUST_USE bool may_interchange(LoopEditor *editor, const OpVec *band, IntList order);
/* Adds a hint to a refusal, if the broken dependence is one between iterations of `outer`. `inner`
 * is the loop in which it runs backward, or NULL. */
void suggest_skew(LoopEditor *editor, const Op *outer, const Op *inner);
/* The loop over the tiles of `j` is `j.tile`. If `j` is tiled again, the new one is `j.tile2`. */
void name_tile_loop(Op *tile, const Op *point);

/* As loop_distribute(), but only so far that each nest of `depth` loops in `loop` is alone in its
 * part, if the dependences allow that. Scalars are expanded across `root`. */
MUST_USE bool distribute_around_nests(LoopEditor *editor, Op *root, Op *loop, size_t depth,
                                      OpVec *parts);

/* As permute_perfect_band(), where the bounds of a loop may be linear in the counters around it. */
MUST_USE bool permute_sloped_band(LoopEditor *editor, Op *loop, IntList order, OpVec *loops);

/* Where a step retains one of its arrays, so as to update a copy while it reads the old one, this
 * makes the copy at once, in a nest of its own. */
void copy_retained_arrays(Rewriter *rw, Op *loop);
/* For a loop whose steps hand buffers on, swap them, or make new ones and free old ones. Allocates
 * the buffers before the loop, and unrolls it until they are back in their places, so that it
 * carries nothing. Returns the new loop, and sets *period to the steps in one of its iterations. */
MUST_USE Op *rotate_buffers(LoopEditor *editor, Op *loop, int64_t *period);

/* What guides the work of giving each iteration of a band its place among the tiles. */
typedef struct Embedding {
    /* Where one loop at a depth is skewed by the root, the others will be too. */
    bool is_in_time;
    /* A nest that has fewer loops than the deepest takes the inner dimensions, not the outer ones.
     */
    bool aligns_inward;
    /* As written, no op could trap, given the guards on the way to it. */
    bool is_proved_safe;
} Embedding;

/* As loop_tile(), for any band whose outermost loop carries nothing. The nest keeps its form, and
 * runs once for each tile, with its bounds clamped to that tile. clamped.h has the details. */
MUST_USE bool tile_by_clamping(LoopEditor *editor, Op *loop, IntList sizes, Embedding embedding,
                               OpVec *tiles, OpVec *points);

#endif
