/* The clean-ups that take a view of a whole region's branches. */
#ifndef RRC_PASSES_SIMPLIFY_BLOCKS_H
#define RRC_PASSES_SIMPLIFY_BLOCKS_H

#include "ir/rewriter.h"

/* Erases the blocks of `region` that cannot be reached. Then erases the block arguments and the ops
 * that nothing with an effect depends on, even where they depend on each other around a loop.
 * Returns whether anything changed. */
bool simplify_blocks(Rewriter *rw, Region *region);

#endif
