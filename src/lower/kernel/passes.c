/* The passes that lead up to the kernel point, and those that follow the schedules. */
#include "dialect/func/func.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/builtin.h"
#include "ir/function.h"
#include "lower/kernel/kernel.h"
#include "lower/ownership/cancel.h"
#include "passes/canonicalize.h"
#include "passes/cse.h"
#include "passes/pass.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/library.h"

enum {
    MAX_ROUNDS = 4,
};

/* The functions with a body; with `anchors_only`, just those that schedules may target. */
static OpVec chosen_functions(const Op *module, bool anchors_only)
{
    OpVec functions = {0};
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (op_is(op, FUNC_FUNC) && !function_is_declaration(op) &&
            (!anchors_only || op_has_attr(op, TRANSFORM_ANCHOR_ATTR)))
            vec_push(&functions, op);
    }
    return functions;
}

/* ---- Before the kernel point ---- */

static bool run_inline(PassRun *run)
{
    bool erase_unused = pass_flag(run, "erase-unused");
    bool anchors_only = pass_flag(run, "anchors-only");
    inline_small_callees(run->rw, run->root, anchors_only, erase_unused);
    inline_large_callees(run->rw, run->root, !anchors_only, erase_unused);
    return true;
}

static bool run_tail_loops(PassRun *run)
{
    OpVec functions = chosen_functions(run->root, false);
    for (size_t i = 0; i < functions.count; i++)
        turn_tail_calls_into_loops(run->rw, functions.items[i]);
    vec_free(&functions);
    return true;
}

/* ---- The kernel point ---- */

/* A schedule relies on one loop for each dimension, so a loop stays even if it
 * runs once or never. */
static PatternSet tidying_patterns(const PassRun *run)
{
    PatternSet patterns = {0};
    populate_all_canonicalization(&patterns, run->context);
    pattern_set_remove(&patterns, simplify_trivial_loop);
    return patterns;
}

static void tidy(Rewriter *rw, Op *function, const PatternSet *patterns)
{
    apply_patterns_greedily(rw, function, patterns, (GreedyOptions){.top_down = true}, NULL);
}

/* Each rewrite may enable the others: a counted loop proves a guard, removing the guard
 * lets a uniqueness test be hoisted, and the array's extent then becomes the invariant
 * bound of another loop. */
static void shape_function(Rewriter *rw, Op *function, const PatternSet *patterns)
{
    static bool (*const rewrites[])(Rewriter *rw, Op *function) = {
        read_literals_in_place, cancel_retains_in_kernels, hoist_extents,
        release_arrays_early,   recognize_counted_loops,   make_loops_signed,
        remove_proved_guards,   hoist_uniqueness_tests,    hoist_out_of_nests,
        split_records_in_loops, reuse_tested_loads,        recognize_running_extrema,
        dissolve_small_arrays,
    };
    tidy(rw, function, patterns);
    bool changed = true;
    for (int round = 0; changed && round < MAX_ROUNDS; round++) {
        changed = false;
        for (size_t i = 0; i < COUNT_OF(rewrites); i++) {
            if (rewrites[i](rw, function)) {
                tidy(rw, function, patterns);
                changed = true;
            }
        }
        if (changed)
            eliminate_common_subexpressions(rw, function);
    }
}

static bool run_kernel_point(PassRun *run)
{
    bool anchors_only = pass_flag(run, "anchors-only");
    /* Even unoptimized code must not copy a whole table for each lookup. */
    if (anchors_only)
        read_literals_in_place(run->rw, run->root);
    OpVec functions = chosen_functions(run->root, anchors_only);
    PatternSet patterns = tidying_patterns(run);
    for (size_t i = 0; i < functions.count; i++)
        shape_function(run->rw, functions.items[i], &patterns);
    pattern_set_free(&patterns);
    vec_free(&functions);
    return true;
}

/* ---- After the schedules ---- */

static bool run_erase_schedules(PassRun *run)
{
    erase_schedules(run->root);
    FOR_EACH_OP_SAFE (op, op_body(run->root, 0)) {
        if (op_is(op, BUILTIN_MODULE) && !op_body(op, 0)->first)
            rewriter_erase_op(run->rw, op);
    }
    rewriter_set_attr(run->rw, run->root, INLINE_TRANSFORM_ATTR, NULL);
    rewriter_set_attr(run->rw, run->root, WITH_NAMED_SEQUENCE, NULL);
    return true;
}

static bool run_merge_gathers(PassRun *run)
{
    normalize_slots(run->rw, run->root);
    merge_gathers(run->rw, run->root);
    merge_record_accesses(run->rw, run->root);
    return true;
}

static bool run_separate_interiors(PassRun *run)
{
    separate_interiors(run->rw, run->root);
    return true;
}

static bool run_call_dot_products(PassRun *run)
{
    return call_dot_products(run->rw, run->root);
}

static bool run_add_assumptions(PassRun *run)
{
    add_assumptions(run->rw, run->root);
    return true;
}

#define ANCHORS_ONLY                    \
    {"anchors-only", OPTION_FLAG, NULL, \
     "Only for the sake of functions marked as transform anchors."}

static const PassOption kernel_point_options[] = {ANCHORS_ONLY, {0}};

static const PassOption inlining_options[] = {
    ANCHORS_ONLY,
    {"erase-unused", OPTION_FLAG, NULL,
     "Erase the private functions that nothing refers to any more."},
    {0},
};

#define MODULE_PASS(name, summary, options, function) \
    &(const Pass){name, summary, "builtin.module", options, .run = (function)}

static const Pass *const passes[] = {
    MODULE_PASS("rrc-inline", "Inlines small callees, marked ones, and those of anchors.",
                inlining_options, run_inline),
    MODULE_PASS("rrc-tail-loops", "Turns self tail calls into loops.", NULL, run_tail_loops),

    MODULE_PASS("rrc-kernel-point", "Leaves counted loops, clear of guards, views and counts.",
                kernel_point_options, run_kernel_point),
    MODULE_PASS("rrc-erase-schedules", "Erases the schedules and their marks on the module.", NULL,
                run_erase_schedules),
    MODULE_PASS("rrc-merge-gathers", "Moves neighbouring gathers and records as whole vectors.",
                NULL, run_merge_gathers),
    MODULE_PASS("rrc-separate-interiors",
                "Spares a vector loop its border tests away from the border.", NULL,
                run_separate_interiors),
    MODULE_PASS("rrc-call-dot-products",
                "Turns dot products into calls that stand for instructions.", NULL,
                run_call_dot_products),
    MODULE_PASS("rrc-add-assumptions", "Says which arrays are aligned, and which lie apart.", NULL,
                run_add_assumptions),
    NULL,
};

void register_kernel_passes(Context *context)
{
    passes_register(context, passes);
}
