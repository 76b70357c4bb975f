/* Guards: ops that end the process unless a condition holds. Whatever follows one may rely on it.
 */
#ifndef RRC_ANALYSIS_INTEGERS_GUARDS_H
#define RRC_ANALYSIS_INTEGERS_GUARDS_H

#include "analysis/integers/ranges.h"

typedef struct Guard {
    const Value *condition; /* NULL if the op is no guard. */
    bool passes_if;
} Guard;

Guard guard_of(const Op *op);
/* Whether the op ends the process, always or on a condition. */
bool op_may_panic(const Op *op);
/* Whether no run of the block reaches its end. False for NULL. */
bool block_never_ends(const Block *block);

/* Appends guards that stand before `op` in its block: in a long block, the first and the nearest.
 */
void guards_before(Ranges *ranges, const Op *op, OpVec *guards);

#endif
