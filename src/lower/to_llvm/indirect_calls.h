/* A function whose argument is `llvm.signext` or `llvm.zeroext` relies on its callers to extend it.
 * The type of a function value does not say so, and a call through one seldom does. */
#ifndef RRC_LOWER_TO_LLVM_INDIRECT_CALLS_H
#define RRC_LOWER_TO_LLVM_INDIRECT_CALLS_H

#include "ir/rewriter.h"

/* Needs a module in the llvm dialect. An indirect call that states no extension gets that of the
 * address-taken functions of its type. The extension is harmless to any other callee. Reports an
 * error if those functions disagree. */
MUST_USE bool extend_indirect_arguments(Rewriter *rw, Op *module);

#endif
