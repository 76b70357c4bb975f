/* The math dialect: the functions of a C library. Build them with build_unary()
 * or build_binary(). */
#ifndef RRC_DIALECT_MATH_MATH_H
#define RRC_DIALECT_MATH_MATH_H

#include "ir/rewriter.h"

extern const Dialect math_dialect;

#define OP DECLARE_OP
#include "dialect/math/ops.def"
#undef OP

/* Marks an op whose result is that of rrc's own expansion, and not the C library's. */
#define OWN_MATH_ATTR "rrc.own"

/* Whether the op is one that Reussir defines in that way: exp, exp2, log, log2 or tanh on f32. */
bool math_has_own_definition(const Op *op);
/* Whether the op is a call of the C library unless it is expanded. */
bool math_calls_library(const Op *op);
/* Whether `afn` would allow that. On f64 it also takes a fused multiply-add. */
bool math_has_expansion(const Op *op);
/* Whether the op becomes plain arithmetic, because it has that mark or the flag `afn`. */
bool math_is_expanded(const Op *op);

#endif
