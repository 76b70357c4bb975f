/* The reussir dialect and the passes that make ownership explicit. */
#ifndef RRC_LOWER_OWNERSHIP_OWNERSHIP_H
#define RRC_LOWER_OWNERSHIP_OWNERSHIP_H

#include "ir/context.h"

void register_ownership(Context *context);

#endif
