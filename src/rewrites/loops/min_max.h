/* Resolving an affine.min or affine.max by what is known where it stands. */
#ifndef RRC_REWRITES_LOOPS_MIN_MAX_H
#define RRC_REWRITES_LOOPS_MIN_MAX_H

#include "analysis/integers/ranges.h"

/* Resolves those in one half of a peeled loop. Every iteration there has a whole step of room below
 * `upper`, the original bound, or else none has. */
void resolve_after_peeling(Rewriter *rw, Ranges *ranges, Op *loop, const Value *upper,
                           bool has_room);

#endif
