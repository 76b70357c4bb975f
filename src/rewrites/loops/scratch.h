/* Scratch buffers: the temporaries that rewrites add.
 *
 * While a schedule runs, each is allocated right where it is used, so the dependence analysis sees
 * that it belongs to one iteration. When the schedule ends, it moves out of the loops. */
#ifndef RRC_REWRITES_LOOPS_SCRATCH_H
#define RRC_REWRITES_LOOPS_SCRATCH_H

#include "rewrites/loops/editor.h"

/* An aligned buffer that lives from before `first` until after `last`, two ops of one block. The
 * `sizes` are not negative. `purpose` completes "out of memory for ...". */
Value *build_scratch(LoopEditor *editor, const Type *type, Values sizes, Op *first, Op *last,
                     const char *purpose);

/* Moves a memref.alloc and its dealloc out of the sequential loops that its size does not depend
 * on, and out of the branches in them. */
void hoist_buffer(Rewriter *rw, Op *alloc);
bool is_scratch(const Value *buffer);

/* Hoists each scratch buffer in `root` out of the sequential loops that its size does not depend
 * on, and checks that it was allocated. From then on it is an ordinary buffer. */
void place_scratch_buffers(Rewriter *rw, const Op *root);

/* Ends the program unless `holds`. Reussir code panics, and other code stays within MLIR's
 * dialects. The insertion point stays after the test. `place` may be NULL. */
void build_fail_unless(Rewriter *rw, Value *holds, const char *message, const char *place);

#endif
