/* The steps from the front end's module to the llvm dialect. Each is a schedule or a list of
 * registered passes, so rrc-opt can run any of them alone. */
#include "dialect/affine/affine.h"
#include "dialect/linalg/linalg.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/exports.h"
#include "dialect/reussir/reussir.h"
#include "ir/effects.h"
#include "ir/verifier.h"
#include "lower/ownership/verifier/verifier.h"
#include "passes/pass.h"
#include "pipeline/compilation.h"
#include "rewrites/bufferize/bufferize.h"
#include "rewrites/bufferize/whole_module.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/library.h"

#define ENTRY_ANCHOR "__reussir_anchor_entry"
#define KERNEL_ANCHOR "__reussir_anchor_kernel"

typedef struct LoweringStep {
    const char *name;          /* For the message if it fails. */
    Stage first_for;           /* The earliest output stage that needs it. */
    const char *const *passes; /* Ends with NULL. */
    /* In place of passes: the named sequence that `transform-interpreter` runs. */
    const char *entry_point;
    /* NULL for a step that always runs. */
    bool (*is_wanted)(const Compilation *compilation);
    /* Gives an option for those of the passes that have it, or "". May be NULL. */
    const char *(*flag)(const Compilation *compilation);
    /* No pass looks beyond a function, so each function gets them all while it is in the cache. */
    bool is_local;
    /* The schedule is written in Reussir source, and so cannot call the scripts' sequences. */
    bool is_inline;
} LoweringStep;

/* ---- Which steps run, and with which options ---- */

static bool has_own_schedule(const Compilation *compilation)
{
    return !compilation->options->ignore_schedules &&
           find_named_sequence(compilation->module, DEFAULT_ENTRY_POINT);
}

static bool has_inline_schedule(const Compilation *compilation)
{
    return !compilation->options->ignore_schedules &&
           find_named_sequence(compilation->module, INLINE_TRANSFORM_ENTRY);
}

static bool has_entry_script(const Compilation *compilation)
{
    return !compilation->options->ignore_schedules && compilation->has_entry_script;
}

static bool has_kernel_script(const Compilation *compilation)
{
    return !compilation->options->ignore_schedules && compilation->has_kernel_script;
}

static bool is_from_mlir(const Compilation *compilation)
{
    return compilation->options->from != STAGE_SOURCE;
}

static bool has_structured_ops(const Compilation *compilation)
{
    if (!is_from_mlir(compilation))
        return false;
    FOR_EACH_NESTED_OP (op, compilation->module) {
        if (op->info->dialect == &linalg_dialect ||
            (op->info->dialect == &affine_dialect && (op->region_count || op_own_effects(op))) ||
            op_is(op, MEMREF_DMA_START) || op_is(op, MEMREF_DMA_WAIT))
            return true;
    }
    return false;
}

static bool is_high_level(const Compilation *compilation)
{
    return is_from_mlir(compilation) &&
           (needs_bufferizing(compilation->module) || has_structured_ops(compilation));
}

static bool schedules_high_level(const Compilation *compilation)
{
    return (has_own_schedule(compilation) || has_entry_script(compilation)) &&
           is_high_level(compilation);
}

static bool allocates_stack_in_loops(const Compilation *compilation)
{
    return is_from_mlir(compilation) && piles_up_stack(compilation->module);
}

static bool has_unused_exports(const Compilation *compilation)
{
    return module_has_exports(compilation->module) && is_whole_program(compilation->options);
}

static bool has_exports(const Compilation *compilation)
{
    return module_has_exports(compilation->module);
}

static bool optimizes(const Compilation *compilation)
{
    return compilation->options->codegen.level != OPT_NONE;
}

static bool optimizes_aggressively(const Compilation *compilation)
{
    return compilation->options->codegen.level == OPT_AGGRESSIVE;
}

/* The affine ops that only compute indices may stay: the analyses and the lowering know them. */
static const char *structure_only(const Compilation *compilation)
{
    (void)compilation;
    return "structure-only";
}

static const char *inlining_flag(const Compilation *compilation)
{
    return optimizes(compilation) ? "" : "anchors-only";
}

/* A function whose calls have all been inlined is still part of the module at the kernel point.
 * But unless that module is shown or scheduled, the work on the function would be wasted. */
static const char *kernel_point_flag(const Compilation *compilation)
{
    const CompileOptions *options = compilation->options;
    bool is_unseen = !options->is_inspected && options->to >= STAGE_MLIR_LLVM &&
                     !has_kernel_script(compilation) && !has_inline_schedule(compilation);
    return optimizes(compilation) && is_unseen ? "erase-unused" : inlining_flag(compilation);
}

static const char *borrowing_flag(const Compilation *compilation)
{
    bool is_untouched =
        compilation->options->from == STAGE_SOURCE && !has_entry_script(compilation);
    return is_untouched ? "from-source" : "";
}

static const char *tail_call_flag(const Compilation *compilation)
{
    return optimizes(compilation) ? "optimized" : "";
}

/* ---- The steps ---- */

