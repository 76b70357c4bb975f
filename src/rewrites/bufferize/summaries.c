/* What a function does to the buffers that it gets and returns. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/func/func.h"
#include "ir/function.h"
#include "rewrites/bufferize/functions.h"

static unsigned assumed_role(const Bufferizer *bufferizer, const Op *function, size_t index)
{
    const Attr *access = function_argument_attr(function, index, ACCESS_ATTR);
    if (access)
        return (strstr(access->text.data, "read") ? ROLE_READS : 0) |
               (strstr(access->text.data, "write") ? ROLE_WRITES : 0);
    /* A tensor of unknown rank cannot be copied. Functions that print take those. */
    bool is_unranked = function_type(function)->members.items[index]->kind == TYPE_UNRANKED_TENSOR;
    return is_unranked && function_is_declaration(function) && bufferizer->options->hides_updates
               ? ROLE_READS
               : ROLE_READS | ROLE_WRITES;
}

static const Type *boundary_type(const Bufferizer *bufferizer, const Type *type, const Attr *layout)
{
    const BufferizeOptions *options = bufferizer->options;
    if (!type_is_tensor(type))
        return type;
    const Type *buffer = buffer_type_for(options, type, options->boundary_layout);
    return layout && buffer->kind == TYPE_MEMREF && !options->hides_updates
               ? type_memref(buffer->shape, buffer->element, layout, buffer->memory_space)
               : buffer;
}

/* A function from outside was never told to return dense buffers. */
static const Type *assumed_result_type(const Bufferizer *bufferizer, const Op *function,
                                       const Type *type)
{
    bool is_foreign = bufferizer->options->hides_updates && function_is_declaration(function);
    return is_foreign && type_is_tensor(type) ? strided_buffer_type(type, NULL)
                                              : boundary_type(bufferizer, type, NULL);
}

static bool layout_has_rank(const Attr *layout, const Type *type)
{
    size_t rank = layout->kind == ATTR_STRIDED ? layout->ints.count : attr_map(layout).dim_count;
    return type->kind == TYPE_TENSOR && rank == type->shape.count;
}

bool assume_summary(Bufferizer *bufferizer, const Op *function, bool is_recursive)
{
    Arena *arena = &bufferizer->arena;
    TypeList inputs = function_type(function)->members, outputs = function_type(function)->results;
    CalleeSummary *summary = ARENA_NEW(arena, CalleeSummary);
    const Type **types = ARENA_ARRAY(arena, const Type *, inputs.count + outputs.count);
    summary->is_recursive = is_recursive;
    summary->roles = ARENA_ARRAY(arena, unsigned, inputs.count);
    summary->results = ARENA_ARRAY(arena, ResultSummary, outputs.count);
    for (size_t i = 0; i < inputs.count; i++) {
        const Attr *layout = function_argument_attr(function, i, BUFFER_LAYOUT_ATTR);
        if (layout && !layout_has_rank(layout, inputs.items[i]))
            return op_fail(function, "gives argument #%zu a layout of another rank", i);
        summary->roles[i] = assumed_role(bufferizer, function, i);
        types[i] = boundary_type(bufferizer, inputs.items[i], layout);
    }
    /* A recursive function is made to return nothing that is read-only. */
    bool may_return_constant = !function_is_declaration(function) &&
                               !(is_recursive && is_to_be_analyzed(bufferizer, function));
    for (size_t i = 0; i < outputs.count; i++) {
        summary->results[i] = (ResultSummary){
            .equivalent = -1, .is_shared = true, .is_read_only = may_return_constant};
        types[inputs.count + i] = assumed_result_type(bufferizer, function, outputs.items[i]);
    }
    summary->type = type_function(op_context(function), (TypeList){types, inputs.count},
                                  (TypeList){types + inputs.count, outputs.count});
    map_put(&bufferizer->summaries, function, summary);
    return true;
}

/* ---- From a plan ---- */

