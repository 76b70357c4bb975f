/* The passes that apply a loop rewrite everywhere. */
#include "dialect/scf/scf.h"
#include "passes/pass.h"
#include "rewrites/loops/loops.h"

static bool run_loop_canonicalization(PassRun *run)
{
    Ranges ranges = {0};
    PatternSet patterns = {0};
    add_loop_bound_patterns(&patterns, &ranges);
    apply_and_free_patterns(run->rw, run->root, &patterns, (GreedyOptions){0});
    ranges_free(&ranges);
    return true;
}

/* The pass's data is the op to make: scf.for or scf.parallel. */
static bool run_forall_conversion(PassRun *run)
{
    OpVec loops = {0};
    op_collect(run->root, SCF_FORALL, &loops);
    bool succeeded = true;
    for (size_t i = 0; succeeded && i < loops.count; i++) {
        Op *forall = loops.items[i];
        if (forall == run->root)
            continue;
        if (run->pass->data == SCF_FOR || loop_rank(forall) == 0)
            grid_to_for(run->rw, forall, NULL);
        else if (forall->result_count == 0)
            forall_to_parallel(run->rw, forall);
        else
            succeeded =
                op_fail(forall, "has shared outputs, which scf.parallel lacks; bufferize it first");
    }
    vec_free(&loops);
    return succeeded;
}

static const Pass passes[] = {
    {"scf-for-loop-canonicalization",
     "Resolves minima and maxima by the bounds of the loops around them, and the sizes of what a "
     "loop carries.",
     .run = run_loop_canonicalization, .title = "SCFForLoopCanonicalization"},
    {"scf-forall-to-for", "Turns every `scf.forall` into a nest of `scf.for`.",
     .run = run_forall_conversion, .title = "SCFForallToForLoop", .data = SCF_FOR},
    {"scf-forall-to-parallel",
     "Turns every `scf.forall` into an `scf.parallel`. None may have shared outputs.",
     .run = run_forall_conversion, .title = "SCFForallToParallelLoop", .data = SCF_PARALLEL},
};

void register_loop_passes(Context *context)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        context_register(context, REGISTRY_PASSES, passes[i].name, &passes[i]);
}
