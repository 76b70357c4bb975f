#include "lower/descent/subscript_divisions.h"

#include "dialect/llvm/llvm.h"
#include "ir/function.h"
#include "ir/symbols.h"

/* A backward slice from every address of the module. It follows whatever LLVM may see through once
 * it has inlined calls and forwarded stores to loads. */
typedef struct Slice {
    Map members;
    ValueVec pending;
    Arena arena;
    Map calls;    /* From a function's name to the OpVec of its direct calls. */
    Map returned; /* From a function's name to the ValueVec of what it returns. */
    Map escaping; /* The names of the functions whose address is taken. */
    /* These three join the slice all at once, and are then emptied. */
    ValueVec stored, passed_indirectly, returned_indirectly;
} Slice;

static bool is_division_by_variable(const Op *op)
{
    return (op_is(op, LLVM_UDIV) || op_is(op, LLVM_UREM) || op_is(op, LLVM_SDIV) ||
            op_is(op, LLVM_SREM)) &&
           !value_constant(op_operand(op, 1));
}

/* LLVM follows no subscript through a float. A pointer is in the slice from the start. */
static void add_value(Slice *slice, Value *value)
{
    if (type_scalar(value->type)->kind != TYPE_FLOAT && !type_is(value->type, LLVM_POINTER_TYPE) &&
        map_add(&slice->members, value))
        vec_push(&slice->pending, value);
}

static void add_values(Slice *slice, Values values)
{
    for (size_t i = 0; i < values.count; i++)
        add_value(slice, values_at(values, i));
}

static void add_once(Slice *slice, ValueVec *values)
{
    add_values(slice, VALUES_IN(*values));
    values->count = 0;
}

/* ---- Where values travel ---- */

static void *list_for(Slice *slice, Map *lists, const char *name, size_t size)
{
    if (!map_has(lists, name))
        map_put(lists, name, arena_allocate(&slice->arena, size));
    return map_get(lists, name);
}

static OpVec *calls_of(Slice *slice, const char *function)
{
    return list_for(slice, &slice->calls, function, sizeof(OpVec));
}

static ValueVec *returned_by(Slice *slice, const char *function)
{
    return list_for(slice, &slice->returned, function, sizeof(ValueVec));
}

/* Where two variables are equal, LLVM may use either for the other. */
static bool equates_variables(const Op *op)
{
    return op_is(op, LLVM_ICMP) && op_int_attr(op, "predicate") <= CMPI_NE &&
           !value_constant(op_operand(op, 0)) && !value_constant(op_operand(op, 1));
}

static void survey(Slice *slice, Op *op)
{
    if (op_is(op, LLVM_GEP) || op_is(op, LLVM_INTTOPTR) || equates_variables(op))
        add_values(slice, op_operands(op));
    else if (op_is(op, LLVM_STORE))
        vec_push(&slice->stored, op_operand(op, 0));
    else if (op_is(op, LLVM_ADDRESS_OF))
        map_add(&slice->escaping, op_string_attr(op, "global_name"));
    else if (op_is(op, LLVM_RETURN) && op->operand_count != 0)
        vec_push_in(&slice->arena, returned_by(slice, symbol_name(op_parent(op))),
                    op_operand(op, 0));
    else if (op_is(op, LLVM_CALL) && op_has_attr(op, "callee"))
        vec_push_in(&slice->arena, calls_of(slice, op_string_attr(op, "callee")), op);
    else if (op_is(op, LLVM_CALL))
        values_append(&slice->passed_indirectly, call_arguments(op));
}

static void survey_module(Slice *slice, Op *module)
{
    FOR_EACH_NESTED_OP (op, module)
        survey(slice, op);
    FOR_EACH_OP (symbol, op_body(module, 0)) {
        if (map_has(&slice->escaping, symbol_name(symbol)))
            values_append(&slice->returned_indirectly,
                          VALUES_IN(*returned_by(slice, symbol_name(symbol))));
    }
}

/* ---- Following them back ---- */

static void follow_parameter(Slice *slice, const char *function, size_t index)
{
    const OpVec *calls = calls_of(slice, function);
    for (size_t i = 0; i < calls->count; i++) {
        if (index < calls->items[i]->operand_count)
            add_value(slice, op_operand(calls->items[i], index));
    }
    if (map_has(&slice->escaping, function))
        add_once(slice, &slice->passed_indirectly);
}

static void follow_argument(Slice *slice, const Value *argument)
{
    const Block *block = value_block(argument);
    if (!block->previous)
        follow_parameter(slice, symbol_name(block_parent(block)), argument->index);
    FOR_EACH_USE (edge, &block->label) {
        size_t successor = (size_t)(edge - op_successor_use(edge->op, 0));
        add_value(slice, values_at(op_successor_operands(edge->op, successor), argument->index));
    }
}

static void follow_result(Slice *slice, const Op *op)
{
    if (op_is(op, LLVM_LOAD))
        add_once(slice, &slice->stored);
    else if (op_is(op, LLVM_CALL))
        add_once(slice, op_has_attr(op, "callee") ? returned_by(slice, op_string_attr(op, "callee"))
                                                  : &slice->returned_indirectly);
    else if (!op_is(op, LLVM_ICMP))
        add_values(slice, op_operands(op));
}

static void complete_slice(Slice *slice)
{
    while (slice->pending.count != 0) {
        const Value *value = vec_pop(&slice->pending);
        if (value->is_argument)
            follow_argument(slice, value);
        else
            follow_result(slice, value_op(value));
    }
}

static void free_slice(Slice *slice)
{
    map_free(&slice->members);
    vec_free(&slice->pending);
    arena_free(&slice->arena);
    map_free(&slice->calls);
    map_free(&slice->returned);
    map_free(&slice->escaping);
    vec_free(&slice->stored);
    vec_free(&slice->passed_indirectly);
    vec_free(&slice->returned_indirectly);
}

/* ---- Rewriting ---- */

static void hide_result(Rewriter *rw, Op *division)
{
    Value *result = op_result(division, 0);
    if (value_has_one_use(result) && llvm_is_opaque(result->first_use->op))
        return;
    rewriter_after(rw, division);
    Value *opaque = llvm_opaque(rw, result);
    rewriter_replace_uses(rw, result, opaque);
    rewriter_set_operand(rw, value_op(opaque), 0, result);
}

void protect_subscript_divisions(Rewriter *rw, Op *module)
{
    Context *context = rw->context;
    if (!op_may_exist(context, LLVM_UDIV) && !op_may_exist(context, LLVM_UREM) &&
        !op_may_exist(context, LLVM_SDIV) && !op_may_exist(context, LLVM_SREM))
        return;
    OpVec divisions = {0};
    FOR_EACH_NESTED_OP (op, module) {
        if (is_division_by_variable(op))
            vec_push(&divisions, op);
    }
    if (divisions.count == 0)
        return;
    Slice slice = {0};
    survey_module(&slice, module);
    complete_slice(&slice);
    for (size_t i = 0; i < divisions.count; i++) {
        if (map_has(&slice.members, op_result(divisions.items[i], 0)))
            hide_result(rw, divisions.items[i]);
    }
    free_slice(&slice);
    vec_free(&divisions);
}
