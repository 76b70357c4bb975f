#include "passes/generic.h"

#include "passes/canonicalize.h"
#include "passes/cse.h"
#include "passes/expand_arith.h"
#include "passes/inline.h"
#include "passes/licm.h"
#include "passes/lower_affine.h"
#include "passes/pass.h"
#include "passes/sccp.h"
#include "passes/scf_to_cf.h"
#include "passes/symbol_dce.h"

/* ---- canonicalize ---- */

static const PassOption canonicalize_options[] = {
    {"filter-dialects", OPTION_LIST, NULL, "Use the patterns of these dialects only."},
    {"include-dependencies", OPTION_FLAG, NULL,
     "Also use those of the dialects that they depend on."},
    {"max-iterations", OPTION_INTEGER, "10", "Sweeps over the IR; -1 for no limit."},
    {"max-num-rewrites", OPTION_INTEGER, "-1", "Patterns applied in one sweep; -1 for no limit."},
    {"region-simplify", OPTION_TEXT, "normal",
     "`disabled` keeps dead block arguments; `aggressive` merges blocks."},
    {"test-convergence", OPTION_FLAG, NULL, "Fail if the last sweep still changed something."},
    {"top-down", OPTION_FLAG, "true", "Visit the ops in order, rather than in reverse."},
    {0},
};

static bool run_canonicalize(PassRun *run)
{
    const char *region_simplify = pass_text(run, "region-simplify");
    if (!str_in_words(str(region_simplify), "disabled normal aggressive")) {
        error_at(run->context, UNKNOWN_LOCATION,
                 "region-simplify must be disabled, normal or aggressive, not '%s'",
                 region_simplify);
        return false;
    }
    const PatternSet *patterns = canonicalization_patterns(
        run->context, pass_list(run, "filter-dialects"), pass_flag(run, "include-dependencies"));
    if (!patterns)
        return false;

    GreedyOptions options = {
        .max_iterations = pass_integer(run, "max-iterations"),
        .max_rewrites = pass_integer(run, "max-num-rewrites"),
        .top_down = pass_flag(run, "top-down"),
        .keep_blocks = str_is(str(region_simplify), "disabled"),
        .merge_blocks = str_is(str(region_simplify), "aggressive"),
    };
    bool converged = options.max_iterations != 0 &&
                     apply_patterns_greedily(run->rw, run->root, patterns, options, NULL);
    return converged || !pass_flag(run, "test-convergence") ||
           op_fail_plain(run->root, "canonicalization did not converge");
}

/* ---- inline ---- */

static const PassOption inline_options[] = {
    {"default-pipeline", OPTION_TEXT, "canonicalize", "The passes that tidy each function."},
    {"inlining-threshold", OPTION_INTEGER, "-1",
     "The largest callee, in percent of its caller's ops; -1 for no limit."},
    {"max-iterations", OPTION_INTEGER, "4", "Rounds of tidying and inlining for one function."},
    {0},
};

typedef struct InlinePass {
    Pipeline *tidying;
    int64_t threshold;
    bool failed;
} InlinePass;

static void tidy_function(Rewriter *rw, Op *function, void *data)
{
    InlinePass *pass = data;
    pass->failed |=
        !pipeline_run(pass->tidying, function, (PipelineHooks){.listener = rw->listener});
}

static bool is_small_enough(const Op *call, const Op *callee, void *data)
{
    const InlinePass *pass = data;
    if (pass->threshold <= 0)
        return pass->threshold != 0;
    size_t caller_size = op_count_nested(op_enclosing_with_trait(call, FUNCTION_LIKE)) - 1;
    return (op_count_nested(callee) - 1) * 100 / caller_size <= (uint64_t)pass->threshold;
}

static bool has_symbol_table(const PassRun *run, const char *name)
{
    return op_has_trait(run->root, SYMBOL_TABLE) ||
           op_fail(run->root, " was scheduled to run under %s, but does not define a symbol table",
                   name);
}

