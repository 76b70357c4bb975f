/* What tiling a reduction and splitting one have in common. */
#ifndef RRC_REWRITES_LINALG_TILING_PARTIAL_RESULTS_H
#define RRC_REWRITES_LINALG_TILING_PARTIAL_RESULTS_H

#include "dialect/linalg/linalg.h"
#include "rewrites/linalg/tiling/reduction.h"

AffineMap init_map(const Op *op, size_t init);
/* The context owns the list. */
IntList reduction_loops(const Op *op);

/* Refuses unless the terms along `loops` may be combined in groups. */
MUST_USE bool require_partial_results(LoopEditor *editor, const Op *op, IntList loops);
/* After that: drops the flags of the op's combiners that would no longer hold. */
PartialReduction start_reduction(Rewriter *rw, const Op *op);

/* Fills the tensor with what the init's combiner leaves any term unchanged by. */
Op *build_neutral_fill(Rewriter *rw, const Op *op, size_t init, Value *tensor);
/* A linalg.generic with a copy of the op's body. Unread inputs may follow the op's own. */
Op *build_generic_like(Rewriter *rw, const Op *op, Values operands, AttrList maps,
                       AttrList iterators);
/* Fills the body of an op that has one input and one init. */
void build_merge_body(Rewriter *rw, const Op *merge, const Op *combiner);

#endif
