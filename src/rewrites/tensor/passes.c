#include "passes/greedy.h"
#include "passes/pass.h"
#include "rewrites/tensor/tensor_rewrites.h"

enum {
    REWRITES_PER_SWEEP = 50000,
};

static bool run_resolve_sizes(PassRun *run)
{
    /* A size may be the sum of two that are sums again, so the work can double with each op. */
    GreedyOptions options = {.max_rewrites =
                                 REWRITES_PER_SWEEP + (int64_t)op_count_nested(run->root)};
    PatternSet patterns = {0};
    pattern_set_add(&patterns, result_size_patterns);
    bool converged = apply_and_free_patterns(run->rw, run->root, &patterns, options);
    return converged || !pass_flag(run, "error-on-pattern-iteration-limit") ||
           op_fail(run->root, "dim operation resolution hit pattern iteration limit");
}

static bool run_fold_subsets(PassRun *run)
{
    PatternSet patterns = {0};
    pattern_set_add(&patterns, slice_into_transfer_patterns);
    pattern_set_add(&patterns, nested_insertion_patterns);
    apply_and_free_patterns(run->rw, run->root, &patterns, (GreedyOptions){0});
    return true;
}

static const PassOption resolve_options[] = {
    {"error-on-pattern-iteration-limit", OPTION_FLAG, "true",
     "Fail if the last sweep still changed something."},
    {0},
};

static const Pass passes[] = {
    {"fold-tensor-subset-ops",
     "Lets vector transfers and insertions address the tensor that a slice lies in.",
     .run = run_fold_subsets, .title = "FoldTensorSubsetOpsPass"},
    {"resolve-ranked-shaped-type-result-dims", "The same as `resolve-shaped-type-result-dims`.",
     .options = resolve_options, .run = run_resolve_sizes,
     .title = "ResolveRankedShapeTypeResultDimsPass"},
    {"resolve-shaped-type-result-dims",
     "Computes each size that is asked of an op's result from the op's operands.",
     .options = resolve_options, .run = run_resolve_sizes,
     .title = "ResolveShapedTypeResultDimsPass"},
};

void register_tensor_passes(Context *context)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        context_register(context, REGISTRY_PASSES, passes[i].name, &passes[i]);
}
