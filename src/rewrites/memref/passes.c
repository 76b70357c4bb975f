#include "passes/greedy.h"
#include "passes/pass.h"
#include "rewrites/memref/memref_patterns.h"

static bool run_patterns(PassRun *run)
{
    PatternSet patterns = {0};
    pattern_set_add(&patterns, run->pass->data);
    apply_and_free_patterns(run->rw, run->root, &patterns, (GreedyOptions){0});
    return true;
}

static const Pass passes[] = {
    {"affine-fold-memref-alias-ops",
     "Lets affine loads and stores address the source of a subview or a reshape.",
     .run = run_patterns, .title = "AffineFoldMemRefAliasOps", .data = affine_alias_patterns},
    {"expand-strided-metadata",
     "Turns subviews and reshapes into arithmetic on offsets, sizes and strides.",
     .run = run_patterns, .title = "ExpandStridedMetadataPass", .data = strided_metadata_patterns},
    {"fold-memref-alias-ops",
     "Lets loads, stores and subviews address the source of a subview or a reshape.",
     .run = run_patterns, .title = "FoldMemRefAliasOpsPass", .data = memref_alias_patterns},
};

void register_memref_passes(Context *context)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        context_register(context, REGISTRY_PASSES, passes[i].name, &passes[i]);
}
