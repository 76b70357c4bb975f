/* The ops that turn one payload op into another. */
#include "dialect/linalg/classify.h"
#include "dialect/tensor/tensor.h"
#include "ir/permutation.h"
#include "ir/symbols.h"
#include "rewrites/linalg/linalg_rewrites.h"
#include "rewrites/linalg/restructure.h"
#include "transform/extensions/structured/structured.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/syntax.h"

typedef Op *Restructuring(LoopEditor *editor, Op *op);

static Outcome restructure(Interp *interp, const Op *self, Op *target, Restructuring *rewrite)
{
    if (!op_is_structured(target))
        return fail_on_wrong_op(interp, self, target);
    return conclude_with(interp, self, target, rewrite(interp_editor(interp), target),
                         failed_to_apply(interp, self));
}

static Op *generalize(LoopEditor *editor, Op *op)
{
    return op_is(op, LINALG_GENERIC) ? op : generalize_linalg(editor->rw, op);
}

static Outcome apply_generalize(Interp *interp, const Op *self, Op *target)
{
    return restructure(interp, self, target, generalize);
}

static Op *specialize(LoopEditor *editor, Op *op)
{
    return op_is(op, LINALG_GENERIC) ? specialize_generic(editor, op) : op;
}

static Outcome apply_specialize(Interp *interp, const Op *self, Op *target)
{
    return restructure(interp, self, target, specialize);
}

static bool verify_interchange(const Op *op)
{
    IntList order = op_ints_attr(op, "iterator_interchange");
    if (is_permutation(order))
        return true;
    Diag *error = op_error(op, "expects iterator_interchange to be a permutation, found ");
    for (size_t i = 0; i < order.count; i++)
        text_format(&error->message, "%s%lld", i == 0 ? "" : ", ", (long long)order.items[i]);
    return false;
}

static Outcome apply_interchange(Interp *interp, const Op *self, Op *target)
{
    IntList order = op_ints_attr(self, "iterator_interchange");
    if (!op_is(target, LINALG_GENERIC))
        return fail_on_wrong_op(interp, self, target);
    if (order.count != 0 && order.count != structured_loop_count(target))
        return fail_silenceably(interp, self,
                                "\"iterator_interchange\" has length (%zu) different from the "
                                "number of loops in the target operation (%zu)",
                                order.count, structured_loop_count(target));
    return conclude_with(interp, self, target,
                         interchange_loops(interp_editor(interp), target, order),
                         "failed to interchange");
}

/* As in MLIR, a failure is reported at the payload op. */
static Outcome apply_flatten(Interp *interp, const Op *self, Op *target)
{
    if (!op_is_structured(target))
        return fail_on_wrong_op(interp, self, target);
    if (!structured_is_elementwise(target))
        return fail_silenceably(interp, target, "only elementwise flattening is supported");
    Op *flat = flatten_elementwise(interp_editor(interp), target);
    if (flat)
        interp_add_op(interp, self, 0, flat);
    return conclude_at(interp, self, target, flat != NULL, target,
                       "attempted to flatten, but failed");
}

static Outcome apply_decompose(Interp *interp, const Op *self, Op *target)
{
    return restructure(interp, self, target, drop_window_dimension);
}

static Outcome apply_transpose_filter(Interp *interp, const Op *self, Op *target)
{
    return restructure(interp, self, target, transpose_filter);
}

static Outcome apply_transpose_factor(Interp *interp, const Op *self, Op *target)
{
    if (!op_is_structured(target))
        return fail_on_wrong_op(interp, self, target);
    if (!op_is(target, LINALG_MATMUL) && !op_is(target, LINALG_BATCH_MATMUL))
        return fail_silenceably(interp, target, "not supported");
    size_t input = (size_t)op_int_attr(self, "inputToTranspose");
    return conclude_with(interp, self, target,
                         transpose_factor(interp_editor(interp), target, input), "not supported");
}

static Outcome apply_img2col(Interp *interp, const Op *self, Op *target)
{
    if (!op_is_structured(target))
        return fail_on_wrong_op(interp, self, target);
    Op *copy = NULL, *result = convolution_to_product(interp_editor(interp), target, &copy);
    if (result) {
        interp_add_op(interp, self, 0, copy);
        interp_add_op(interp, self, 1, result);
    }
    return conclude_rewrite(interp, self, target, result != NULL, failed_to_apply(interp, self));
}

