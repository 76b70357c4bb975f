/* Whether a rewrite may change the order of a structured op's iterations.
 *
 * Two things are the author's assertions: that the iterations of a `parallel` loop are independent,
 * and that the op's buffers are distinct. All else is checked here. Each `require_` function says
 * why it refuses, and accepts everything if the checks are off. */
#ifndef RRC_REWRITES_LINALG_LEGALITY_H
#define RRC_REWRITES_LINALG_LEGALITY_H

#include "dialect/linalg/linalg.h"
#include "rewrites/loops/editor.h"

/* For any op with inits, whose parallel iterations are to run in another order or all at once.
 * Refuses if a buffer that it writes visibly overlaps another that it or its body accesses, unless
 * each iteration keeps to one element of the two. */
MUST_USE bool require_independent_iterations(LoopEditor *editor, const Op *op);

/* For an op on tensors that is to run later, at `place`. Refuses if one of its tensors is a view of
 * a buffer that may be written until then. */
MUST_USE bool require_unchanged_operands(LoopEditor *editor, const Op *op, const Op *place);

/* The op in the body that adds a term to an init's element, if that is all that happens to the
 * element, and the op is associative and commutative. Otherwise NULL. identity_attr() in
 * analysis/dependence/reduction.h starts a partial result for it. */
Op *structured_combiner(const Op *op, size_t init);

/* For a structured op whose terms are to be combined in another order. Each init that the
 * reduction loops update needs a combiner. Floats may then round differently, which
 * accept_rounding() judges. */
MUST_USE bool require_any_reduction_order(LoopEditor *editor, const Op *op);
/* After that: drops the combiners' `nsw` and `nuw` flags, which held only for the old order. */
void drop_combiner_flags(Rewriter *rw, const Op *op);

/* Whether each element still gets its terms in the same order, if the loops are nested in `order`.
 * That lists the old position of each new loop, outermost first. */
bool interchange_keeps_reductions(const Op *op, IntList order);
/* The same if loops over tiles of these sizes are nested in `order`, around the op. A size is 0
 * for a loop that is not tiled, and DYNAMIC if it is known only at run time. Both lists have an
 * entry for each loop. */
bool tiling_keeps_reductions(const Op *op, IntList sizes, IntList order);

#endif
