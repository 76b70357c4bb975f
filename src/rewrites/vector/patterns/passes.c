/* The passes that apply one set of vector patterns. */
#include "dialect/vector/vector.h"
#include "passes/greedy.h"
#include "passes/pass.h"
#include "rewrites/vector/patterns/patterns.h"

static bool run_lower_masks(PassRun *run)
{
    PatternSet patterns = {0};
    pattern_set_add(&patterns, masked_transfer_patterns);
    apply_and_free_patterns(run->rw, run->root, &patterns, (GreedyOptions){0});
    return true;
}

static bool lower_reduction(Rewriter *rw, Op *op, const void *options)
{
    for (const VectorRule *rule = multi_reduction_rules; rule->name; rule++)
        if (op_is(op, rule->root) && rule->rewrite(rw, op, options))
            return true;
    return false;
}

static bool run_lower_reductions(PassRun *run)
{
    const char *strategy = pass_text(run, "lowering-strategy");
    bool is_along_rows = strcmp(strategy, "inner-reduction") == 0;
    if (!is_along_rows && strcmp(strategy, "inner-parallel") != 0)
        return op_fail(run->root,
                       "cannot be lowered: 'lowering-strategy' is '%s', but must be "
                       "'inner-parallel' or 'inner-reduction'",
                       strategy);
    LoopEditor editor = loop_editor(run->rw, NULL, CHECKS_ON);
    VectorOptions options = {&editor,
                             .strategy = is_along_rows ? REDUCE_ALONG_ROWS : REDUCE_ACROSS_ROWS};
    PatternSet patterns = {0};
    pattern_set_add_bound(&patterns, VECTOR_MULTI_REDUCTION, "lower-reduction", lower_reduction,
                          &options);
    apply_and_free_patterns(run->rw, run->root, &patterns, (GreedyOptions){0});
    loop_editor_free(&editor);
    return true;
}

static const PassOption reduction_options[] = {
    {"lowering-strategy", OPTION_TEXT, "inner-parallel",
     "`inner-parallel` combines whole rows, and `inner-reduction` reduces each row."},
    {0},
};

static const Pass *const passes[] = {
    &(const Pass){"lower-vector-mask",
                  "Gives a transfer or a gather the mask of the `vector.mask` around it.",
                  "func.func", .run = run_lower_masks, .title = "LowerVectorMaskPass"},
    &(const Pass){"lower-vector-multi-reduction",
                  "Lowers reductions of several dimensions to operations on rows.", "func.func",
                  .options = reduction_options, .run = run_lower_reductions,
                  .title = "LowerVectorMultiReduction"},
    NULL,
};

void register_vector_pattern_passes(Context *context)
{
    passes_register(context, passes);
}
