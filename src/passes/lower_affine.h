/* From the affine dialect to scf, memref, vector and arith. */
#ifndef RRC_PASSES_LOWER_AFFINE_H
#define RRC_PASSES_LOWER_AFFINE_H

#include "ir/rewriter.h"

/* Leaves no affine op in `root`. Returns false after reporting one that it cannot lower. */
MUST_USE bool lower_affine(Rewriter *rw, Op *root);

/* The same for loops, conditionals and accesses alone, as the loop rewrites and the back ends need
 * it. Bounds and subscripts become affine.apply, affine.min and affine.max, which the analyses read
 * best. A DMA, of either dialect, becomes a loop that copies. */
MUST_USE bool lower_affine_structure(Rewriter *rw, Op *root);

#endif
