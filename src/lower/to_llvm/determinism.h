/* Some ops of the llvm dialect give one result when LLVM folds constants, and another at run time.
 * A schedule that unrolls or splits a loop makes constants, and would thus change a result. */
#ifndef RRC_LOWER_TO_LLVM_DETERMINISM_H
#define RRC_LOWER_TO_LLVM_DETERMINISM_H

#include "ir/rewriter.h"

/* Needs a module in the llvm dialect. Replaces each such op by ops that have one result, unless its
 * fast-math flags allow the difference. */
void make_deterministic(Rewriter *rw, Op *module);

#endif
