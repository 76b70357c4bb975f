/* Parses and verifies a module, and runs its schedule. One that has none gets lists of passes,
 * which must leave it valid. If its ownership was right, the generic passes must keep it so. */
#include "target.h"

#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/rewriter.h"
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

/* Each list ends with NULL. */
static const char *const generic_passes[] = {
    "cse",
    "loop-invariant-code-motion",
    "sccp",
    "canonicalize",
    "inline",
    "symbol-dce",
    "lower-affine",
    "convert-scf-to-cf",
    "canonicalize{region-simplify=aggressive}",
    NULL,
};

static const char *const tensor_passes[] = {
    "fold-tensor-subset-ops",
    "resolve-shaped-type-result-dims",
    "scf-for-loop-canonicalization",
    "linalg-generalize-named-ops",
    "linalg-fuse-elementwise-ops",
    "canonicalize",
    NULL,
};

static const char *const lowering_passes[] = {
    "rrc-decompose-linalg",
    "eliminate-empty-tensors",
    "one-shot-bufferize{bufferize-function-boundaries}",
    "buffer-deallocation-pipeline",
    "convert-linalg-to-loops",
    "scf-forall-to-for",
    "convert-vector-to-scf",
    "rrc-lower-vectors",
    "fold-memref-alias-ops",
    "expand-strided-metadata",
    "arith-expand",
    NULL,
};

/* The passes work on a copy, so that each list meets the ops of the input. */
static void run_passes(const Op *original, const char *const *passes, bool has_valid_ownership)
{
    Context *context = op_context(original);
    Op *module = rewriter_clone(&(Rewriter){.context = context}, original, NULL);
    diag_sink_clear(context_sink(context));
    for (; *passes; passes++) {
        if (!run(module, *passes)) {
            fuzz_require(context, diag_sink_has_error(context_sink(context)), "a failure says why");
            return;
        }
        fuzz_require(context, verify(module) && (!has_valid_ownership || verify_ownership(module)),
                     *passes);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Context *context = fuzz_context_create();
    Op *module = parse_module_text(context, "input.mlir", (Str){(const char *)data, size});
    if (module && verify(module)) {
        bool has_valid_ownership = verify_ownership(module);
        diag_sink_clear(context_sink(context));
        if (has_schedule(module)) {
            run_schedule(module, has_valid_ownership);
        } else {
            run_passes(module, generic_passes, has_valid_ownership);
            run_passes(module, tensor_passes, false);
            run_passes(module, lowering_passes, false);
        }
    }
    fuzz_context_destroy(context);
    return 0;
}
