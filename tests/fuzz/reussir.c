/* Any text is either refused with an error, or is a program that every pass can lower. */
#include "target.h"

#include "driver/compiler/compilation.h"
#include "frontend/frontend.h"
#include "ir/verifier.h"

static void render_framed(Context *context)
{
    Text text = {0};
    const DiagSink *sink = context_sink(context);
    for (size_t i = 0; i < sink->diags.count; i++)
        diag_render_framed(sink->diags.items[i], true, &text);
    text_free(&text);
}

static void check_lowers(Context *context, Op *module, size_t variant)
{
    fuzz_require(context, verify(module), "the front end's module is valid");
    diag_sink_clear(context_sink(context));
    /* A schedule may fail, and has a target of its own. */
    CompilerOptions options = {.ignore_schedules = true, .verify_each = true};
    options.codegen.level = variant & 1 ? OPT_DEFAULT : OPT_NONE;
    reussir_settings(context)->reuse_across_call = variant & 2;
    Compilation compilation = {&options, context, .module = module};
    fuzz_require(context, compilation_lower(&compilation, STAGE_MLIR_LLVM),
                 "a program without errors is lowered");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text problem = {0};
    Source *source = source_from_text("input.rr", (Str){(const char *)data, size}, &problem);
    text_free(&problem);
    if (!source)
        return 0;
    Context *context = fuzz_context_create();
    context_add_source(context, source);
    Op *module = frontend_compile(context, (FrontendInput){source, NULL}).module;
    render_framed(context);
    if (module)
        check_lowers(context, module, size);
    else
        fuzz_require(context, diag_sink_has_error(context_sink(context)), "a refusal says why");
    fuzz_context_destroy(context);
    return 0;
}