#define PASSES(...) .passes = ((const char *const[]){__VA_ARGS__, NULL})
#define SCHEDULE(name, is_there) .entry_point = (name), .is_wanted = (is_there)

/* clang-format off */
static const LoweringStep steps[] = {
    /* A schedule that bufferizes then keeps to the conventions of the step "bufferizing". */
    {"marking tensors", STAGE_MLIR_KERNEL, PASSES("rrc-mark-tensors"),
     .is_wanted = schedules_high_level},

    /* These see the module as the front end, or an MLIR file, gave it. */
    {"the module's own schedule", STAGE_MLIR_KERNEL,
     SCHEDULE(DEFAULT_ENTRY_POINT, has_own_schedule)},
    {"the entry script", STAGE_MLIR_KERNEL, SCHEDULE(ENTRY_ANCHOR, has_entry_script)},

    /* Leaves no tensor, and frees every temporary buffer. */
    {"bufferizing", STAGE_MLIR_KERNEL, PASSES("rrc-decompose-linalg", "rrc-bufferize"),
     .is_wanted = is_high_level},

    /* Leaves scf loops over loads and stores. */
    {"turning linalg and affine into loops", STAGE_MLIR_KERNEL,
     PASSES("convert-linalg-to-loops", "lower-affine"), .flag = structure_only,
     .is_wanted = has_structured_ops},

    /* Leaves plain control flow and outlined closures, and no constructor hidden in a helper. */
    {"lowering structure", STAGE_MLIR_KERNEL,
     PASSES("reussir-lower-structure", "reussir-outline-closures", "reussir-fuse-creates",
            "rrc-inline"), .flag = inlining_flag},

    /* Leaves prefetches in tree traversals, and no retain or release around a call that only reads
     * a box. */
    {"optimizing traversals", STAGE_MLIR_KERNEL,
     PASSES("reussir-prefetch-trees", "reussir-infer-borrows"), .is_wanted = optimizes,
     .flag = borrowing_flag},

    /* Leaves no self tail call, even under a constructor. */
    {"turning recursion into loops", STAGE_MLIR_KERNEL, PASSES("reussir-trmc", "rrc-tail-loops")},

    /* Leaves the kernel point: counted loops, with their invariant code hoisted out. */
    {"reaching the kernel point", STAGE_MLIR_KERNEL,
     PASSES("rrc-inline", "reussir-inline-closures", "rrc-inline", "rrc-tail-loops",
            "reussir-cancel-counts", "rrc-kernel-point"), .flag = kernel_point_flag},

    /* These leave the same results, computed in another order. */
    {"an inline schedule", STAGE_MLIR_SCHEDULED,
     SCHEDULE(INLINE_TRANSFORM_ENTRY, has_inline_schedule), .is_inline = true},
    {"the kernel script", STAGE_MLIR_SCHEDULED, SCHEDULE(KERNEL_ANCHOR, has_kernel_script)},
    {"erasing the schedules", STAGE_MLIR_SCHEDULED, PASSES("rrc-erase-schedules")},

    /* These leave nothing that was there only for the schedules to see, or for other code to call. */
    {"erasing the exports", STAGE_MLIR_LLVM, PASSES("reussir-erase-exports"),
     .is_wanted = has_unused_exports},
    {"erasing unused symbols", STAGE_MLIR_LLVM, PASSES("symbol-dce")},

    /* Leaves loops that need no more stack than one of their iterations does. */
    {"bounding the stack", STAGE_MLIR_LLVM, PASSES("rrc-bound-stack"),
     .is_wanted = allocates_stack_in_loops},

    /* Lets C pass a tensor with any strides. */
    {"accepting strides", STAGE_MLIR_LLVM, PASSES("rrc-accept-strides"), .is_wanted = is_from_mlir},

    /* Lets a box that dies in a caller be reused by its callee. */
    {"merging functions", STAGE_MLIR_LLVM, PASSES("reussir-merge-callees"), .is_wanted = optimizes},

    /* Leaves vector loops that need masks only near the border of an array. */
    {"separating interiors", STAGE_MLIR_LLVM, PASSES("rrc-separate-interiors"),
     .is_wanted = optimizes},

    /* Leaves contiguous vector loads where the schedules left gathers of adjacent elements. */
    {"merging gathers", STAGE_MLIR_LLVM, PASSES("rrc-merge-gathers")},

    /* Leaves functions that build an export's result where its caller wants it. */
    {"preparing the exports", STAGE_MLIR_LLVM, PASSES("reussir-prepare-exports", "symbol-dce"),
     .is_wanted = has_exports},

    /* Tells LLVM what ownership proves: which arrays are aligned, and which do not overlap. */
    {"adding assumptions", STAGE_MLIR_LLVM, PASSES("rrc-add-assumptions"), .is_wanted = optimizes},

    /* Leaves a call of a task for each parallel loop, while the analyses can still see its arrays. */
    {"outlining parallel loops", STAGE_MLIR_LLVM, PASSES("rrc-outline-tasks")},

    /* These leave reference counting as plain loads, tests and stores, and each dead box reused or
     * freed. */
    {"lowering closures", STAGE_MLIR_LLVM, PASSES("reussir-lower-closures")},
    {"reusing boxes", STAGE_MLIR_LLVM,
     PASSES("reussir-cancel-counts", "reussir-fuse-destructuring", "reussir-reuse-tokens"),
     .is_local = true},
    {"expanding reference counting", STAGE_MLIR_LLVM, PASSES("reussir-expand-counts")},

    /* Leaves half as many calls in a tree traversal. */
    {"unrolling recursion", STAGE_MLIR_LLVM, PASSES("reussir-unroll-recursion"),
     .is_wanted = optimizes_aggressively},

    /* Leaves no cycle of tail calls. */
    {"merging tail calls", STAGE_MLIR_LLVM, PASSES("reussir-merge-tail-calls"),
     .flag = tail_call_flag},

    /* Leaves vectors of rank 1, and only the ops on them that have machine code. */
    {"lowering vectors", STAGE_MLIR_LLVM, PASSES("rrc-call-dot-products", "rrc-lower-vectors")},

    /* Leaves nothing but llvm functions and globals. */
    {"lowering to LLVM", STAGE_MLIR_LLVM, PASSES("rrc-lower-to-llvm")},
};
/* clang-format on */

