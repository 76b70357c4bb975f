/* The math dialect: the functions of a C library. Build them with build_unary()
 * or build_binary(). */
#ifndef RRC_DIALECT_MATH_MATH_H
#define RRC_DIALECT_MATH_MATH_H

#include "ir/rewriter.h"

extern const Dialect math_dialect;

#define OP DECLARE_OP
#include "dialect/math/ops.def"
#undef OP

#endif
