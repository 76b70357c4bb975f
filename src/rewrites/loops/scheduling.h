/* The work behind `transform.rrc.*`. A rewrite declines as editor.h describes. No size has to
 * divide a trip count, and bounds may be known only at run time. */
#ifndef RRC_REWRITES_LOOPS_SCHEDULING_H
#define RRC_REWRITES_LOOPS_SCHEDULING_H

#include "rewrites/loops/editor.h"

enum {
    MAX_BAND = 8, /* Loops that one tiling or interchange takes. */
};

/* Cuts the band of `sizes.count` loops that starts at `loop` into tiles. Each loop with a
 * size other than 0 gets a tile loop, outside all the point loops. Partial tiles become
 * copies of the nest, which follow it, unless the bounds are clamped instead (bands.h). Appends
 * each dimension's loops, those of the copies too, to tiles[i] and points[i]. */
MUST_USE bool loop_tile(LoopEditor *editor, Op *loop, IntList sizes, OpVec *tiles, OpVec *points);

/* Reorders the band that starts at `loop`, so that the one that was at depth order[i] is at depth
 * i. `order` is a permutation. Appends the loops that are then at depth i to loops[i]. */
MUST_USE bool loop_interchange(LoopEditor *editor, Op *loop, IntList order, OpVec *loops);

/* Replaces the loop by one for each group of statements that depend on each other in a cycle, and
 * appends those. Unless `count` is 0, it refuses if there are not that many. */
MUST_USE bool loop_distribute(LoopEditor *editor, Op *loop, size_t count, OpVec *parts);

/* Adds `factor` to the counter of `inner` for each iteration that `outer` has done. The order of
 * the iterations stays, but their tiles lean. */
MUST_USE bool loop_skew(LoopEditor *editor, Op *inner, Op *outer, int64_t factor);

/* Gives each load in `loop` from one of `memrefs` a dense buffer, which is filled just before the
 * loop, in the order in which the loop reads it. */
MUST_USE bool loop_pack(LoopEditor *editor, Op *loop, Values memrefs);

/* Prefetches, at each load in `loop`, what it will read `distance` iterations later. Loads within a
 * cache line of each other share a hint. If no subscript can be computed ahead, it clears
 * *has_hints and changes nothing. */
MUST_USE bool loop_prefetch(LoopEditor *editor, Op *loop, uint64_t distance, bool *has_hints);

/* Makes a vector.store nontemporal and returns NULL, or returns why it cannot. */
const char *stream_store(Rewriter *rw, Ranges *ranges, Op *store);

/* Folds, in `root`, the comparisons, guards, remainders, minima and maxima that ranges decide. */
void simplify_by_ranges(Rewriter *rw, Ranges *ranges, Op *root);

/* Appends one line for each loop in `root`: its trips, its vector width, what it carries, the
 * buffers that it accesses, and the guards that are left. */
void describe_loops(const Op *root, Text *out);
/* Whether the op gets a line there. */
bool is_in_outline(const Op *op);

#endif
