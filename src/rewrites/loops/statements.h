/* Questions about the ops in a loop's body, and small moves of them. */
#ifndef RRC_REWRITES_LOOPS_STATEMENTS_H
#define RRC_REWRITES_LOOPS_STATEMENTS_H

#include "rewrites/loops/editor.h"

/* Whether `first` stands before `second` in the text, and neither holds the other. */
bool op_comes_before(const Op *first, const Op *second);
/* Whether the op at most reads and panics, so that running it twice does no harm. */
bool is_repeatable(LoopEditor *editor, const Op *op);
/* Whether the op allocates a memref, or an array of plain data that is yet to be filled. */
bool makes_blank_buffer(const Op *op);
/* Whether such an op stands directly in the loop. */
bool allocates_in_each_step(const Op *loop);

/* Whether the value is known before `op`, or is computed from such values by a few pure ops. */
bool can_move_before(const Value *value, const Op *op);
/* Moves those ops before `op`. */
void move_value_before(Rewriter *rw, Value *value, Op *op);
/* Moves such ops to the start of their block, and returns the first of the others. */
Op *lift_pure_ops(Rewriter *rw, Block *block);
/* Moves the ops from `first` up to `end` to the insertion point. */
void move_ops(Rewriter *rw, Op *first, const Op *end);
/* Moves into a loop the loads just before it that only its body needs, where that is legal. */
void sink_loads(LoopEditor *editor, Op *loop);

/* Replaces an scf.for or an scf.if by one without results. Nothing may use those any more, and only
 * the terminator may use the values that a loop carries. */
Op *drop_results(Rewriter *rw, Op *op);
/* Erases the unused ops of the block that have no effects or only load. */
void erase_dead_ops(Rewriter *rw, Block *block);

#endif
