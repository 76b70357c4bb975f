/* Keeps a module's own `tanh` or `malloc` from shadowing the C library's, which the lowering of an
 * op such as `math.tanh` calls. */
#ifndef RRC_LOWER_TO_LLVM_LIBRARY_NAMES_H
#define RRC_LOWER_TO_LLVM_LIBRARY_NAMES_H

#include "ir/rewriter.h"

/* Needs a module that is not yet lowered. Renames each such definition that is local to the module.
 * Reports an error for a public one whose name a `math` op needs. */
MUST_USE bool avoid_library_name_clashes(Rewriter *rw, Op *module);

#endif
