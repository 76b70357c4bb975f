/* The transform ops for linalg, tensor and vector payloads, and what their adapters share. */
#ifndef RRC_TRANSFORM_EXTENSIONS_STRUCTURED_STRUCTURED_H
#define RRC_TRANSFORM_EXTENSIONS_STRUCTURED_STRUCTURED_H

#include "transform/interpreter/loop_outcome.h"

extern const Dialect bound_extension;
extern const Dialect bufferization_extension;
extern const Dialect decomposition_extension;
extern const Dialect fusion_extension;
extern const Dialect linalg_pattern_extension;
extern const Dialect matcher_extension;
extern const Dialect packing_extension;
extern const Dialect padding_extension;
extern const Dialect promotion_extension;
extern const Dialect reduction_extension;
extern const Dialect restructure_extension;
extern const Dialect split_extension;
extern const Dialect tensor_pattern_extension;
extern const Dialect tiling_extension;
extern const Dialect vector_patterns_extension;
extern const Dialect vectorize_extension;

void register_structured_extensions(Context *context);

/* MLIR's message for a rewrite that gives no reason. It lasts until the op has applied. */
const char *failed_to_apply(Interp *interp, const Op *self);
/* A silenceable failure, with a note at the payload op. */
Outcome fail_at_target(Interp *interp, const Op *self, const Op *target, const char *message);

#endif
