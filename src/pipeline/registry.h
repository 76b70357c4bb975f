/* The one place that names every dialect and pass. */
#ifndef RRC_PIPELINE_REGISTRY_H
#define RRC_PIPELINE_REGISTRY_H

#include "ir/context.h"

void register_everything(Context *context);

#endif
