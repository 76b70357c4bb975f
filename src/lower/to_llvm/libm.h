/* Calls of mathematical functions: the C library's, and the one that we define ourselves. */
#ifndef RRC_LOWER_TO_LLVM_LIBM_H
#define RRC_LOWER_TO_LLVM_LIBM_H

#include "dialect/llvm/llvm.h"

/* Calls the function that is named `stem` for doubles, once for each lane of the operands. No
 * optimizer may look into it. */
Value *call_libm(Rewriter *rw, SymbolTables *symbols, const char *stem, Values operands);

/* Raises each lane of `base` to a signed power by squaring, in a function that it adds to the
 * module. `power` has as many lanes, or is a scalar. LLVM's `powi` multiplies in the same order. */
Value *call_integer_power(Rewriter *rw, SymbolTables *symbols, Value *base, Value *power);

#endif
