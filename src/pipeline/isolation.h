/* Two Reussir libraries may well have a `pub` function of the same name, and so the same symbol. */
#ifndef RRC_PIPELINE_ISOLATION_H
#define RRC_PIPELINE_ISOLATION_H

#include "ir/op.h"

/* Needs a module in the llvm dialect. Makes its visible Reussir functions weak, so that two such
 * modules link. Each must still run its own code, so no use within the module goes through a weak
 * symbol: a function that is used becomes internal, and a new one with the weak symbol calls it. */
void isolate_functions(Op *module);

#endif
