/* MLIR's core transform ops. Each group registers as an extension, as outside code would. */
#ifndef RRC_TRANSFORM_CORE_CORE_H
#define RRC_TRANSFORM_CORE_CORE_H

#include "transform/interpreter/dialect.h"

#define OP DECLARE_OP
#include "transform/core/alternatives.def"
#undef OP

extern const Dialect navigation_extension;
extern const Dialect handle_extension;
extern const Dialect match_extension;
extern const Dialect alternatives_extension;
extern const Dialect apply_extension;
extern const Dialect conversion_extension;
extern const Dialect pass_extension;
extern const Dialect normal_form_extension;

/* The one op in a matcher's handle; NULL after a definite failure. */
const Op *single_target(Interp *interp, const Op *self);

#endif
