/* What the two halves of unroll-and-jam share: the decision, and the rewrite.
 *
 * The body is cut into *segments*: each inner loop of the same kind is one, and so is each run of
 * other ops. In the jammed loop a run is followed by its copies, and an inner loop is jammed in the
 * same way. */
#ifndef RRC_REWRITES_LOOPS_JAM_H
#define RRC_REWRITES_LOOPS_JAM_H

#include "analysis/dependence/reduction.h"
#include "rewrites/loops/editor.h"

/* How a loop-carried value passes through the copies. */
typedef struct Carry {
    /* If set, each copy accumulates a partial result of its own. Otherwise each copy takes the
     * value from the one before, as in plain unrolling. */
    bool is_split;
    Reduction reduction;
} Carry;

/* Fills in one Carry for each carried value. The caller frees their reductions'
 * steps either way. */
MUST_USE bool jam_is_legal(LoopEditor *editor, const Op *loop, uint64_t factor, Carry *carries);
/* Adds the copies to the body, and leaves the step as it is. Returns what takes the loop's place.
 */
Op *jam_copies(Rewriter *rw, Op *loop, size_t factor, const Carry *carries);

static inline bool is_jammed_with(const Op *inner, const Op *loop)
{
    return op_is(inner, op_def(loop));
}

#endif