/* ---- Running the steps ---- */

static void print_after_pass(void *client, const PassRun *run, bool succeeded)
{
    Text text = {0};
    text_format(&text, "// -----// IR Dump After %s //----- //\n", run->pass->name);
    print_op(run->root, succeeded ? 0 : PRINT_GENERIC, &text);
    text_append_char(&text, '\n');
    client_log(client, &text);
}

static PipelineHooks hooks_for(const CompileOptions *options)
{
    return (PipelineHooks){.verify_each = options->verify_each || options->print_after_all,
                           .verify_more = options->verify_each ? verify_ownership : NULL,
                           .after_pass = options->print_after_all ? print_after_pass : NULL,
                           .data = (void *)&options->client};
}

static bool run_passes(const Compilation *compilation, const LoweringStep *step)
{
    PipelineHooks hooks = hooks_for(compilation->options);
    hooks.may_recycle = !compilation->options->is_inspected;
    Pipeline *pipeline = pipeline_create(compilation->context, "builtin.module");
    /* What is verified or printed after each pass is the whole module. */
    Pipeline *inner =
        step->is_local && !hooks.verify_each ? pipeline_nest(pipeline, str("any")) : pipeline;
    Str flag = str(step->flag ? step->flag(compilation) : "");
    for (const char *const *name = step->passes; *name; name++) {
        const Pass *pass = pass_find(compilation->context, str(*name));
        if (!pipeline_add_pass(inner, pass, pass_find_option(pass, flag) ? flag : str("")))
            return false;
    }
    return pipeline_run(pipeline, compilation->module, hooks);
}

static bool interpret(const Compilation *compilation, const char *entry_point)
{
    Context *context = compilation->context;
    Pipeline *pipeline = pipeline_create(context, "builtin.module");
    const char *option = arena_format(context_arena(context), "entry-point=%s", entry_point);
    return pipeline_add_pass(pipeline, pass_find(context, str("transform-interpreter")),
                             str(option)) &&
           pipeline_run(pipeline, compilation->module, hooks_for(compilation->options));
}

/* The interpreter merges the library of scripts into whichever module holds the entry point. An
 * inline schedule gets no library. Once it has been merged into the payload, later schedules find
 * their sequences there, and it must not be merged again. */
static bool run_schedule(const Compilation *compilation, const LoweringStep *step)
{
    ScheduleSettings *settings = schedule_settings(compilation->context);
    Op *library = settings->library;
    bool takes_copy =
        !step->is_inline && find_named_sequence(compilation->module, step->entry_point);
    settings->library = step->is_inline ? NULL : library;
    bool succeeded = interpret(compilation, step->entry_point);
    settings->library = takes_copy ? NULL : library;
    return succeeded && verify(compilation->module);
}

static bool run_step(const Compilation *compilation, const LoweringStep *step)
{
    if (step->is_wanted && !step->is_wanted(compilation))
        return true;
    bool succeeded = step->passes ? run_passes(compilation, step) : run_schedule(compilation, step);
    /* The emitters rely on the verifier. */
    if (step == &steps[COUNT_OF(steps) - 1])
        succeeded = succeeded && verify(compilation->module);
    compilation_report(compilation);
    return succeeded ||
           compilation_fail(compilation, "lowering pipeline failed: in %s", step->name);
}

bool compilation_lower(Compilation *compilation, Stage target)
{
    /* Otherwise the first pass would be blamed for a fault of its input. */
    if (compilation->module && compilation->steps_done == 0 && compilation->options->verify_each &&
        !verify_ownership(compilation->module)) {
        compilation_report(compilation);
        return false;
    }
    while (compilation->module && compilation->steps_done < COUNT_OF(steps) &&
           steps[compilation->steps_done].first_for <= target) {
        if (!run_step(compilation, &steps[compilation->steps_done++]))
            return false;
    }
    return true;
}
