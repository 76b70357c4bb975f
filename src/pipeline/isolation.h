/* Two Reussir libraries may well have a `pub` function of the same name, and so the same symbol. */
#ifndef RRC_PIPELINE_ISOLATION_H
#define RRC_PIPELINE_ISOLATION_H

#include "ir/op.h"

/* Needs a module in the llvm dialect. Leaves the symbols of its visible Reussir functions weak, so
 * that two such modules link, and unused within it, so that each runs its own code: a function that
 * the module uses becomes internal, and its symbol goes to a new one that calls it. */
void isolate_functions(Op *module);

#endif
