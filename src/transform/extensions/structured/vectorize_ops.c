/* The ops that vectorize linalg and tensor ops, and that keep the vectors out of memory. */
#include "dialect/func/func.h"
#include "dialect/vector/vector.h"
#include "ir/printer.h"
#include "passes/buffer_views.h"
#include "rewrites/linalg/linalg_rewrites.h"
#include "rewrites/linalg/vectorize/vectorize.h"
#include "rewrites/tensor/tensor_rewrites.h"
#include "rewrites/vector/hoisting.h"
#include "rewrites/vector/patterns/patterns.h"
#include "transform/extensions/structured/sizes.h"
#include "transform/extensions/structured/structured.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/syntax.h"

/* ---- One op at a time ---- */

static MixedList vector_sizes(const Op *self)
{
    return op_mixed_list(self, "static_vector_sizes", "vector_sizes");
}

static bool parse_vectorize(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0};
    TypeList types;
    if (!parse_one_operand(parser, &operands))
        return false;
    bool has_sizes = accept_token(parser, "vector_sizes");
    Location sizes_start = parser_location(parser);
    if ((has_sizes && !parse_scalable_sizes(parser, draft, &operands, "static_vector_sizes",
                                            "scalable_sizes")) ||
        !parse_attr_dict(parser, draft) || !parse_token(parser, ":") ||
        !parse_types(parser, &types))
        return false;
    if (operands.count != types.count)
        return parser_fail(parser, sizes_start,
                           "number of operands and types do not match: got %zu operands and %zu "
                           "types",
                           operands.count - 1, types.count - 1);
    return resolve_operands(draft, operands, types);
}

static void print_vectorize(Printer *printer, const Op *op)
{
    print_source(printer, op);
    if (vector_sizes(op).count != 0) {
        print_text(printer, " vector_sizes ");
        print_scalable_sizes(printer, vector_sizes(op), op_ints_attr(op, "scalable_sizes"));
    }
    print_attr_dict(printer, op, "static_vector_sizes scalable_sizes");
    print_text(printer, " : ");
    print_value_types(printer, op_operands(op));
}

static bool verify_vectorize(const Op *op)
{
    size_t count = op_ints_attr(op, "static_vector_sizes").count;
    size_t flags = op_ints_attr(op, "scalable_sizes").count;
    if (count != flags)
        return op_fail(op, "expected same number of vector sizes (%zu) and scalable sizes (%zu)",
                       count, flags);
    return verify_mixed_list(op, "vector size", count, "static_vector_sizes", "vector_sizes");
}

static Outcome resolve_vector_sizes(Interp *interp, const Op *self, Dims *shape)
{
    MixedList sizes;
    Outcome outcome = resolve_sizes(interp, self, vector_sizes(self), &sizes);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    if (sizes.count > MAX_VECTOR_RANK)
        return fail_silenceably(interp, self, "a vector has at most %d dimensions",
                                MAX_VECTOR_RANK);
    IntList scalable = op_ints_attr(self, "scalable_sizes");
    for (size_t i = 0; i < sizes.count; i++) {
        int64_t size;
        if (!mixed_constant(sizes.items[i], &size))
            return fail_silenceably(interp, self,
                                    "requires constant param or handle to be the result of a "
                                    "constant like op");
        shape->scalable |= (uint64_t)(scalable.items[i] != 0) << i;
        dims_push(shape, size);
    }
    return OUTCOME_SUCCESS;
}

static Outcome apply_vectorize(Interp *interp, const Op *self)
{
    EntityList targets = interp_operand(interp, self, 0);
    VectorizeOptions options = {.fills_vectors =
                                    op_has_attr(self, "assume_dynamic_dims_match_vec_sizes"),
                                .looks_up_any_rank = op_has_attr(self, "vectorize_nd_extract"),
                                .keeps_contraction = op_has_attr(self, "create_named_contraction")};
    Outcome outcome =
        targets.count != 0 ? resolve_vector_sizes(interp, self, &options.sizes) : OUTCOME_SUCCESS;
    for (size_t i = 0; i < targets.count && outcome == OUTCOME_SUCCESS; i++) {
        Op *target = targets.items[i].op;
        if (op_is_erased(target))
            continue;
        if (!op_has_vector_form(target))
            return fail_silenceably(interp, target, "Unsupported Op, cannot vectorize");
        /* MLIR reports a failure at the payload. */
        bool applied = vectorize_op(interp_editor(interp), target, &options);
        outcome = conclude_at(interp, self, target, applied, target,
                              "Attempted to vectorize, but failed");
    }
    return outcome;
}

