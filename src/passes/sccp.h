/* Sparse conditional constant propagation. */
#ifndef RRC_PASSES_SCCP_H
#define RRC_PASSES_SCCP_H

#include "ir/rewriter.h"

/* Replaces each value in `root` that is the same constant on every path that can run. It follows
 * branches, regions and calls, and leaves the control flow as it is. */
void propagate_constants(Rewriter *rw, Op *root);

#endif
