/* How functions, calls and returns bufferize. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "ir/function.h"
#include "rewrites/bufferize/functions.h"

static CalleeSummary *summary_of(const Bufferizer *bufferizer, const Op *function)
{
    return map_get(&bufferizer->summaries, function);
}

/* The items of an array of result attributes that belong to the results that stay. */
static const Attr *without_dropped(const CalleeSummary *summary, const Attr *array)
{
    AttrVec kept = {0};
    for (size_t i = 0; array && i < array->elements.count; i++)
        if (!summary->results[i].is_dropped)
            vec_push(&kept, array->elements.items[i]);
    const Attr *shorter = kept.count ? attr_array(array->context, LIST_OF(AttrList, kept)) : NULL;
    vec_free(&kept);
    return shorter;
}

static TypeList kept_results(Bufferizer *bufferizer, const CalleeSummary *summary)
{
    TypeVec kept = {0};
    for (size_t i = 0; i < summary->type->results.count; i++)
        if (!summary->results[i].is_dropped)
            vec_push_in(&bufferizer->arena, &kept, summary->type->results.items[i]);
    return LIST_OF(TypeList, kept);
}

/* ---- Calls ---- */

static const CalleeSummary *callee_summary(Bufferizer *bufferizer, const Op *call)
{
    return summary_of(bufferizer, call_callee(&bufferizer->symbols, call));
}

static unsigned describe_call(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    const CalleeSummary *callee = callee_summary(bufferizer, use->op);
    int64_t index = (int64_t)use_index(use);
    unsigned role = callee->roles[index] | ROLE_EQUIVALENT;
    for (size_t i = 0; i < use->op->result_count; i++) {
        const ResultSummary *result = &callee->results[i];
        if (!type_is_tensor(op_result(use->op, i)->type) ||
            (callee->is_analyzed && !int_list_holds(LIST_OF(IntList, result->aliased), index)))
            continue;
        vec_push(aliases, op_result(use->op, i));
        role &= result->equivalent == index ? ~0U : ~(unsigned)ROLE_EQUIVALENT;
        role |= result->is_reshaped ? ROLE_RESHAPES : 0;
    }
    return role;
}

static BufferOrigin call_origin(Bufferizer *bufferizer, const Value *value)
{
    const Op *call = value_op(value);
    const ResultSummary *results = callee_summary(bufferizer, call)->results;
    BufferOrigin origin = {.is_read_only = results[value->index].is_read_only};
    for (size_t i = value->index; results[value->index].is_shared && !origin.sibling && i-- > 0;)
        if (results[i].is_shared && type_is_tensor(op_result(call, i)->type))
            origin.sibling = op_result(call, i);
    return origin;
}

/* A callee may return a buffer with more static sizes than its tensor had, or with fewer. */
static const Type *call_buffer_type(Bufferizer *bufferizer, const Value *result)
{
    const Type *type =
        callee_summary(bufferizer, value_op(result))->type->results.items[result->index];
    return type->kind == TYPE_MEMREF ? type_with_shape(type, result->type->shape) : type;
}

static bool pass_buffers(Bufferizer *bufferizer, Op *op, TypeList types)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        if (!type_is_tensor(op_operand(op, i)->type))
            continue;
        Value *buffer = buffer_as(bufferizer, &op_uses(op)[i], types.items[i]);
        if (!buffer)
            return false;
        rewriter_set_operand(bufferizer->rw, op, i, buffer);
    }
    return true;
}

static bool rewrite_call(Bufferizer *bufferizer, Op *op)
{
    Rewriter *rw = bufferizer->rw;
    const CalleeSummary *callee = callee_summary(bufferizer, op);
    if (!pass_buffers(bufferizer, op, callee->type->members))
        return false;
    Op *call =
        build_op(rw, FUNC_CALL, .operands = op_operands(op), .dictionary = op->attrs,
                 .attrs = ATTRS({"res_attrs", without_dropped(callee, op_attr(op, "res_attrs"))}),
                 .results = kept_results(bufferizer, callee));
    ValueVec results = {0};
    for (size_t i = 0, kept = 0; i < op->result_count; i++) {
        const ResultSummary *result = &callee->results[i];
        Value *value = result->is_dropped ? op_operand(call, (size_t)result->equivalent)
                                          : op_result(call, kept++);
        if (type_is_tensor(op_result(op, i)->type))
            value = build_memref_cast(rw, value, planned_buffer_type(bufferizer, op_result(op, i)));
        vec_push(&results, value);
    }
    replace_with_buffers(bufferizer, op, VALUES_IN(results));
    vec_free(&results);
    return true;
}

/* ---- Functions ---- */

static bool rewrite_return(Bufferizer *bufferizer, Op *op)
{
    return pass_buffers(bufferizer, op, summary_of(bufferizer, op_parent(op))->type->results);
}

