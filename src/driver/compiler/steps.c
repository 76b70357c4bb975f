/* The pipeline. Every step is a list of registered passes, so rrc-opt can run any of them alone. */
#include "dialect/reussir/reussir.h"
#include "driver/compiler/compilation.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "passes/pass.h"
#include "transform/interpreter.h"
#include "transform/library.h"

#include <stdio.h>

typedef struct Step {
    const char *name;                                /* For the message if it fails. */
    Stage first_for;                                 /* The earliest output stage that needs it. */
    bool (*applies)(const Compilation *compilation); /* NULL for always. */
    const char *passes;
    bool needs_verifying; /* Its result depends on more than our own code. */
} Step;

static bool has_own_schedule(const Compilation *compilation)
{
    return find_named_sequence(compilation->module, DEFAULT_ENTRY_POINT) != NULL;
}

static bool has_entry_script(const Compilation *compilation)
{
    return compilation->has_entry_script;
}

static bool has_inline_schedules(const Compilation *compilation)
{
    return find_named_sequence(compilation->module, INLINE_TRANSFORM_ENTRY) != NULL;
}

static bool has_kernel_script(const Compilation *compilation)
{
    return compilation->has_kernel_script;
}

static bool optimizes(const Compilation *compilation)
{
    return compilation->options->codegen.level != OPT_NONE;
}

static bool does_not_optimize(const Compilation *compilation)
{
    return !optimizes(compilation);
}

static const Step steps[] = {
    /* In: the module as the front end, or an MLIR file, gave it. */
    {"the module's own schedule", STAGE_MLIR_KERNEL, has_own_schedule, "transform-interpreter",
     true},
    {"the entry script", STAGE_MLIR_KERNEL, has_entry_script,
     "transform-interpreter{entry-point=__reussir_anchor_entry}", true},

    /* Leaves plain control flow and outlined closures, and no self tail call. */
    {"lowering structure", STAGE_MLIR_KERNEL, NULL,
     "reussir-lower-structure,reussir-outline-closures,reussir-fuse-creates,reussir-trmc,rrc-tail-"
     "loops",
     false},

    /* Leaves the kernel point: counted loops, with nothing in them that can stand outside. */
    {"reaching the kernel point", STAGE_MLIR_KERNEL, optimizes,
     "rrc-inline,reussir-inline-closures,rrc-inline,rrc-tail-loops,reussir-cancel-counts,rrc-"
     "kernel-point",
     false},
    {"reaching the kernel point", STAGE_MLIR_KERNEL, does_not_optimize,
     "rrc-inline{anchors-only},reussir-inline-closures,rrc-inline{anchors-only},rrc-tail-loops,"
     "reussir-cancel-counts,rrc-kernel-point{anchors-only}",
     false},

    {"an inline schedule", STAGE_MLIR_SCHEDULED, has_inline_schedules,
     "transform-interpreter{entry-point=" INLINE_TRANSFORM_ENTRY "}", true},
    {"the kernel script", STAGE_MLIR_SCHEDULED, has_kernel_script,
     "transform-interpreter{entry-point=__reussir_anchor_kernel}", true},
    {"erasing the schedules", STAGE_MLIR_SCHEDULED, NULL, "rrc-erase-schedules", false},

    /* Leaves counts as plain loads, tests and stores, and each freed box reused or given back. */
    {"placing memory", STAGE_MLIR_LLVM, NULL,
     "symbol-dce,reussir-lower-closures,reussir-cancel-counts,reussir-fuse-destructuring,"
     "reussir-reuse-tokens,reussir-expand-counts",
     false},

    /* Leaves nothing but llvm functions and globals. */
    {"the descent", STAGE_MLIR_LLVM, NULL, "rrc-descend", true},
};

/* ---- Scripts ---- */

/* FILE or FILE@ANCHOR. */
static bool load_script(Compilation *compilation, Op *library, const char *written)
{
    const char *at = strrchr(written, '@'), *anchor = at ? at + 1 : "kernel";
    bool is_entry = strcmp(anchor, "entry") == 0;
    if (!is_entry && strcmp(anchor, "kernel") != 0)
        return complain(
            "unknown anchor `%s` in `--transform-script %s`: expected `entry` or `kernel` "
            "(append `@kernel` explicitly if the file name itself contains `@`)",
            anchor, written);
    *(is_entry ? &compilation->has_entry_script : &compilation->has_kernel_script) = true;
    Str path = {written, at ? (size_t)(at - written) : strlen(written)};
    bool was_loaded = library_load(library, context_intern(compilation->context, path));
    show_diagnostics(context_sink(compilation->context));
    return was_loaded || complain("lowering pipeline failed: cannot load `%.*s`", STR_ARG(path));
}

static bool load_scripts(Compilation *compilation)
{
    Words scripts = compilation->options->scripts;
    Op *library = scripts.count != 0 ? library_create(compilation->context) : NULL;
    schedule_settings(compilation->context)->library = library;
    for (size_t i = 0; i < scripts.count; i++) {
        if (!load_script(compilation, library, scripts.items[i]))
            return false;
    }
    return true;
}

/* ---- Running the steps ---- */

static void print_after_pass(void *data, const PassRun *run, bool succeeded)
{
    (void)data;
    Text text = {0};
    print_op(run->root, succeeded ? 0 : PRINT_GENERIC, &text);
    fprintf(stderr, "// -----// IR Dump After %s //----- //\n%s\n", run->pass->name,
            text_string(&text));
    text_free(&text);
}

static bool run_step(const Compilation *compilation, const Step *step)
{
    const CompilerOptions *options = compilation->options;
    Pipeline *pipeline = pipeline_create(compilation->context, "builtin.module");
    PipelineHooks hooks = {.verify_each = options->verify_each || options->print_after_all,
                           .after_pass = options->print_after_all ? print_after_pass : NULL};
    bool succeeded = pipeline_add_text(pipeline, str(step->passes)) &&
                     pipeline_run(pipeline, compilation->module, hooks) &&
                     (!step->needs_verifying || verify(compilation->module));
    show_diagnostics(context_sink(compilation->context));
    return succeeded || complain("lowering pipeline failed: in %s", step->name);
}

bool compilation_lower(Compilation *compilation)
{
    Stage target = compilation->options->to;
    if (!compilation->module || target <= STAGE_MLIR)
        return true;
    if (!load_scripts(compilation))
        return false;
    for (const Step *step = steps; step < steps + COUNT_OF(steps) && step->first_for <= target;
         step++) {
        if ((!step->applies || step->applies(compilation)) && !run_step(compilation, step))
            return false;
    }
    return true;
}
