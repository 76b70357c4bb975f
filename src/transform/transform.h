/* The Transform dialect, its extensions and its passes. */
#ifndef RRC_TRANSFORM_TRANSFORM_H
#define RRC_TRANSFORM_TRANSFORM_H

#include "ir/context.h"

void register_transform(Context *context);

#endif
