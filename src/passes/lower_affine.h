/* From the affine dialect to arith. */
#ifndef RRC_PASSES_LOWER_AFFINE_H
#define RRC_PASSES_LOWER_AFFINE_H

#include "passes/conversion.h"

/* Leaves no affine op in `root`. Returns false after reporting one that it cannot lower. */
MUST_USE bool lower_affine(Rewriter *rw, Op *root);

/* The same rewrites, as part of a larger conversion. */
extern const ConversionRules affine_to_arith_rules;

#endif
