/* The transform ops beyond MLIR's core. Each group registers as outside code would. */
#ifndef RRC_TRANSFORM_EXTENSIONS_EXTENSIONS_H
#define RRC_TRANSFORM_EXTENSIONS_EXTENSIONS_H

#include "transform/interpreter/dialect.h"

/* MLIR's extensions. */
extern const Dialect debug_extension;
extern const Dialect tune_extension;
extern const Dialect loop_extension;
extern const Dialect memref_extension;
extern const Dialect call_extension;
extern const Dialect signature_extension;

/* `transform.rrc.*` */
extern const Dialect scheduling_extension;

#endif
