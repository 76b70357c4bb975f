/* Releases that provably never drop a box's last reference. */
#ifndef RRC_ANALYSIS_MEMORY_RELEASES_H
#define RRC_ANALYSIS_MEMORY_RELEASES_H

#include "ir/op.h"

/* Whether, in every iteration of `loop`, each release of `box` is matched by an earlier retain. The
 * reference count then never falls below where it started, however the iterations are interleaved,
 * as long as each keeps its own order. */
bool retains_before_it_releases(const Op *loop, const Value *box);

#endif
