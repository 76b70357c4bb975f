/* The ops that bufferize, and those that prepare for it or clean up after it. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/tensor/tensor.h"
#include "ir/builtin.h"
#include "rewrites/bufferize/bufferize.h"
#include "rewrites/loops/conditions.h"
#include "transform/extensions/structured/structured.h"
#include "transform/interpreter/types.h"

static bool is_set(const Op *op, const char *option)
{
    return attr_is_true(op_attr(op, option));
}

static bool copies_with(const Op *op, const char *name)
{
    return strcmp(op_string_attr(op, "memcpy_op"), name) == 0;
}

static bool verify_one_shot(const Op *op)
{
    static const char *const reports[] = {"print_conflicts", "dump_alias_sets"};
    if (!copies_with(op, "memref.copy") && !copies_with(op, "linalg.copy"))
        return op_fail(op, "unsupported memcpy op");
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        if (is_set(op, reports[i]) && !is_set(op, "test_analysis_only"))
            return op_fail(op, "'%s' requires 'test_analysis_only'", reports[i]);
    return true;
}

static BufferizeOptions options_of(const Op *self)
{
    const Attr *layout = op_attr(self, "function_boundary_type_conversion");
    return (BufferizeOptions){
        .crosses_functions = is_set(self, "bufferize_function_boundaries"),
        .allows_unknown_ops = is_set(self, "allow_unknown_ops"),
        .allows_loop_allocations = is_set(self, "allow_return_allocs_from_loops"),
        .only_annotates = is_set(self, "test_analysis_only"),
        .copies_with_linalg = copies_with(self, "linalg.copy"),
        .boundary_layout = layout ? (LayoutChoice)attr_int(layout) : LAYOUT_INFERRED,
        .unknown_layout = LAYOUT_STRIDED,
        .alignment = DEFAULT_BUFFER_ALIGNMENT,
    };
}

/* It may fail halfway, so a failure ends the schedule. */
static Outcome apply_one_shot(Interp *interp, const Op *self, Op *target)
{
    BufferizeOptions options = options_of(self);
    if (!op_is(target, BUILTIN_MODULE) && !op_has_trait(target, FUNCTION_LIKE))
        return fail_silenceably(interp, self, "expected module or function target");
    if (options.crosses_functions && !op_is(target, BUILTIN_MODULE))
        return fail_silenceably(interp, self, "expected module target");
    if (is_set(self, "print_conflicts") || is_set(self, "dump_alias_sets"))
        return fail_silenceably(interp, self, "rrc does not list conflicts or alias sets");
    if (op_has_trait(target, COMPILE_TIME))
        return fail_on_wrong_op(interp, self, target);
    if (add_run_time_tests(interp, target) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;
    note_tensor_arguments(interp_editor(interp), target);
    if (!bufferize(interp_rewriter(interp), target, &options))
        return fail_definitely(interp, self, "bufferization failed");
    analysis_forget_callees(interp_editor(interp)->analysis);
    return conclude_with(interp, self, target, target, "");
}

typedef struct BufferCleanup {
    void (*run)(Rewriter *rw, Op *root);
} BufferCleanup;

static Outcome apply_cleanup(Interp *interp, const Op *self, Op *target)
{
    const BufferCleanup *cleanup = op_def(self)->data;
    cleanup->run(interp_rewriter(interp), target);
    return conclude_rewrite(interp, self, target, true, "");
}

static Outcome apply_empty_to_allocation(Interp *interp, const Op *self, Op *target)
{
    return conclude_with(interp, self, target,
                         empty_tensor_to_allocation(interp_rewriter(interp), target), "");
}

#define WITHIN_EACH(function)                                                       \
    .operands = "target: op_handle", .format = "$target attr-dict : type($target)", \
    .data = &(const BufferCleanup){function}, IMPLEMENTS(TRANSFORM(.apply_each = apply_cleanup))

#define OPS_FILE "transform/extensions/structured/bufferization_ops.def"
#include "ir/define_ops.h"

static const TypeConstraint type_constraints[] = {
    HANDLE_TO("empty_handle", "tensor.empty"),
    HANDLE_TO("alloc_tensor_handle", "bufferization.alloc_tensor"),
    {0},
};

static const EnumDef layout_choices = {
    .cases = (const EnumCase[]){{"InferLayoutMap", LAYOUT_INFERRED},
                                {"IdentityLayoutMap", LAYOUT_DENSE},
                                {"FullyDynamicLayoutMap", LAYOUT_STRIDED},
                                {0}},
};

static const AttrConstraint attr_constraints[] = {
    {"layout_choice", "option for map layout", .type = type_i32, .enumeration = &layout_choices},
    {0},
};

const Dialect bufferization_extension = {TRANSFORM_EXTENSION, .ops = ops,
                                         .type_constraints = type_constraints,
                                         .attr_constraints = attr_constraints};
