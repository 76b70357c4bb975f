/* Tiling by clamping, for a band with bounds that vary or with several loops at one depth.
 *
 * Each depth is a dimension, in which an iteration's *position* is its counter plus a shift. The
 * shift is a constant for each loop, which lets a later nest lag behind an earlier one. Tiles are
 * ranges of positions, so the tiling is legal if no dependence leads to a lower position.
 *
 * Statements between the loops get a position too: they go into loops of one trip. */
#ifndef RRC_REWRITES_LOOPS_CLAMPED_H
#define RRC_REWRITES_LOOPS_CLAMPED_H

#include "rewrites/loops/bands.h"
#include "rewrites/loops/scheduling.h"

typedef struct ClampedBand {
    LoopEditor *editor;
    Op *root;
    IntList sizes;
    Embedding embedding;
    size_t height;         /* The depth of the whole nest, as written. */
    OpVec loops[MAX_BAND]; /* At each depth. All have plain counters. */
    Map depths;            /* From each of those loops to its depth. */
    Map shifts;
    Map wrappers; /* The loops of one trip. */
} ClampedBand;

/* Lists the loops from the root on, and gives every op that writes a position. */
MUST_USE bool embed_band(ClampedBand *band);
/* Finds the least shifts that make the tiling legal. */
MUST_USE bool align_band(ClampedBand *band);

#endif
