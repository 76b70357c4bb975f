/* A function whose argument is `llvm.signext` or `llvm.zeroext` relies on its callers to extend it.
 * The type of a function value does not say so, and a call through one seldom does. */
#ifndef RRC_LOWER_TO_LLVM_INDIRECT_CALLS_H
#define RRC_LOWER_TO_LLVM_INDIRECT_CALLS_H

#include "ir/rewriter.h"

/* Needs a module in the llvm dialect. Where a call through a pointer states no extension, it gets
 * that of the functions of its type whose address is taken; to any other callee that does no harm.
 * Reports an error if those disagree. */
MUST_USE bool extend_indirect_arguments(Rewriter *rw, Op *module);

#endif
