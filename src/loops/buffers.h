/* Rewrites of the buffers that a loop uses. They decline as editor.h describes. */
#ifndef RRC_LOOPS_BUFFERS_H
#define RRC_LOOPS_BUFFERS_H

#include "loops/editor.h"

/* Gives a memref.alloc `factor` slices, which the iterations of the loop that uses it take in turn.
 * Each iteration must begin by copying over all of it, unless `is_trusted`. Returns the new one. */
MUST_USE Op *multibuffer(LoopEditor *editor, Op *alloc, int64_t factor, bool is_trusted);

/* Sizes a memref.alloca for the most that any iteration of `loop` needs, so that it could be
 * hoisted. Returns the op that takes its place: a subview of the old size, or itself if it does not
 * vary. */
MUST_USE Op *make_size_invariant(LoopEditor *editor, Op *alloca, const Op *loop);

#endif
