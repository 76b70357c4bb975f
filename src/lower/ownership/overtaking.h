/* Running before a self call what was written after it. That must not show in the output, in which
 * panic is raised or in whether the program ends, and must not free what the call borrows. */
#ifndef RRC_LOWER_OWNERSHIP_OVERTAKING_H
#define RRC_LOWER_OWNERSHIP_OVERTAKING_H

#include "ir/rewriter.h"
#include "ir/symbols.h"
#include "lower/ownership/verifier/verifier.h"

typedef struct Order {
    SymbolTables symbols;
    Conventions *conventions;
} Order;

/* If they may, call_before_panics() has to come before the change. */
bool may_overtake(Order *order, OpVec followers, const Op *call);

/* Makes each guard between the call and `end` run a copy of the call before it panics. NULL stands
 * for the end of the block. */
void call_before_panics(Rewriter *rw, const Op *call, const Op *end);

#endif