static Outcome apply_give_destination(Interp *interp, const Op *self, Op *target)
{
    return conclude_with(interp, self, target, give_destination(interp_editor(interp), target),
                         failed_to_apply(interp, self));
}

static Outcome apply_insertion_to_copy(Interp *interp, const Op *self, Op *target)
{
    if (!op_inserts_slice(target))
        return fail_at_target(interp, self, target,
                              "only InsertSliceOp and ParallelInsertSliceOp ops are supported");
    return conclude_with(interp, self, target,
                         copy_before_insertion(interp_rewriter(interp), target),
                         failed_to_apply(interp, self));
}

/* NULL if it does just what a memref.copy does. */
static const char *difference_from_memref_copy(const Op *op)
{
    if (!op_is(op, LINALG_COPY))
        return "only linalg.copy target ops are supported";
    const Type *source = op_operand(op, 0)->type, *target = op_operand(op, 1)->type;
    if (structured_is_on_tensors(op))
        return "cannot transform a linalg.copy on tensors into a memref.copy";
    if (source->kind != TYPE_MEMREF || source->shape.count != target->shape.count)
        return "cannot transform a linalg.copy which input has no shape";
    if (source->element != target->element)
        return "cannot transform a linalg.copy with different source and destination element "
               "types ";
    return NULL;
}

static Outcome apply_copy_to_memref(Interp *interp, const Op *self, Op *target)
{
    const char *difference = difference_from_memref_copy(target);
    if (difference)
        return fail_at_target(interp, self, target, difference);
    return conclude_with(interp, self, target, linalg_copy_to_memref(interp_editor(interp), target),
                         failed_to_apply(interp, self));
}

/* ---- transform.structured.replace ---- */

static bool is_isolated(const Op *op)
{
    return op->region_count == 0 || op_has_trait(op, ISOLATED);
}

static bool verify_replace(const Op *op)
{
    const Op *replacement = op_body(op, 0)->first;
    if (!replacement || replacement->next)
        return op_fail(op, "expected one operation in block");
    if (replacement->operand_count != 0)
        return op_fail(replacement, "expected replacement without operands");
    return is_isolated(replacement) ||
           op_fail(replacement, "expect op that is isolated from above");
}

static Outcome apply_replace(Interp *interp, const Op *self, Op *target)
{
    const Op *model = op_body(self, 0)->first;
    if (op_contains(self, target))
        return OUTCOME_SUCCESS;
    if (target->operand_count != 0)
        return fail_definitely(interp, self, "expected target without operands");
    if (!is_isolated(target))
        return fail_definitely(interp, self, "expected target that is isolated from above");
    if (require_separate_payload(interp, self, target) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;
    if (!target->block || op_has_trait(target, TERMINATOR) != op_has_trait(model, TERMINATOR) ||
        !type_lists_equal(values_types(op_results(target)), values_types(op_results(model))))
        return fail_at_target(interp, self, target, "the replacement cannot stand in its place");
    Rewriter *rw = interp_rewriter(interp);
    Op *replacement = rewriter_clone(rw, model, NULL);
    rewriter_replace_op(rw, target, op_results(replacement));
    interp_add_op(interp, self, 0, replacement);
    return OUTCOME_SUCCESS;
}

/* ---- Definitions ---- */

#define ONE_FOR_ONE(function)                                                      \
    .operands = "target: consumed op_handle", .results = "transformed: op_handle", \
    IMPLEMENTS(TRANSFORM(.apply_each = (function)))

#define OPS_FILE "transform/extensions/structured/restructure_ops.def"
#include "ir/define_ops.h"

static bool has_no_negative(const Attr *list)
{
    for (size_t i = 0; i < list->ints.count; i++)
        if (list->ints.items[i] < 0)
            return false;
    return true;
}

static const EnumDef factors = {.cases = (const EnumCase[]){{"lhs", 0}, {"rhs", 1}, {0}}};

static const AttrConstraint constraints[] = {
    {"loop_order", "i64 dense array attribute whose value is non-negative", SYNTAX_INT_ARRAY,
     .type = type_i64, .holds = has_no_negative},
    {"factor", "Input to transpose when converting matmul ops to transposed variants",
     .type = type_i32, .enumeration = &factors},
    {0},
};

const Dialect restructure_extension = {TRANSFORM_EXTENSION, .ops = ops,
                                       .attr_constraints = constraints};
