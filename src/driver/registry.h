/* The one place that names every dialect and pass. */
#ifndef RRC_DRIVER_REGISTRY_H
#define RRC_DRIVER_REGISTRY_H

#include "ir/context.h"

void register_everything(Context *context);

#endif
