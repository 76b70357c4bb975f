#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "passes/greedy.h"
#include "passes/pass.h"
#include "rewrites/linalg/linalg_rewrites.h"
#include "rewrites/linalg/restructure.h"
#include "rewrites/linalg/unit_dims.h"
#include "rewrites/tensor/tensor_rewrites.h"

/* Adds the canonicalization patterns that a dialect has for one of its ops. */
static void add_patterns_of(PatternSet *set, const Dialect *dialect, const OpDef *root)
{
    for (const Pattern *const *table = dialect->op_patterns; *table; table++) {
        for (const Pattern *pattern = *table; pattern->name; pattern++)
            if (pattern->root == root)
                pattern_set_add_one(set, *pattern);
    }
}

static bool apply_top_down(PassRun *run, PatternSet *patterns)
{
    apply_and_free_patterns(run->rw, run->root, patterns, (GreedyOptions){.top_down = true});
    return true;
}

/* Inner ops come first. Stops at the first for which `rewrite` reports an error. */
static bool rewrite_each(PassRun *run, bool (*rewrite)(PassRun *run, Op *op))
{
    OpVec ops = {0};
    op_collect(run->root, NULL, &ops);
    bool succeeded = true;
    for (size_t i = 0; succeeded && i + 1 < ops.count; i++)
        succeeded = op_is_erased(ops.items[i]) || rewrite(run, ops.items[i]);
    vec_free(&ops);
    return succeeded;
}

static bool generalize(Rewriter *rw, Op *op)
{
    return generalize_linalg(rw, op) != NULL;
}

static bool run_generalize(PassRun *run)
{
    PatternSet patterns = {0};
    pattern_set_add_one(&patterns, (Pattern){NULL, "generalize", generalize});
    return apply_top_down(run, &patterns);
}

static bool convert_to_loops(PassRun *run, Op *op)
{
    linalg_to_loops(run->rw, op, *(const LoopStyle *)run->pass->data);
    return true;
}

static bool run_to_loops(PassRun *run)
{
    PatternSet patterns = {0};
    add_patterns_of(&patterns, &memref_dialect, MEMREF_DIM);
    add_patterns_of(&patterns, &tensor_dialect, TENSOR_DIM);
    add_patterns_of(&patterns, &affine_dialect, AFFINE_APPLY);
    rewrite_each(run, convert_to_loops);
    return apply_top_down(run, &patterns);
}

static bool convert_elementwise(PassRun *run, Op *op)
{
    elementwise_to_linalg(run->rw, op);
    return true;
}

static bool run_elementwise(PassRun *run)
{
    return rewrite_each(run, convert_elementwise);
}

static bool run_fuse(PassRun *run)
{
    PatternSet patterns = {0};
    pattern_set_add(&patterns, elementwise_fusion_patterns);
    pattern_set_add(&patterns, unused_operand_patterns);
    pattern_set_add(&patterns, expansion_patterns);
    add_patterns_of(&patterns, &affine_dialect, AFFINE_APPLY);
    add_patterns_of(&patterns, &linalg_dialect, LINALG_GENERIC);
    add_patterns_of(&patterns, &tensor_dialect, TENSOR_EXPAND_SHAPE);
    add_patterns_of(&patterns, &tensor_dialect, TENSOR_COLLAPSE_SHAPE);
    pattern_set_add(&patterns, linalg_dialect.dialect_patterns);
    pattern_set_add(&patterns, constant_transpose_patterns);
    return apply_top_down(run, &patterns);
}

static bool run_fold_unit_dims(PassRun *run)
{
    bool uses_slices = pass_flag(run, "use-rank-reducing-slices");
    PatternSet patterns = {0}, cleanup = {0};
    pattern_set_add(&patterns,
                    uses_slices ? unit_dims_by_slice_patterns : unit_dims_by_reshape_patterns);
    pattern_set_add(&cleanup, init_to_input_patterns);
    if (!uses_slices) {
        pattern_set_add(&cleanup, unit_slice_patterns);
        add_patterns_of(&cleanup, &tensor_dialect, TENSOR_COLLAPSE_SHAPE);
        add_patterns_of(&cleanup, &tensor_dialect, TENSOR_EXPAND_SHAPE);
    }
    add_patterns_of(&cleanup, &tensor_dialect, TENSOR_EMPTY);
    pattern_set_add(&cleanup, linalg_fill_patterns);
    pattern_set_add(&cleanup, empty_tensor_patterns);
    pattern_set_add(&cleanup, result_size_patterns);
    apply_top_down(run, &patterns);
    return apply_top_down(run, &cleanup);
}

