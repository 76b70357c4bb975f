/* Fusion: a loop that uses slices of an op's result computes just those slices, where it needs
 * them. The op itself stays, for any other users. */
#ifndef RRC_REWRITES_LINALG_TILING_FUSION_H
#define RRC_REWRITES_LINALG_TILING_FUSION_H

#include "rewrites/linalg/tiling/tiling.h"

/* Tiles an op, and fuses into its loops what makes its operands, and theirs in turn. It passes over
 * a producer that cannot be fused. With `cleans_up`, it looks through slices and reshapes. */
MUST_USE bool tile_and_fuse(LoopEditor *editor, Op *op, TilingOptions options, bool cleans_up,
                            TiledLoops *tiled);

typedef struct Container {
    Op *op;             /* An scf.forall is replaced if it gets another result. */
    const Map *extents; /* As in TilingOptions. */
    OpVec fused;        /* The new ops in it. The caller frees the vector. */
} Container;

/* Takes over one use of the producer that is inside the container: with a tile if the use is a
 * slice, and otherwise with a copy. */
MUST_USE bool fuse_inner_use(LoopEditor *editor, Op *producer, Container *container);
/* Takes over the slices of a tensor that the container carries, and which starts as `init`. */
MUST_USE bool fuse_initial_value(LoopEditor *editor, Use *init, Container *container);

#endif
