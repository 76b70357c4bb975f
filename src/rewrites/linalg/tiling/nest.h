/* The loops over an op's tiles. A rewrite plans them, makes its checks, and then measures, enters
 * and leaves them. */
#ifndef RRC_REWRITES_LINALG_TILING_NEST_H
#define RRC_REWRITES_LINALG_TILING_NEST_H

#include "rewrites/linalg/tiling/tiling.h"

/* The context owns the lists. Those about the op's loops have an item for each. */
typedef struct TileNest {
    LoopEditor *editor;
    Op *op;
    const Tiling *tiling;
    TilingOptions options; /* With all of `sizes` and `order`. */
    size_t rank;
    Cut *cuts;
    bool reorders; /* The terms of a reduction come in another order. */

    MixedList domain;
    Mixed *steps; /* The size of a full tile. */

    OpVec loops;
    Mixed *counters;
    Tile tile;
    Values carried; /* The innermost loop's arguments for the tensors. */
} TileNest;

/* The cut of a tile that has all of a loop with this trip count, which may be DYNAMIC. */
static inline Cut whole_cut(int64_t range)
{
    return (Cut){0, range, true};
}

/* Refuses unless `op` may use the size, and it is not negative. */
MUST_USE bool require_size_at(LoopEditor *editor, const Op *op, Mixed size);
/* Refuses if the op cannot build tiles that are cut like this, or has visibly overlapping buffers.
 */
MUST_USE bool require_tiles(LoopEditor *editor, const Op *op, const Cut *cuts);

/* Checks the options, and that the op has such tiles. Changes nothing. */
MUST_USE bool plan_nest(LoopEditor *editor, Op *op, TilingOptions options, TileNest *nest);

static inline bool nest_tiles_loop(const TileNest *nest, size_t loop)
{
    return !mixed_is(nest->options.sizes.items[loop], 0);
}

/* Refuses if the tiles may combine the terms of a reduction in an order that matters. */
MUST_USE bool require_tile_order(TileNest *nest);
/* Refuses if the tiles of a parallel loop may overlap in an init. */
MUST_USE bool require_disjoint_tiles(const TileNest *nest, size_t loop);

/* Builds the trip counts and the tile sizes, before the op. */
void measure_nest(TileNest *nest);
/* Builds the loops, which carry `tensors`, and moves into the innermost. */
void enter_nest(TileNest *nest, Values tensors);
/* Puts each tile in its place in a carried tensor, and moves past the loops. Returns their
 * results. */
Values leave_nest(TileNest *nest, Values tiles, const Slice *places);

/* The two halves of tile_op(), after plan_nest(). An scf.forall steps by the tile sizes. */
MUST_USE bool check_tiling(TileNest *nest);
TiledLoops build_tiling(TileNest *nest);

/* The op's inits, or new tensors for an op that has none. */
Values build_destinations(Rewriter *rw, const Op *op);

#endif
