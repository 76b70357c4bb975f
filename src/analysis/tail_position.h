/* Tail position: whether a function returns an op's results, and has nothing else left to do.
 *
 * One walk answers that for every client. It follows the results to the end of their block, out of
 * each enclosing conditional or finished loop, and on to the return. Clients differ only in what
 * they allow between the op and the end of each block. */
#ifndef RRC_ANALYSIS_TAIL_POSITION_H
#define RRC_ANALYSIS_TAIL_POSITION_H

#include "ir/op.h"

/* The state of the walk. */
typedef struct TailWalk {
    const Op *producer; /* The op that it started from, or the last enclosing op that it left. */
    const Block *block; /* Its terminator must forward `values`. */
    ValueVec values;    /* The values that hold the original results at this point. */
} TailWalk;

/* Whether the walk may go on to the terminator of its block. It may replace the values by others
 * that hold them. */
typedef bool (*TailRule)(TailWalk *walk, void *data);

/* Whether the results of `op` reach the function's return under `rule`. `block` is the op's own, or
 * one inside a later op, to ask about the paths through that block alone. */
bool is_in_tail_position(const Op *op, const Block *block, TailRule rule, void *data);

/* Only pure ops run after the call, so a jump may replace it. */
bool is_tail_call(const Op *call);
/* No op at all runs after it, it is in no loop, and each terminator on the way has just its results
 * as operands. */
bool is_immediate_tail_call(const Op *call);

#endif
