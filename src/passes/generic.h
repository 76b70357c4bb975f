/* The passes that rrc shares with MLIR. */
#ifndef RRC_PASSES_GENERIC_H
#define RRC_PASSES_GENERIC_H

#include "ir/context.h"

void register_generic_passes(Context *context);

#endif