/* ---- All ops at once ---- */

typedef struct VectorizeRule {
    LoopEditor *editor;
    VectorizeOptions options;
} VectorizeRule;

/* An op that cannot be vectorized is no failure here, so the reasons are dropped. */
static bool try_to_vectorize(Rewriter *rw, Op *op, const void *data)
{
    const VectorizeRule *rule = data;
    if (!op_has_vector_form(op))
        return false;
    LoopEditor *editor = rule->editor;
    Rewriter *own = editor->rw;
    size_t rounded = editor->rounded.count;
    editor->rw = rw;
    bool applied = vectorize_op(editor, op, &rule->options);
    editor->rw = own;
    if (!applied) {
        loop_editor_reset(editor);
        editor->rounded.count = rounded;
    }
    return applied;
}

static void add_transfer_canonicalization(PatternSet *patterns)
{
    for (const Pattern *const *table = vector_dialect.op_patterns; *table; table++)
        for (const Pattern *pattern = *table; pattern->name; pattern++)
            if (pattern->root == VECTOR_TRANSFER_READ || pattern->root == VECTOR_TRANSFER_WRITE)
                pattern_set_add_one(patterns, *pattern);
}

static void add_cleanups(const Op *self, PatternSet *patterns)
{
    if (!op_has_attr(self, "disable_transfer_permutation_map_lowering_patterns"))
        pattern_set_add(patterns, transfer_permutation_patterns);
    if (!op_has_attr(self, "disable_multi_reduction_to_contract_patterns"))
        pattern_set_add(patterns, reduction_to_contract_patterns);
    pattern_set_add(patterns, vector_sink_patterns);
    pattern_set_add(patterns, constant_step_patterns);
    add_transfer_canonicalization(patterns);
    pattern_set_add(patterns, slice_into_transfer_patterns);
    pattern_set_add(patterns, copy_into_transfer_patterns);
    if (op_has_attr(self, "fold_type_extensions_into_contract"))
        pattern_set_add(patterns, contract_extension_patterns);
    if (op_has_attr(self, "vectorize_padding")) {
        pattern_set_add(patterns, pad_into_transfer_patterns);
        pattern_set_add(patterns, pad_decomposition_patterns);
    }
}

static Outcome apply_vectorize_children(Interp *interp, const Op *self, Op *target)
{
    if (!op_has_trait(target, ISOLATED)) {
        fail_definitely(interp, self, "'%s' op requires isolated-from-above targets",
                        op_name(self));
        failure_note(interp, op_place(target), "non-isolated target");
        return OUTCOME_DEFINITE;
    }
    if (require_separate_payload(interp, self, target) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;
    VectorizeRule rule = {interp_editor(interp),
                          {.looks_up_any_rank = op_has_attr(self, "vectorize_nd_extract"),
                           .flattens_channels = op_has_attr(self, "flatten_1d_depthwise_conv")}};
    PatternSet patterns = {0};
    add_cleanups(self, &patterns);
    pattern_set_add_bound(&patterns, NULL, "vectorize", try_to_vectorize, &rule);
    bool has_converged =
        apply_and_free_patterns(interp_rewriter(interp), target, &patterns, (GreedyOptions){0});
    return conclude_with(interp, self, target, has_converged ? target : NULL, "failed to apply");
}

/* ---- Hoisting ---- */

static Outcome apply_hoist_transfers(Interp *interp, const Op *self, Op *target)
{
    if (!op_is(target, FUNC_FUNC))
        return fail_on_wrong_op(interp, self, target);
    hoist_transfers(interp_editor(interp), target, op_has_attr(self, "verify_non_zero_trip"));
    return conclude_with(interp, self, target, target, NULL);
}

static Outcome apply_hoist_broadcasts(Interp *interp, const Op *self, Op *target)
{
    hoist_broadcasts(interp_editor(interp), target);
    return conclude_with(interp, self, target, target, NULL);
}

static Outcome apply_hoist_subsets(Interp *interp, const Op *self, Op *target)
{
    if (!op_has_trait(target, LOOP_LIKE))
        return fail_on_wrong_op(interp, self, target);
    hoist_subsets(interp_editor(interp), target);
    return conclude_rewrite(interp, self, target, true, NULL);
}

#define OPS_FILE "transform/extensions/structured/vectorize_ops.def"
#include "ir/define_ops.h"

const Dialect vectorize_extension = {TRANSFORM_EXTENSION, .ops = ops};
