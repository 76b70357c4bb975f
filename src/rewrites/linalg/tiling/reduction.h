/* Rewrites that make part of a reduction parallel. The terms go into a tensor of partial results,
 * which a second op then combines into the original init. */
#ifndef RRC_REWRITES_LINALG_TILING_REDUCTION_H
#define RRC_REWRITES_LINALG_TILING_REDUCTION_H

#include "rewrites/linalg/tiling/tiling.h"

/* The context owns the arrays, which have an op for each init. */
typedef struct PartialReduction {
    Op **fills;
    Op *partial;
    Op **merges;
    Op *loop; /* The outermost; NULL after split_reduction(). */
} PartialReduction;

/* The partial results get a dimension for each of `loops`, or if that is empty for each reduction
 * that is tiled. With scf.for it has the size of a tile, and with scf.forall an element for each
 * tile. */
MUST_USE bool tile_reduction(LoopEditor *editor, Op *op, TilingOptions options, IntList loops,
                             PartialReduction *made);

typedef enum ReductionSplit {
    SPLIT_OUTER_PARALLEL, /* `factor` partial results, each of consecutive terms. */
    SPLIT_INNER_PARALLEL, /* `factor` partial results, which take the terms in turn. */
    SPLIT_BY_SCALING,     /* Partial results of `factor` terms each, and no input is reshaped. */
} ReductionSplit;

typedef struct SplitOptions {
    ReductionSplit kind;
    int64_t factor;
    int64_t position; /* Of the new dimension of the partial results. */
    bool allocates;   /* A bufferization.alloc_tensor for them, rather than a tensor.empty. */
} SplitOptions;

MUST_USE bool split_reduction(LoopEditor *editor, Op *op, SplitOptions options,
                              PartialReduction *made);

#endif