static bool run_decompose_pads(PassRun *run)
{
    PatternSet patterns = {0};
    pattern_set_add(&patterns, pad_decomposition_patterns);
    return apply_top_down(run, &patterns);
}

static bool specialize(Rewriter *rw, Op *generic)
{
    Analysis analysis = {.payload = generic};
    LoopEditor editor = loop_editor(rw, &analysis, CHECKS_STRICT);
    bool changed = specialize_generic(&editor, generic) != NULL;
    loop_editor_free(&editor);
    analysis_free(&analysis);
    return changed;
}

static bool run_specialize(PassRun *run)
{
    PatternSet patterns = {0};
    pattern_set_add_one(&patterns, (Pattern){LINALG_GENERIC, "specialize", specialize});
    return apply_top_down(run, &patterns);
}

static bool is_winograd(const Op *op)
{
    return op_is(op, LINALG_WINOGRAD_FILTER_TRANSFORM) ||
           op_is(op, LINALG_WINOGRAD_INPUT_TRANSFORM) ||
           op_is(op, LINALG_WINOGRAD_OUTPUT_TRANSFORM);
}

/* A choice between whole tensors needs no loop, and their sizes may differ. */
static bool selects_whole(const Op *op)
{
    return op_is(op, ARITH_SELECT) && !type_is_shaped(op_operand(op, 0)->type);
}

static bool decompose(PassRun *run, Op *op)
{
    if (op_is(op, LINALG_SOFTMAX))
        return decompose_softmax(run->rw, op) ||
               op_fail(op, "can be compiled only for floats, in two tensors or in two memrefs");
    if (is_winograd(op))
        return decompose_winograd(run->rw, op) || op_fail(op, "can be compiled only for floats");
    if (op_is(op, LINALG_PACK) || op_is(op, LINALG_UNPACK))
        return (op_is(op, LINALG_PACK) ? lower_pack : lower_unpack)(run->rw, op,
                                                                    &(PackLowering){0}) ||
               op_fail(
                   op,
                   "can be compiled only if its source and its destination have one element type");
    if (!selects_whole(op))
        elementwise_to_linalg(run->rw, op);
    return true;
}

static bool run_decompose(PassRun *run)
{
    return rewrite_each(run, decompose);
}

static const LoopStyle sequential = SEQUENTIAL_LOOPS, parallel = PARALLEL_LOOPS;

static const PassOption unit_dim_options[] = {
    {"use-rank-reducing-slices", OPTION_FLAG, NULL, "Change ranks with slices, not reshapes."},
    {0},
};

static const Pass passes[] = {
    {"convert-elementwise-to-linalg",
     "Turns each arith or math op on ranked tensors into a `linalg.generic`.",
     .run = run_elementwise, .title = "ConvertElementwiseToLinalgPass"},
    {"convert-linalg-to-loops", "Turns each structured op on memrefs into a nest of `scf.for`.",
     .run = run_to_loops, .title = "ConvertLinalgToLoopsPass", .data = &sequential},
    {"convert-linalg-to-parallel-loops",
     "Turns each structured op on memrefs into loops, with `scf.parallel` for the parallel ones.",
     .run = run_to_loops, .title = "ConvertLinalgToParallelLoopsPass", .data = &parallel},
    {"convert-tensor-to-linalg", "Turns each `tensor.pad` into a fill and an insertion.",
     .run = run_decompose_pads, .title = "ConvertTensorToLinalgPass"},
    {"linalg-fold-unit-extent-dims",
     "Drops the dimensions of size 1 from generic ops, pads and slices.",
     .options = unit_dim_options, .run = run_fold_unit_dims,
     .title = "LinalgFoldUnitExtentDimsPass"},
    {"linalg-fuse-elementwise-ops",
     "Merges each parallel `linalg.generic` on tensors into its one user, also across reshapes.",
     .run = run_fuse, .title = "LinalgElementwiseOpFusionPass"},
    {"linalg-generalize-named-ops", "Turns every structured op into a `linalg.generic`.",
     .run = run_generalize, .title = "LinalgGeneralizeNamedOpsPass"},
    {"linalg-specialize-generic-ops",
     "Turns each `linalg.generic` into the named op that computes the same, if there is one.",
     .run = run_specialize, .title = "LinalgSpecializeGenericOpsPass"},
    {"rrc-decompose-linalg",
     "Turns packing, softmax, the Winograd transforms and arithmetic on tensors into structured "
     "ops and tensor ops.",
     .run = run_decompose},
};

void register_linalg_passes(Context *context)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        context_register(context, REGISTRY_PASSES, passes[i].name, &passes[i]);
}
