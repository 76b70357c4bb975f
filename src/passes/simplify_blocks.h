/* The simplifications that need a region's whole control-flow graph. Each returns whether it
 * changed anything. */
#ifndef RRC_PASSES_SIMPLIFY_BLOCKS_H
#define RRC_PASSES_SIMPLIFY_BLOCKS_H

#include "ir/rewriter.h"

bool erase_unreachable_blocks(Rewriter *rw, Region *region);

/* The next two need every block to be reachable. */

/* Erases the block arguments and the ops that nothing with an effect depends on, even where they
 * depend on each other around a loop. */
bool erase_dead_values(Rewriter *rw, Region *region);

/* Merges the blocks that differ only in which values from outside they use. Those
 * become arguments. */
bool merge_similar_blocks(Rewriter *rw, Region *region);

/* Adds the targets of back edges to a set. Every reachable cycle contains one. */
void find_loop_headers(Region *region, Map *headers);

#endif
