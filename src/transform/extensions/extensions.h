/* The groups of transform ops. Each is an extension like one that outside code would add. */
#ifndef RRC_TRANSFORM_EXTENSIONS_EXTENSIONS_H
#define RRC_TRANSFORM_EXTENSIONS_EXTENSIONS_H

#include "transform/interpreter/dialect.h"

/* MLIR's core ops. */
extern const Dialect navigation_extension;
extern const Dialect handle_extension;
extern const Dialect match_extension;
extern const Dialect alternatives_extension;
extern const Dialect apply_extension;
extern const Dialect conversion_extension;
extern const Dialect pass_extension;
extern const Dialect normal_form_extension;

/* MLIR's extensions. */
extern const Dialect debug_extension;
extern const Dialect tune_extension;
extern const Dialect loop_extension;
extern const Dialect memref_extension;
extern const Dialect call_extension;
extern const Dialect signature_extension;

/* `transform.rrc.*` */
extern const Dialect scheduling_extension;

/* The end of many formats. */
#define FUNCTIONAL_TYPE "attr-dict : functional-type(operands, results)"

#endif
