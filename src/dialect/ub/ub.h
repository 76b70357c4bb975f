/* The ub dialect: values and paths that a correct program never depends on. */
#ifndef RRC_DIALECT_UB_UB_H
#define RRC_DIALECT_UB_UB_H

#include "ir/rewriter.h"

extern const Dialect ub_dialect;

#define OP DECLARE_OP
#include "dialect/ub/ops.def"
#undef OP

const Attr *attr_poison(Context *context);
/* False for NULL. */
bool attr_is_poison(const Attr *attr);

Value *build_poison(Rewriter *rw, const Type *type);

#endif
