/* From loops and conditionals to blocks and branches. */
#ifndef RRC_PASSES_SCF_TO_CF_H
#define RRC_PASSES_SCF_TO_CF_H

#include "passes/conversion.h"

/* Leaves no scf op in `root`. The regions that hold them must allow more than one block. Returns
 * false after reporting an op that it cannot lower. */
MUST_USE bool convert_scf_to_cf(Rewriter *rw, Op *root);

/* The same, but it passes over what stands in a region that must stay one block. */
MUST_USE bool convert_scf_to_cf_where_allowed(Rewriter *rw, Op *root);

/* The same rewrites, as part of a larger conversion. */
extern const ConversionRules scf_to_cf_rules;

#endif
