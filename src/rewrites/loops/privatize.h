/* Privatization: each block of a loop's iterations updates a copy of its own of an array. */
#ifndef RRC_REWRITES_LOOPS_PRIVATIZE_H
#define RRC_REWRITES_LOOPS_PRIVATIZE_H

#include "rewrites/loops/editor.h"

/* Marks a loop over copies until the schedule ends. */
#define COPIES_ATTR "rrc.copies"

typedef struct Privatized {
    Op *copies; /* The loop over the copies. */
    Op *block;  /* In that, the loop over the iterations of one. */
} Privatized;

/* Cuts the loop into that many equal blocks, which keep their order, and gives each a copy of the
 * arrays that find_updated_arrays() finds. The copies are then combined into the arrays, and the
 * iterations left over follow. */
MUST_USE bool loop_privatize(LoopEditor *editor, Op *loop, int64_t copies, Privatized *privatized);

/* For when the schedule ends. Unless threads will run the blocks, jams them where that is legal, so
 * that an update need not wait for the one before it. Returns whether it did. */
MUST_USE bool interleave_copies(LoopEditor *editor, Op *loop);

#endif
