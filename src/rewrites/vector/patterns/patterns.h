/* The sets of patterns that `transform.apply_patterns.vector.*` name. Each pattern takes one step,
 * and leaves what MLIR's does wherever that is right. */
#ifndef RRC_REWRITES_VECTOR_PATTERNS_PATTERNS_H
#define RRC_REWRITES_VECTOR_PATTERNS_PATTERNS_H

#include "rewrites/loops/editor.h"

/* Move the permutations and the leading broadcasts of transfers into ops of their own. */
extern const Pattern transfer_permutation_patterns[];
/* Turn sums of products into contractions, which absorb transposes and broadcasts. */
extern const Pattern reduction_to_contract_patterns[];
extern const Pattern contract_extension_patterns[];
extern const Pattern product_to_outerproduct_patterns[];
/* Compute before broadcasting or transposing, and extract before computing. */
extern const Pattern vector_sink_patterns[];
extern const Pattern vector_memory_sink_patterns[];
/* Drop dimensions of size 1. The last two also drop them from a transfer's memref, by a view. */
extern const Pattern leading_unit_patterns[];
extern const Pattern unit_dimension_patterns[];
extern const Pattern inner_unit_transfer_patterns[];
extern const Pattern rank_reducing_transfer_patterns[];
/* Give transfers and gathers the mask of the vector.mask around them. */
extern const Pattern masked_transfer_patterns[];

/* ---- Lowerings, which have options, or may change rounding, or may run out of budget ---- */

typedef enum ContractionStrategy {
    CONTRACT_BY_DOT,
    CONTRACT_BY_INTRINSIC,
    CONTRACT_BY_OUTERPRODUCT,
    CONTRACT_BY_ARITHMETIC,
} ContractionStrategy;

typedef enum ReductionStrategy {
    REDUCE_ACROSS_ROWS,
    REDUCE_ALONG_ROWS,
} ReductionStrategy;

typedef enum TransposeStrategy {
    TRANSPOSE_BY_ELEMENTS,
    TRANSPOSE_BY_INTRINSIC,
    TRANSPOSE_BY_SHUFFLE,
    TRANSPOSE_BY_16X16,
} TransposeStrategy;

typedef enum SplitStrategy {
    SPLIT_NONE,
    SPLIT_BY_TRANSFER,
    SPLIT_BY_COPY,
    SPLIT_FORCE_IN_BOUNDS,
} SplitStrategy;

typedef struct VectorOptions {
    LoopEditor *editor;
    int64_t strategy; /* Of whichever kind above the set takes. */
    int64_t max_rank; /* Of a transfer. */
    bool full_unroll;
    bool uses_avx2;
} VectorOptions;

/* Like a Pattern. A table ends with a NULL name. */
typedef struct VectorRule {
    const OpDef *root;
    const char *name;
    bool (*rewrite)(Rewriter *rw, Op *op, const VectorOptions *options);
} VectorRule;

extern const VectorRule contraction_rules[];
extern const VectorRule outerproduct_rules[];
extern const VectorRule multi_reduction_rules[];
extern const VectorRule scan_rules[];
extern const VectorRule broadcast_rules[];
extern const VectorRule bitcast_rules[];
extern const VectorRule gather_rules[];
extern const VectorRule interleave_rules[];
extern const VectorRule interleave_shuffle_rules[];
extern const VectorRule from_elements_rules[];
extern const VectorRule to_elements_rules[];
extern const VectorRule shape_cast_rules[];
extern const VectorRule transpose_rules[];
extern const VectorRule mask_creation_rules[];
extern const VectorRule mask_comparison_rules[];
extern const VectorRule transfer_access_rules[];
extern const VectorRule transfer_loop_rules[];
extern const VectorRule transfer_split_rules[];
extern const VectorRule narrow_type_rules[];

void register_vector_pattern_passes(Context *context);

#endif
