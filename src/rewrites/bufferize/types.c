/* The type of each buffer. Types flow forward from the allocations and the arguments. A value that
 * may receive buffers of two layouts gets open strides, which can change what a loop hands to
 * itself, so the walk repeats until nothing changes. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/scf/scf.h"
#include "rewrites/bufferize/plan.h"

const Type *planned_buffer_type(const Bufferizer *bufferizer, const Value *value)
{
    return tensor_of(bufferizer->plan, value)->buffer_type;
}

const Type *operand_buffer_type(Bufferizer *bufferizer, const Use *use)
{
    const Operand *operand = operand_of(bufferizer->plan, use);
    const Type *type = operand->tensor->buffer_type;
    return operand_is_copied(operand) ? dense_buffer_type(type, type->memory_space) : type;
}

const Type *default_buffer_type(Bufferizer *bufferizer, const Value *value, LayoutChoice layout)
{
    if (bufferizer->options->space == SPACE_REFUSED) {
        op_fail_plain(value_owner(value), "could not infer memory space");
        return NULL;
    }
    return buffer_type_for(bufferizer->options, value->type, layout);
}

const Type *buffer_type_for(const BufferizeOptions *options, const Type *tensor,
                            LayoutChoice layout)
{
    const Attr *space = options->space == SPACE_FROM_ENCODING ? tensor->layout : NULL;
    return layout == LAYOUT_DENSE ? dense_buffer_type(tensor, space)
                                  : strided_buffer_type(tensor, space);
}

const Type *new_buffer_type(Bufferizer *bufferizer, const Value *result)
{
    return default_buffer_type(bufferizer, result, LAYOUT_DENSE);
}

static bool fail_memory_spaces(const Value *receiver)
{
    const Op *op = value_owner(receiver);
    return op_fail_plain(op, "%s",
                         op_has_trait(op, LOOP_LIKE)
                             ? "init_arg and yielded value bufferize to inconsistent memory spaces"
                         : op_is(op, SCF_IF) ? "inconsistent memory space on then/else branches"
                         : op_is(op, SCF_INDEX_SWITCH) ? "inconsistent memory space on switch cases"
                                                       : "inconsistent memory spaces");
}

typedef struct Inference {
    Plan *plan;
    ValueVec receivers;
    bool has_widened;
} Inference;

static bool receive(Inference *inference, Tensor *receiver, const Type *type)
{
    const Type *known = receiver->buffer_type;
    if (known && known->memory_space != type->memory_space)
        return fail_memory_spaces(receiver->value);
    if (known && known != type)
        type = strided_buffer_type(receiver->value->type, type->memory_space);
    inference->has_widened |= known && known != type;
    receiver->buffer_type = type;
    return true;
}

static bool hand_on_operands(Inference *inference, const PlanStep *step)
{
    Plan *plan = inference->plan;
    for (size_t i = 0; i < step->operands.count; i++) {
        const Use *use = step->operands.items[i].use;
        const Type *type = operand_buffer_type(plan->bufferizer, use);
        inference->receivers.count = 0;
        step->methods->receivers(use, &inference->receivers);
        for (size_t j = 0; j < inference->receivers.count; j++)
            if (!receive(inference, tensor_of(plan, inference->receivers.items[j]), type))
                return false;
    }
    return true;
}

static bool infer_results(const Plan *plan, const PlanStep *step)
{
    for (size_t i = 0; i < step->op->result_count; i++) {
        Tensor *tensor = tensor_of(plan, op_result(step->op, i));
        if (!tensor)
            continue;
        const Type *type = step->methods->buffer_type(plan->bufferizer, tensor->value);
        if (!type)
            return false;
        tensor->buffer_type =
            tensor->is_copied ? dense_buffer_type(type, type->memory_space) : type;
    }
    return true;
}

/* A tensor that has no type by the time that it is used comes from an op that keeps its tensors. */
static bool assume_unknown_types(const Plan *plan, const PlanStep *step)
{
    for (size_t i = 0; i < step->operands.count; i++) {
        Tensor *tensor = step->operands.items[i].tensor;
        if (!tensor->buffer_type)
            tensor->buffer_type = default_buffer_type(plan->bufferizer, tensor->value,
                                                      plan->bufferizer->options->unknown_layout);
        if (!tensor->buffer_type)
            return false;
    }
    return true;
}

static bool infer_step(Inference *inference, const PlanStep *step)
{
    const Bufferizable *methods = step->methods;
    return !methods || (assume_unknown_types(inference->plan, step) &&
                        (!methods->receivers || hand_on_operands(inference, step)) &&
                        (!methods->buffer_type || infer_results(inference->plan, step)));
}

bool plan_types(Plan *plan)
{
    Inference inference = {.plan = plan, .has_widened = true};
    bool succeeds = true;
    while (succeeds && inference.has_widened) {
        inference.has_widened = false;
        for (size_t i = 0; succeeds && i < plan->steps.count; i++)
            succeeds = infer_step(&inference, &plan->steps.items[i]);
    }
    vec_free(&inference.receivers);
    /* What is left receives nothing, because control never gets there. */
    for (size_t i = 0; i < plan->tensors.count; i++) {
        Tensor *tensor = plan->tensors.items[i];
        if (!tensor->buffer_type)
            tensor->buffer_type =
                buffer_type_for(plan->bufferizer->options, tensor->value->type, LAYOUT_STRIDED);
    }
    return succeeds;
}
