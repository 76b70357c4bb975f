/* Rewrites of the buffers that a loop uses. They decline as editor.h describes. */
#ifndef RRC_REWRITES_LOOPS_BUFFERS_H
#define RRC_REWRITES_LOOPS_BUFFERS_H

#include "rewrites/loops/editor.h"

/* Gives a memref.alloc `factor` slices, which the iterations of the loop that uses it take in turn.
 * Each iteration must begin by copying over all of it, unless `is_trusted`. Returns the new one. */
MUST_USE Op *multibuffer(LoopEditor *editor, Op *alloc, int64_t factor, bool is_trusted);

/* Sizes a memref.alloca for the most that any iteration of `loop` needs, so that it could
 * be hoisted. Returns the op that takes its place: a subview of the old size, or itself if
 * it does not vary. */
MUST_USE Op *make_size_invariant(LoopEditor *editor, Op *alloca, const Op *loop);

/* For a memref.alloc of a static size that is freed in its own block: the op before which a
 * memref.alloca can stand in for it, and run only once for each frame. NULL if there is none. */
Op *find_stack_home(Analysis *analysis, Op *alloc);
/* Refuses unless one global can stand in for every run of a memref.alloca on one thread. */
MUST_USE bool may_become_global(LoopEditor *editor, const Op *alloca);

#endif
