/* Keeps a module's own `tanh` or `malloc` from standing in for the C library's, which the code for
 * an op such as `math.tanh` calls by that name. */
#ifndef RRC_LOWER_TO_LLVM_LIBRARY_NAMES_H
#define RRC_LOWER_TO_LLVM_LIBRARY_NAMES_H

#include "ir/rewriter.h"

/* Needs a module that is not yet lowered. Renames each such definition that no other module sees.
 * Reports a public one whose name a `math` op needs. */
MUST_USE bool vacate_library_names(Rewriter *rw, Op *module);

#endif