static BufferOrigin argument_origin(Bufferizer *bufferizer, const Value *argument)
{
    const Op *function = value_owner(argument);
    const Attr *writable = function_argument_attr(function, argument->index, WRITABLE_ATTR);
    bool is_hidden = bufferizer->options->hides_updates && !symbol_is_private(function);
    return (BufferOrigin){.is_read_only = writable ? !attr_is_true(writable) : is_hidden,
                          .is_foreign = true};
}

void plan_argument_types(Plan *plan)
{
    Values arguments = op_entry_arguments(plan->root);
    for (size_t i = 0; i < arguments.count; i++) {
        Tensor *tensor = tensor_of(plan, values_at(arguments, i));
        if (tensor)
            tensor->buffer_type = summary_of(plan->bufferizer, plan->root)->type->members.items[i];
    }
}

void rewrite_arguments(Bufferizer *bufferizer, Op *function)
{
    Values arguments = op_entry_arguments(function);
    for (size_t i = 0; i < arguments.count; i++) {
        Value *argument = values_at(arguments, i);
        if (!type_is_tensor(argument->type))
            continue;
        retype_as_buffer(bufferizer, argument, planned_buffer_type(bufferizer, argument));
        function_set_argument_attr(bufferizer->rw, function, i, WRITABLE_ATTR, NULL);
        function_set_argument_attr(bufferizer->rw, function, i, BUFFER_LAYOUT_ATTR, NULL);
    }
}

static Value *before_cast(Value *buffer)
{
    const Op *cast = value_op_if(buffer, MEMREF_CAST);
    bool is_ranked =
        cast && buffer->type->kind == TYPE_MEMREF && op_operand(cast, 0)->type->kind == TYPE_MEMREF;
    return is_ranked ? op_operand(cast, 0) : buffer;
}

/* The type of a result without the casts to open strides, if all returns agree on one. */
static const Type *inferred_result_type(Rewriter *rw, OpVec returns, size_t index)
{
    const Type *type = before_cast(op_operand(returns.items[0], index))->type;
    for (size_t i = 1; i < returns.count; i++)
        if (before_cast(op_operand(returns.items[i], index))->type != type)
            return op_operand(returns.items[0], index)->type;
    for (size_t i = 0; i < returns.count; i++) {
        Value *cast = op_operand(returns.items[i], index);
        rewriter_set_operand(rw, returns.items[i], index, before_cast(cast));
        if (!value_is_used(cast))
            rewriter_erase_op(rw, value_op(cast));
    }
    return type;
}

static void infer_result_types(Bufferizer *bufferizer, const Op *function, OpVec returns)
{
    CalleeSummary *summary = summary_of(bufferizer, function);
    TypeList written = function_type(function)->results;
    TypeVec types = {0};
    for (size_t i = 0; i < written.count; i++)
        vec_push(&types, type_is_tensor(written.items[i])
                             ? inferred_result_type(bufferizer->rw, returns, i)
                             : written.items[i]);
    summary->type =
        type_function(op_context(function), summary->type->members, LIST_OF(TypeList, types));
    vec_free(&types);
}

static void drop_results(Rewriter *rw, const CalleeSummary *summary, Op *op)
{
    ValueVec kept = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        if (!summary->results[i].is_dropped)
            vec_push(&kept, op_operand(op, i));
    if (kept.count != op->operand_count)
        rewriter_set_operands(rw, op, VALUES_IN(kept));
    vec_free(&kept);
}

void rewrite_signature(Bufferizer *bufferizer, Op *function)
{
    Rewriter *rw = bufferizer->rw;
    const CalleeSummary *summary = summary_of(bufferizer, function);
    if (summary->type == function_type(function))
        return;
    OpVec returns = {0};
    FOR_EACH_BLOCK (block, op_region(function, 0))
        if (op_is(block->last, FUNC_RETURN))
            vec_push(&returns, block->last);
    if (bufferizer->options->boundary_layout == LAYOUT_INFERRED && !summary->is_recursive &&
        returns.count != 0)
        infer_result_types(bufferizer, function, returns);
    for (size_t i = 0; i < returns.count; i++)
        drop_results(rw, summary, returns.items[i]);
    vec_free(&returns);
    const Type *type =
        type_function(rw->context, summary->type->members, kept_results(bufferizer, summary));
    rewriter_set_attr(rw, function, "function_type", attr_type(type));
    rewriter_set_attr(rw, function, "res_attrs",
                      without_dropped(summary, op_attr(function, "res_attrs")));
}

const BufferizableOp bufferizable_function_ops[] = {
    {FUNC_FUNC, BUFFERIZABLE(.origin = argument_origin)},
    {FUNC_CALL, BUFFERIZABLE(describe_call, .origin = call_origin, .buffer_type = call_buffer_type,
                             .rewrite = rewrite_call)},
    {FUNC_RETURN, BUFFERIZABLE(.role = ROLE_READS, .rewrite = rewrite_return)},
    {0},
};
