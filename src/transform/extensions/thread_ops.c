/* `transform.rrc.*`: the ops that spread a loop over threads. */
#include "rewrites/loops/parallel.h"
#include "transform/extensions/extensions.h"
#include "transform/interpreter/loop_outcome.h"

static Outcome apply_parallel(Interp *interp, const Op *self, Op *target)
{
    bool applied = loop_parallelize(interp_editor(interp), target);
    return conclude_rewrite(interp, self, target, applied, "failed to run in parallel");
}

#define OPS_FILE "transform/extensions/thread_ops.def"
#include "ir/define_ops.h"

const Dialect thread_extension = {TRANSFORM_EXTENSION, .ops = ops};
