/* Keeping a part of an array in a value, rather than going back to the array each time.
 *
 * These do what they can, and leave the rest. An op leaves a loop that may not run only if that is
 * harmless; otherwise the loop is first put under a test that it runs. */
#ifndef RRC_REWRITES_VECTOR_HOISTING_H
#define RRC_REWRITES_VECTOR_HOISTING_H

#include "rewrites/loops/editor.h"

/* Where each iteration takes the same part out of a carried tensor and puts it back, carries the
 * part instead. Parts are slices, or the vectors of transfers. */
void hoist_subsets(LoopEditor *editor, Op *loop);
/* The same for the transfers on buffers in all loops of a function, after moving its invariant
 * code. Also moves the reads of what a loop never writes. With `only_if_entered`, loops that may
 * not run are left alone. This may add to the editor's conditions. */
void hoist_transfers(LoopEditor *editor, Op *function, bool only_if_entered);
/* Where a loop carries a broadcast only to extract from it, carries its source instead. */
void hoist_broadcasts(LoopEditor *editor, Op *root);
/* Replaces each read of a buffer by the vector that was last written there, and erases each write
 * that is overwritten before anything can read it. */
void forward_transfers(LoopEditor *editor, Op *root);

#endif
