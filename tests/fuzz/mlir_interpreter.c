/* Parses and verifies a module, and runs its schedule. One that has none gets the generic passes,
 * which must leave it valid. If its ownership was right, it must stay so. */
#include "target.h"

#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "lower/ownership/verifier/verifier.h"
#include "passes/pass.h"
#include "transform/interpreter/transform_op.h"

static bool run(Op *module, const char *passes)
{
    Pipeline *pipeline = pipeline_create(op_context(module), "builtin.module");
    return pipeline_add_text(pipeline, str(passes)) &&
           pipeline_run(pipeline, module, (PipelineHooks){0});
}

static bool has_schedule(const Op *module)
{
    FOR_EACH_NESTED_OP (op, module) {
        if (transform_interface(op))
            return true;
    }
    return false;
}

static void run_schedule(Op *module, bool has_valid_ownership)
{
    Context *context = op_context(module);
    if (!run(module, "transform-interpreter") || !verify(module)) {
        fuzz_require(context, diag_sink_has_error(context_sink(context)), "a failure says why");
        return;
    }
    (void)op_text(module, 0);
    fuzz_require(context, !has_valid_ownership || verify_ownership(module),
                 "a schedule keeps ownership");
}

static void run_generic_passes(Op *module, bool has_valid_ownership)
{
    static const char *const passes[] = {
        "cse",
        "loop-invariant-code-motion",
        "sccp",
        "canonicalize",
        "inline",
        "symbol-dce",
        "lower-affine",
        "convert-scf-to-cf",
        "canonicalize{region-simplify=aggressive}",
    };
    for (size_t i = 0; i < COUNT_OF(passes) && run(module, passes[i]); i++)
        fuzz_require(op_context(module),
                     verify(module) && (!has_valid_ownership || verify_ownership(module)),
                     passes[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Context *context = fuzz_context_create();
    Op *module = parse_module_text(context, "input.mlir", (Str){(const char *)data, size});
    if (module && verify(module)) {
        bool has_valid_ownership = verify_ownership(module);
        diag_sink_clear(context_sink(context));
        (has_schedule(module) ? run_schedule : run_generic_passes)(module, has_valid_ownership);
    }
    fuzz_context_destroy(context);
    return 0;
}
