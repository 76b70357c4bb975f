/* The builtin dialect, which every context has. */
#ifndef RRC_IR_BUILTIN_H
#define RRC_IR_BUILTIN_H

#include "ir/rewriter.h"

extern const Dialect builtin_dialect;

#define OP DECLARE_OP
#include "ir/builtin.def"
#undef OP

/* An empty, detached module. */
Op *module_create(Context *context, Location location);

#endif