static bool run_inline(PassRun *run)
{
    InlinePass pass = {pipeline_create(run->context, "any"),
                       pass_integer(run, "inlining-threshold"), false};
    if (!has_symbol_table(run, "the inliner") ||
        !pipeline_add_text(pass.tidying, str(pass_text(run, "default-pipeline"))))
        return false;
    InlineOptions options = {
        .should_inline = is_small_enough,
        .simplify = tidy_function,
        .data = &pass,
        .erase_dead_functions = true,
        .call_site_locations = true,
        .max_iterations = pass_integer(run, "max-iterations"),
    };
    const Op *left = inline_calls(run->rw, run->root, options);
    if (left)
        diag_warning(context_sink(run->context), op_place(left),
                     "this call is not inlined: the module would pass the limit on growth or on "
                     "nesting");
    return !pass.failed;
}

/* ---- arith-expand ---- */

static const PassOption expand_options[] = {
    {"include-bf16", OPTION_FLAG, NULL, "Also do the casts between bf16 and f32 on the bits."},
    {"include-f4e2m1", OPTION_FLAG, NULL, "Also do the casts from and to f4E2M1FN on the bits."},
    {"include-f8e8m0", OPTION_FLAG, NULL, "Also do the casts from and to f8E8M0FNU on the bits."},
    {0},
};

static bool run_arith_expand(PassRun *run)
{
    expand_arith(run->rw, run->root,
                 ((unsigned)pass_flag(run, "include-bf16") << FLOAT_BF16) |
                     ((unsigned)pass_flag(run, "include-f4e2m1") << FLOAT_F4E2M1FN) |
                     ((unsigned)pass_flag(run, "include-f8e8m0") << FLOAT_F8E8M0FNU));
    return true;
}

/* ---- lower-affine ---- */

static const PassOption lower_affine_options[] = {
    {"structure-only", OPTION_FLAG, NULL,
     "Keep index arithmetic as affine ops, and turn each DMA into a loop that copies."},
    {0},
};

static bool run_lower_affine(PassRun *run)
{
    return pass_flag(run, "structure-only") ? lower_affine_structure(run->rw, run->root)
                                            : lower_affine(run->rw, run->root);
}

/* ---- The passes without options ---- */

static bool run_cse(PassRun *run)
{
    eliminate_common_subexpressions(run->rw, run->root);
    return true;
}

static bool run_licm(PassRun *run)
{
    hoist_all_invariants(run->rw, run->root);
    return true;
}

static bool run_symbol_dce(PassRun *run)
{
    if (!has_symbol_table(run, "SymbolDCE"))
        return false;
    erase_dead_symbols(run->rw, run->root);
    return true;
}

static bool run_sccp(PassRun *run)
{
    propagate_constants(run->rw, run->root);
    return true;
}

static bool run_scf_to_cf(PassRun *run)
{
    return convert_scf_to_cf(run->rw, run->root);
}

static const Pass passes[] = {
    {"arith-expand", "Writes rounding divisions, extrema and scaling casts as simpler arith ops.",
     .options = expand_options, .run = run_arith_expand, .title = "ArithExpandOpsPass"},
    {"canonicalize",
     "Folds, applies the dialects' patterns and erases dead code, until nothing changes.",
     .options = canonicalize_options, .run = run_canonicalize, .title = "Canonicalizer"},
    {"convert-scf-to-cf", "Turns every loop and conditional into blocks and branches.",
     .run = run_scf_to_cf, .title = "SCFToControlFlowPass"},
    {"cse", "Replaces each op by an equal one that has already run.", .run = run_cse,
     .title = "CSE"},
    {"inline", "Inlines calls, tidies the functions, and erases the private ones left unused.",
     .options = inline_options, .run = run_inline, .title = "Inliner"},
    {"loop-invariant-code-motion", "Moves pure ops out of the loops that they do not depend on.",
     .run = run_licm, .title = "LoopInvariantCodeMotion"},
    {"lower-affine", "Turns every affine op into scf, memref, vector and arith ops.",
     .options = lower_affine_options, .run = run_lower_affine, .title = "LowerAffinePass"},
    {"sccp", "Replaces each value that is one constant on every path that can run.",
     .run = run_sccp, .title = "SCCP"},
    {"symbol-dce", "Erases the symbols that nothing visible refers to.", .run = run_symbol_dce,
     .title = "SymbolDCE"},
};

void register_generic_passes(Context *context)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        passes_register(context, (const Pass *const[]){&passes[i], NULL});
}
