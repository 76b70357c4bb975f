/* Some ops of the llvm dialect give one result when LLVM folds constants, and another at run time.
 * Unrolling or splitting a loop turns operands into constants, so a schedule would change the
 * result. */
#ifndef RRC_LOWER_TO_LLVM_DETERMINISM_H
#define RRC_LOWER_TO_LLVM_DETERMINISM_H

#include "ir/rewriter.h"

/* Needs a module in the llvm dialect. Replaces each such op by ops that give the same result either
 * way, unless its fast-math flags allow the difference. */
void make_deterministic(Rewriter *rw, Op *module);

#endif
