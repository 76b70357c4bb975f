/* Common subexpression elimination. */
#ifndef RRC_PASSES_CSE_H
#define RRC_PASSES_CSE_H

#include "ir/rewriter.h"

/* In the regions of `root`, erases dead ops and replaces each op without effects by an equal one
 * that dominates it. An op that only reads is replaced within its block, if nothing between may
 * write. Returns whether anything changed. */
bool eliminate_common_subexpressions(Rewriter *rw, Op *root);

#endif