static void copy_read_only_results(const PlanStep *step)
{
    for (size_t i = 0; i < step->operands.count; i++)
        if (alias_set_of(step->operands.items[i].tensor)->is_read_only)
            step->operands.items[i].is_in_place = false;
}

static void find_aliased_arguments(const Plan *plan, Tensor *returned, ResultSummary *result)
{
    Values arguments = op_entry_arguments(plan->root);
    for (size_t i = 0; i < arguments.count; i++) {
        Tensor *argument = tensor_of(plan, values_at(arguments, i));
        if (argument && alias_set_of(argument) == alias_set_of(returned) &&
            !int_list_holds(LIST_OF(IntList, result->aliased), (int64_t)i))
            vec_push_in(&plan->bufferizer->arena, &result->aliased, (int64_t)i);
    }
}

static int64_t equivalent_argument(const Plan *plan, const Tensor *tensor)
{
    const Value *value = tensor->equivalent->value;
    return value_block(value) == op_body(plan->root, 0) && value->is_argument ? value->index : -1;
}

static void summarize_return(const Plan *plan, const PlanStep *step, CalleeSummary *summary,
                             bool is_first)
{
    Map first_in_set = {0};
    for (size_t i = 0; i < step->operands.count; i++) {
        Tensor *tensor = step->operands.items[i].tensor;
        ResultSummary *result = &summary->results[use_index(step->operands.items[i].use)];
        ResultSummary *sibling = map_get(&first_in_set, alias_set_of(tensor));
        int64_t equivalent = equivalent_argument(plan, tensor);
        find_aliased_arguments(plan, tensor, result);
        result->equivalent = is_first || result->equivalent == equivalent ? equivalent : -1;
        result->is_reshaped |= tensor->is_reshaped;
        /* A buffer that has escaped is still in use, wherever it is returned to. */
        result->is_read_only |= alias_set_of(tensor)->is_read_only || alias_set_of(tensor)->escapes;
        if (sibling)
            sibling->is_shared = result->is_shared = true;
        map_put(&first_in_set, alias_set_of(tensor), result);
    }
    map_free(&first_in_set);
}

static void summarize_arguments(const Plan *plan, CalleeSummary *summary)
{
    Values arguments = op_entry_arguments(plan->root);
    for (size_t i = 0; i < arguments.count; i++) {
        Tensor *argument = tensor_of(plan, values_at(arguments, i));
        const AliasSet *set = argument ? alias_set_of(argument) : NULL;
        if (argument && !function_argument_attr(plan->root, i, ACCESS_ATTR))
            summary->roles[i] = (argument->is_read ? ROLE_READS : 0) |
                                (set->writes.count != 0 ? ROLE_WRITES : 0) |
                                (set->escapes ? ROLE_ESCAPES : 0);
    }
}

static void drop_updated_arguments(const Plan *plan, CalleeSummary *summary)
{
    for (size_t i = 0; i < summary->type->results.count; i++) {
        ResultSummary *result = &summary->results[i];
        result->is_dropped =
            symbol_is_private(plan->root) && result->equivalent >= 0 && !result->is_reshaped;
        /* Deallocation will return a copy of the argument. */
        if (!result->is_dropped)
            result->equivalent = -1;
    }
}

void summarize(Plan *plan)
{
    CalleeSummary *summary = map_get(&plan->bufferizer->summaries, plan->root);
    for (size_t i = 0; !summary->is_recursive && i < summary->type->results.count; i++)
        summary->results[i] = (ResultSummary){.equivalent = -1};
    bool is_first = true;
    for (size_t i = 0; i < plan->steps.count; i++) {
        const PlanStep *step = &plan->steps.items[i];
        if (!op_is(step->op, FUNC_RETURN))
            continue;
        if (summary->is_recursive)
            copy_read_only_results(step);
        else
            summarize_return(plan, step, summary, is_first);
        is_first = false;
    }
    if (summary->is_recursive)
        return;
    summary->is_analyzed = true;
    summarize_arguments(plan, summary);
    if (plan->bufferizer->options->hides_updates)
        drop_updated_arguments(plan, summary);
}
