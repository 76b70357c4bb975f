/* Guards: ops that end the process unless a condition holds. Whatever follows
 * one may rely on it. */
#ifndef RRC_ANALYSIS_INTEGERS_GUARDS_H
#define RRC_ANALYSIS_INTEGERS_GUARDS_H

#include "analysis/integers/ranges.h"
#include "ir/interfaces/panic.h"

typedef struct Guard {
    const Value *condition; /* NULL if the op is no guard. */
    bool passes_if;
} Guard;

Guard guard_of(const Op *op);

/* Appends guards that stand before `op` in its block: in a long block, the first
 * and the nearest. */
void guards_before(Ranges *ranges, const Op *op, OpVec *guards);

#endif
