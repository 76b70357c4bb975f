/* Loop-invariant code motion: the one place that moves ops out of loops.
 *
 * An op may leave a loop if it uses nothing that the loop defines. Whether it is safe and
 * worthwhile to run it early is the client's decision, which it gives as a filter. */
#ifndef RRC_PASSES_LICM_H
#define RRC_PASSES_LICM_H

#include "ir/rewriter.h"

typedef bool HoistFilter(const Op *op);

/* Moves the invariant ops that stand directly in a block of a loop to before that loop. It stops at
 * `end`, if that is not NULL, and leaves the terminator. */
void hoist_from_block(Rewriter *rw, Block *block, const Op *end, HoistFilter *may_move);
/* The same for the pure ops in all blocks of `loop`. */
void hoist_invariants(Rewriter *rw, Op *loop);
/* And for every LOOP_LIKE op in and including `root`, inner ones first. */
void hoist_all_invariants(Rewriter *rw, Op *root);

/* Moves each op of a function, even one under a condition, out of as many loops as it can leave.
 * Returns whether any moved. */
bool hoist_from_nests(Rewriter *rw, Op *function, HoistFilter *may_move);

/* Whether the value can be hoisted: it is defined before `loop`, or is computed from such values
 * by a few pure ops. */
bool value_can_leave(const Value *value, const Op *loop);
/* Moves those ops before `loop`. */
void hoist_value(Rewriter *rw, Value *value, Op *loop);

#endif
