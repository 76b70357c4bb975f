/* The ops that give an operand or a result a buffer of its own. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"
#include "rewrites/bufferize/to_allocation.h"
#include "rewrites/linalg/layout/layout.h"
#include "transform/extensions/structured/tiling_ops.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/syntax.h"
#include "transform/interpreter/types.h"

static Outcome require_memory_space(Interp *interp, const Op *self)
{
    const Attr *space = op_attr(self, "memory_space");
    if (!space || space->kind == ATTR_INTEGER || space->kind == ATTR_STRING ||
        space->kind == ATTR_DICTIONARY || space->kind == ATTR_DIALECT || space->kind == ATTR_OPAQUE)
        return OUTCOME_SUCCESS;
    return fail_silenceably(interp, self, "%s is not a memory space", attr_text(space));
}

/* ---- Promotion ---- */

static Outcome apply_promote(Interp *interp, const Op *self, Op *target)
{
    PromoteOptions options = {
        .operands = listed_ints(op_attr(self, "operands_to_promote")),
        .full = listed_ints(op_attr(self, "use_full_tile_buffers")),
        .is_full_by_default = op_has_attr(self, "use_full_tiles_by_default"),
        .keeps_sizes = op_has_attr(self, "use_original_subview_size"),
        .is_on_stack = op_has_attr(self, "use_alloca"),
        .memory_space = op_attr(self, "memory_space"),
        .alignment = op_int_attr(self, "alignment"),
    };
    if (!op_is_structured(target))
        return fail_on_wrong_op(interp, self, target);
    if (options.alignment < 0 || (options.alignment & (options.alignment - 1)) != 0)
        return fail_silenceably(interp, self, "the alignment has to be a power of two");
    if (op_has_attr(self, "mapping"))
        return fail_silenceably(interp, self, "rrc has no device memory to promote to");
    if (require_memory_space(interp, self) != OUTCOME_SUCCESS)
        return OUTCOME_SILENCEABLE;
    bool applied = promote_subviews(interp_editor(interp), target, options);
    return conclude_with(interp, self, target, applied ? target : NULL, "failed to apply");
}

static Outcome apply_promote_tensor(Interp *interp, const Op *self)
{
    EntityList tensors = interp_operand(interp, self, 0);
    for (size_t i = 0; i < tensors.count; i++) {
        const Value *tensor = tensors.items[i].value;
        if (tensor->type->kind != TYPE_TENSOR)
            return fail_silenceably(interp, self, "non-tensor type: %s", handle_in_message(tensor));
        if (!tensor->is_argument && masking_op(value_op(tensor)))
            return fail_silenceably(interp, self, "a `vector.mask` has no room for a promotion");
    }
    Outcome outcome = require_memory_space(interp, self);
    for (size_t i = 0; i < tensors.count && outcome == OUTCOME_SUCCESS; i++) {
        Value *promoted = promote_tensor(interp_rewriter(interp), tensors.items[i].value,
                                         op_attr(self, "memory_space"));
        interp_add(interp, op_result(self, 0), (Entity){.value = promoted});
        outcome = conclude_rewrite(interp, self, value_op(promoted), true, "");
    }
    return outcome;
}

/* ---- bufferize_to_allocation ---- */

static const OpDef *chosen_op(const Op *self, const char *option, const OpDef *const *choices)
{
    while (*choices && strcmp((*choices)->name, op_string_attr(self, option)) != 0)
        choices++;
    return *choices;
}

static AllocationOptions allocation_options(const Op *self)
{
    static const OpDef *const allocations[] = {MEMREF_ALLOC, MEMREF_ALLOCA, NULL};
    static const OpDef *const copies[] = {BUFFERIZATION_MATERIALIZE, MEMREF_COPY, LINALG_COPY,
                                          NULL};
    return (AllocationOptions){
        .allocation = chosen_op(self, "alloc_op", allocations),
        .copy = chosen_op(self, "memcpy_op", copies),
        .memory_space = op_attr(self, "memory_space"),
        .frees = op_has_attr(self, "emit_dealloc"),
        .is_destination_only = op_has_attr(self, "bufferize_destination_only"),
    };
}

static bool verify_allocation(const Op *op)
{
    AllocationOptions options = allocation_options(op);
    return (options.copy || op_fail(op, "unsupported memcpy op")) &&
           (options.allocation || op_fail(op, "unsupported alloc op"));
}

static bool consumes_unless_kept(const Op *self, size_t operand, SymbolTables *tables)
{
    (void)operand;
    (void)tables;
    return !op_has_attr(self, "bufferize_destination_only");
}

typedef struct NewOps {
    Listener listener;
    OpVec ops;
} NewOps;

static void note_new_op(Listener *self, Op *op)
{
    op_push_once(&((NewOps *)self)->ops, op);
}

static Outcome apply_allocation(Interp *interp, const Op *self, Op *target)
{
    if (require_memory_space(interp, self) != OUTCOME_SUCCESS)
        return OUTCOME_SILENCEABLE;
    AllocationOptions options = allocation_options(self);
    NewOps made = {.listener = {.inserted = note_new_op}};
    LoopEditor *editor = interp_editor(interp);
    rewriter_push_listener(editor->rw, &made.listener);
    Value *buffer = bufferize_to_allocation(editor, target, &options);
    rewriter_pop_listener(editor->rw);
    if (buffer)
        interp_add(interp, op_result(self, 0), (Entity){.value = buffer});
    for (size_t i = 0; i < made.ops.count; i++)
        if (!op_is_erased(made.ops.items[i]))
            interp_add_op(interp, self, 1, made.ops.items[i]);
    vec_free(&made.ops);
    return conclude_rewrite(interp, self, target, buffer != NULL, "failed to bufferize operation");
}

#define OPS_FILE "transform/extensions/structured/promotion_ops.def"
#include "ir/define_ops.h"

static const TypeConstraint type_constraints[] = {
    {"any_value_handle", "!transform.any_value", .only = type_any_value},
    {"any_op_handle", "!transform.any_op", .only = type_any_op},
    {0},
};

const Dialect promotion_extension = {TILING_EXTENSION, .ops = ops,
                                     .type_constraints = type_constraints};
