/* Tiling: an op with the tiling interface becomes loops around an op for one tile. */
#ifndef RRC_REWRITES_LINALG_TILING_TILING_H
#define RRC_REWRITES_LINALG_TILING_TILING_H

#include "ir/interfaces/tiling.h"
#include "rewrites/loops/editor.h"

typedef enum TileLoops {
    TILE_WITH_FOR,     /* An scf.for for each tiled loop. */
    TILE_WITH_FORALL,  /* One scf.forall. */
    TILE_WITH_THREADS, /* The same, and each "size" is the number of tiles. */
} TileLoops;

/* The lists may be shorter than the op's loops. */
typedef struct TilingOptions {
    TileLoops kind;
    MixedList sizes;     /* 0 leaves a loop whole. */
    IntList scalable;    /* Not 0 for a size that is multiplied by vector.vscale. */
    IntList order;       /* The loops over tiles, outermost first. */
    const Attr *mapping; /* For an scf.forall, or NULL. */
    Map *extents;        /* Gets what record_extents() in partition.h describes. May be NULL. */
} TilingOptions;

typedef struct TiledLoops {
    Op *op;      /* For one tile. It is the original if no loop was tiled. */
    OpVec loops; /* Outermost first. The context owns the vector. */
} TiledLoops;

/* Replaces an op that has the tiling interface. */
MUST_USE bool tile_op(LoopEditor *editor, Op *op, TilingOptions options, TiledLoops *tiled);

/* Gives tensor.pad the tiling interface. Its own dialect cannot, as it comes before scf. */
void attach_pad_tiling(Context *context);

#endif
