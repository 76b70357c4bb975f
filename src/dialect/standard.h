/* The dialects that rrc shares with MLIR. */
#ifndef RRC_DIALECT_STANDARD_H
#define RRC_DIALECT_STANDARD_H

#include "ir/context.h"

void register_standard_dialects(Context *context);

#endif
