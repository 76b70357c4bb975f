/* Calls of mathematical functions: the C library's, and our own for integer powers. */
#ifndef RRC_LOWER_TO_LLVM_LIBM_H
#define RRC_LOWER_TO_LLVM_LIBM_H

#include "dialect/llvm/llvm.h"

/* Whether `op` is a math op whose lowering calls the C library's function `name`. */
bool calls_libm_function(const Op *op, Str name);

/* Calls the C library's function for `def`, a math op or an llvm intrinsic, once for each lane of
 * the operands. LLVM is told not to fold or rewrite the call. */
Value *call_libm(Rewriter *rw, SymbolTables *symbols, const OpDef *def, Values operands);

/* Raises each lane of `base` to a signed power by squaring, in a function that it adds to the
 * module. `power` has as many lanes, or is a scalar. LLVM's `powi` multiplies in the same order. */
Value *call_integer_power(Rewriter *rw, SymbolTables *symbols, Value *base, Value *power);

#endif
