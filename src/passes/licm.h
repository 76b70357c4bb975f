/* Loop-invariant code motion. */
#ifndef RRC_PASSES_LICM_H
#define RRC_PASSES_LICM_H

#include "ir/rewriter.h"

/* Moves the pure ops that stand directly in `loop`, and use nothing that it defines, before it.
 * Returns how many moved. */
size_t hoist_invariants(Rewriter *rw, Op *loop);
/* The same for every LOOP_LIKE op in and including `root`, inner ones first. */
void hoist_all_invariants(Rewriter *rw, Op *root);

#endif
