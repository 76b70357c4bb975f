/* Vectorization of a loop: `transform.rrc.vectorize`. lanes.h is the place to start reading. */
#ifndef RRC_REWRITES_LOOPS_VECTORIZE_VECTORIZE_H
#define RRC_REWRITES_LOOPS_VECTORIZE_VECTORIZE_H

#include "rewrites/loops/editor.h"

typedef struct Vectorization {
    int64_t width;
    /* The loop may accumulate a float in one partial result for each lane. */
    bool may_reassociate;
    DiagSink *remarks; /* Gets one for each part that stays scalar. May be NULL. */
} Vectorization;

/* Runs `width` iterations at once, one in each lane; those left over follow in a loop of their own.
 * Each lane computes what its iteration did. Returns the new loop; or the old one if it is too
 * short to fill a vector; or NULL if it declines. */
Op *loop_vectorize(LoopEditor *editor, Op *loop, Vectorization how);
/* The same, but if that is refused, and one iteration overwrites what all of them read, it cuts
 * that iteration out and vectorizes both sides. The second of `vectorized` may be NULL. */
MUST_USE bool loop_vectorize_in_parts(LoopEditor *editor, Op *loop, Vectorization how,
                                      Op *vectorized[2]);
/* Whether loop_vectorize() would act on a loop that is long enough. It changes nothing, and leaves
 * the reasons or the run-time conditions in the editor. */
MUST_USE bool loop_can_be_vectorized(LoopEditor *editor, const Op *loop, Vectorization how);

/* Iterations that do not fill a vector stay a scalar loop while the schedule runs, which every
 * rewrite understands. Where a mask would be faster, that loop gets REMAINDER_WIDTH_ATTR. This
 * removes the mark, and vectorizes the loop under a mask if that is still legal. */
bool mask_remainder(LoopEditor *editor, Op *loop);

#endif
