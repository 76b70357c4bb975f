/* Cancelling a retain against a later release of the same value. */
#ifndef RRC_LOWER_OWNERSHIP_CANCEL_H
#define RRC_LOWER_OWNERSHIP_CANCEL_H

#include "ir/rewriter.h"

/* Erases each `rc.inc` and a later `rc.dec` of the same box in its block, if only arithmetic, array
 * accesses and guards lie between them. Inlining leaves such pairs in loop nests. Returns whether
 * it erased any.
 *
 * This is the rule of `reussir-cancel-counts`, restricted so that it moves nothing and leaves code
 * that works on records as it is. The searches share a budget that is linear in the size of `root`,
 * so of many pairs around one long stretch of code some may stay. */
bool cancel_retains_in_kernels(Rewriter *rw, Op *root);

#endif
