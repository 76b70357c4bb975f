/* Resolving an affine.min or affine.max by what is known where it stands. */
#ifndef RRC_REWRITES_LOOPS_MIN_MAX_H
#define RRC_REWRITES_LOOPS_MIN_MAX_H

#include "analysis/integers/ranges.h"

/* Resolves those in one half of a peeled loop. Every iteration there has a whole step of room below
 * `upper`, the original bound, or else none has. */
void resolve_after_peeling(Rewriter *rw, Ranges *ranges, Op *loop, const Value *upper,
                           bool has_room);

/* From `lower` up to, but not including, `upper`. */
typedef struct AssumedRange {
    int64_t lower, upper;
} AssumedRange;

/* Resolves `op` if it can, given a map from some values to their AssumedRange. */
void resolve_within(Rewriter *rw, Ranges *ranges, Op *op, const Map *assumed);

/* Drops the terms that another always beats, or else canonicalizes it, and turns the affine.apply
 * ops that use the result into constants where they provably are. Returns whether anything changed.
 */
bool simplify_extremum(Rewriter *rw, Ranges *ranges, Op *op);

#endif
