/* `transform.rrc.*`: the ops that spread a loop over threads. */
#include "rewrites/loops/parallel.h"
#include "rewrites/loops/privatize.h"
#include "transform/extensions/extensions.h"
#include "transform/extensions/numbered.h"
#include "transform/interpreter/loop_outcome.h"

static Outcome apply_parallel(Interp *interp, const Op *self, Op *target)
{
    bool applied = loop_parallelize(interp_editor(interp), target);
    return conclude_rewrite(interp, self, target, applied, "failed to run in parallel");
}

static Outcome apply_privatize(Interp *interp, const Op *self, Op *target)
{
    IntList copies;
    if (!read_numbers(interp, self, 1, &copies))
        return OUTCOME_SILENCEABLE;
    Privatized privatized;
    bool applied = loop_privatize(interp_editor(interp), target, copies.items[0], &privatized);
    if (applied) {
        interp_add_op(interp, self, 0, privatized.copies);
        interp_add_op(interp, self, 1, privatized.block);
    }
    return conclude_rewrite(interp, self, target, applied, "failed to privatize");
}

#define OPS_FILE "transform/extensions/thread_ops.def"
#include "ir/define_ops.h"

const Dialect thread_extension = {TRANSFORM_EXTENSION, .ops = ops};
