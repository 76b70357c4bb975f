/* The entry of a public function that takes tensors. */
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "rewrites/bufferize/whole_module.h"

static Op *build_metadata(Rewriter *rw, Value *buffer)
{
    const Type *type = buffer->type;
    TypeVec results = {0};
    vec_push(&results, type_memref((IntList){0}, type->element, NULL, type->memory_space));
    while (results.count < 2 + (2 * type->shape.count))
        vec_push(&results, type_index(rw->context));
    Op *op = build_op(rw, MEMREF_EXTRACT_METADATA, .operands = VALUES(buffer),
                      .results = LIST_OF(TypeList, results));
    vec_free(&results);
    return op;
}

static Value *build_is_dense(Rewriter *rw, Value *buffer)
{
    size_t rank = buffer->type->shape.count;
    Values layout = values_drop(op_results(build_metadata(rw, buffer)), 1);
    Value *is_dense = build_cmpi(rw, CMPI_EQ, values_at(layout, 0), build_index(rw, 0));
    Value *stride = build_index(rw, 1);
    for (size_t i = rank; i-- > 0;) {
        is_dense = build_binary(rw, ARITH_ANDI, is_dense,
                                build_cmpi(rw, CMPI_EQ, values_at(layout, 1 + rank + i), stride));
        stride = build_binary(rw, ARITH_MULI, stride, values_at(layout, 1 + i));
    }
    return is_dense;
}

static void accept_strides(Rewriter *rw, Op *function, Value *argument, bool is_updated)
{
    const Type *dense = argument->type;
    rewriter_at_start(rw, op_body(function, 0));
    Value *stand_in = build_poison(rw, dense);
    rewriter_replace_uses(rw, argument, stand_in);
    rewriter_set_type(rw, argument, strided_buffer_type(dense, dense->memory_space));
    Value *needs_copy = build_not(rw, build_is_dense(rw, argument));
    Op *choice = build_if(rw, TYPES(dense), needs_copy, true);
    rewriter_replace_op(rw, value_op(stand_in), op_results(choice));
    rewriter_at_start(rw, if_then(choice));
    build_yield(rw, VALUES(build_buffer_clone(rw, dense, argument, DEFAULT_BUFFER_ALIGNMENT)));
    rewriter_at_start(rw, if_else(choice));
    build_yield(rw, VALUES(build_memref_cast(rw, argument, dense)));
    FOR_EACH_BLOCK (block, op_region(function, 0)) {
        if (!op_is(block->last, FUNC_RETURN))
            continue;
        rewriter_before(rw, block->last);
        rewriter_at_start(rw, if_then(build_if(rw, NO_TYPES, needs_copy, false)));
        if (is_updated)
            build_buffer_copy(rw, op_result(choice, 0), argument);
        build_dealloc(rw, op_result(choice, 0));
    }
}

static bool widen_signature(Rewriter *rw, Op *function)
{
    Values arguments = op_entry_arguments(function);
    bool changes = false;
    rw->location = function->location;
    for (size_t i = 0; i < arguments.count; i++) {
        const Attr *access = function_argument_attr(function, i, WAS_TENSOR_ATTR);
        const Type *type = values_at(arguments, i)->type;
        if (!access || type->kind != TYPE_MEMREF || type->layout)
            continue;
        accept_strides(rw, function, values_at(arguments, i), str_is(access->text, "read-write"));
        changes = true;
    }
    if (changes)
        rewriter_set_attr(rw, function, "function_type",
                          attr_type(type_function(rw->context, values_types(arguments),
                                                  function_type(function)->results)));
    return changes;
}

static void cast_arguments(Rewriter *rw, Op *call, const Op *callee)
{
    rewriter_before(rw, call);
    for (size_t i = 0; i < call->operand_count; i++)
        rewriter_set_operand(
            rw, call, i,
            build_memref_cast(rw, op_operand(call, i), function_type(callee)->members.items[i]));
}

void accept_any_strides(Rewriter *rw, Op *module)
{
    bool changes = false;
    FOR_EACH_OP (op, op_body(module, 0))
        if (op_is(op, FUNC_FUNC) && op_has_attr(op, "arg_attrs"))
            changes |= widen_signature(rw, op);
    if (!changes)
        return;
    SymbolTables symbols = {0};
    FOR_EACH_NESTED_OP (op, module)
        if (op_is(op, FUNC_CALL))
            cast_arguments(rw, op, call_callee(&symbols, op));
    symbol_tables_free(&symbols);
}
