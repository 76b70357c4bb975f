/* Computing one slice of a result with a tile of the op that produces it. */
#ifndef RRC_REWRITES_LINALG_TILING_PRODUCER_H
#define RRC_REWRITES_LINALG_TILING_PRODUCER_H

#include "rewrites/linalg/tiling/tiling.h"

typedef struct ProducerTile {
    Value *result;
    Op *slice; /* A tensor.extract_slice of the result, or of a tensor that equals it there. */
    IntList loops;
    const Cut *cuts;
} ProducerTile;

/* Refuses unless a copy of the op may run again, at `place`, to the same effect. */
MUST_USE bool require_recomputable(LoopEditor *editor, const Op *op, const Op *place);
/* Changes nothing. */
MUST_USE bool plan_producer_tile(LoopEditor *editor, Value *result, Op *slice, ProducerTile *plan);
/* Builds the tile before the slice, with `inits` for the producer's own. */
TiledOp build_producer_tile(Rewriter *rw, ProducerTile plan, Values inits);
/* The same where only the result's own init is replaced. */
TiledOp build_producer_tile_in(Rewriter *rw, ProducerTile plan, Value *init);
/* The tile of the result, in the type of the slice. */
Value *build_slice_value(Rewriter *rw, ProducerTile plan, TiledOp tiled);

#endif
