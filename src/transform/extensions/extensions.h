/* The transform ops beyond MLIR's core. Each group registers as outside code would. */
#ifndef RRC_TRANSFORM_EXTENSIONS_EXTENSIONS_H
#define RRC_TRANSFORM_EXTENSIONS_EXTENSIONS_H

#include "transform/interpreter/dialect.h"

#define OP DECLARE_OP
#include "transform/extensions/loop_ops.def"
#include "transform/extensions/scheduling_ops.def"
#undef OP

/* MLIR's extensions. */
extern const Dialect debug_extension;
extern const Dialect tune_extension;
extern const Dialect loop_extension;
extern const Dialect memref_extension;
extern const Dialect call_extension;
extern const Dialect signature_extension;

/* `transform.rrc.*` */
extern const Dialect scheduling_extension;
extern const Dialect name_extension;
extern const Dialect nest_extension;
extern const Dialect stage_extension;
extern const Dialect thread_extension;

/* Whether a schedule in `module` asks for something by its name in the source. */
bool schedules_use_names(const Op *module);

#endif
