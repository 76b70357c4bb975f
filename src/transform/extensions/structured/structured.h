/* The transform ops for linalg, tensor and vector payloads, and what their adapters share. */
#ifndef RRC_TRANSFORM_EXTENSIONS_STRUCTURED_STRUCTURED_H
#define RRC_TRANSFORM_EXTENSIONS_STRUCTURED_STRUCTURED_H

#include "transform/interpreter/loop_outcome.h"

void register_structured_extensions(Context *context);

#endif
