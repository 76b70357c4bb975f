/* Moving the ops that follow a self call ahead of it, so that it becomes a tail call.
 *
 * The move must not change the output, which panic is raised or whether the program ends, and the
 * moved ops must not free what the call borrows. */
#ifndef RRC_LOWER_OWNERSHIP_OVERTAKING_H
#define RRC_LOWER_OWNERSHIP_OVERTAKING_H

#include "ir/rewriter.h"
#include "ir/symbols.h"
#include "lower/ownership/verifier/verifier.h"

/* What may_overtake() caches between questions. */
typedef struct OvertakingAnalysis {
    SymbolTables symbols;
    Conventions *conventions;
} OvertakingAnalysis;

/* Whether `followers` may run before `call`. To move them, use call_before_panics() first. */
bool may_overtake(OvertakingAnalysis *overtaking, OpVec followers, const Op *call);

/* Makes each guard between the call and `end` run a copy of the call before it panics, so that a
 * panic in the call still comes first. A NULL `end` is the end of the block. */
void call_before_panics(Rewriter *rw, const Op *call, const Op *end);

#endif
