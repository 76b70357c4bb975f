#include "lower/to_llvm/task_calls.h"

#include "dialect/llvm/llvm.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/threads/threads.h"

/* With a spare member, since C has no empty struct. */
static const Type *captures_type(const Op *task)
{
    TypeList inputs = function_type(task)->members;
    return llvm_struct_type(op_context(task),
                            (TypeList){inputs.items + TASK_WORK, inputs.count - TASK_WORK});
}

/* The runtime's ReussirTask. */
static Op *build_entry(Rewriter *rw, SymbolTables *symbols, Op *task)
{
    Context *context = rw->context;
    const Type *i64 = type_integer(context, 64);
    const Type *type =
        llvm_function_type(context, TYPES(llvm_pointer_type(context), i64, i64), NO_TYPES);
    const char *name = arena_format(context_arena(context), "%s.entry", symbol_name(task));
    rewriter_after(rw, task);
    Op *entry =
        llvm_func(rw, symbol_fresh_name(symbols, op_parent(task), name), type, LINKAGE_INTERNAL);
    symbol_tables_add(symbols, entry);
    Values given = block_arguments(build_block(rw, op_region(entry, 0), NULL, type->members));
    Value *captures = llvm_load(rw, captures_type(task), values_at(given, 0), 0);
    ValueVec arguments = {0};
    values_append(&arguments, values_drop(given, 1));
    for (int64_t i = 0; arguments.count < function_type(task)->members.count; i++)
        vec_push(&arguments, llvm_extract(rw, captures, INTS(i)));
    llvm_call(rw, symbol_name(task), NO_TYPES, VALUES_IN(arguments));
    build_op(rw, LLVM_RETURN, .operands = NO_VALUES);
    vec_free(&arguments);
    return entry;
}

static void dispatch(Rewriter *rw, SymbolTables *symbols, Op *call, const Op *task, const Op *entry)
{
    rewriter_before(rw, call);
    const Type *type = captures_type(task);
    Value *slot = llvm_stack_slot(rw, type, 0);
    llvm_store(rw, llvm_aggregate(rw, type, values_drop(op_operands(call), TASK_WORK)), slot, 0);
    Value *function = llvm_address_of(rw, symbol_name(entry));
    llvm_call_external(
        rw, symbols, "__reussir_parallel", NO_TYPES,
        VALUES(function, slot, op_operand(call, TASK_END), op_operand(call, TASK_WORK)));
    rewriter_erase_op(rw, call);
}

static bool is_task(const Op *op)
{
    if (!op_is(op, LLVM_FUNC) || !op_find_attr(op, TASK_ATTR))
        return false;
    const Type *type = function_type(op), *i64 = type_integer(op_context(op), 64);
    bool fits = type->members.count >= TASK_CAPTURES && type->results.count == 0;
    for (size_t i = 0; fits && i < TASK_CAPTURES; i++)
        fits = type->members.items[i] == i64;
    return fits;
}

void dispatch_task_calls(Rewriter *rw, Op *module)
{
    OpVec tasks = {0}, calls = {0};
    FOR_EACH_OP (op, op_body(module, 0))
        if (is_task(op))
            vec_push(&tasks, op);
    if (tasks.count != 0)
        op_collect(module, LLVM_CALL, &calls);
    SymbolTables symbols = {0};
    Map entries = {0};
    for (size_t i = 0; i < tasks.count; i++) {
        map_put(&entries, tasks.items[i], build_entry(rw, &symbols, tasks.items[i]));
        rewriter_set_attr(rw, tasks.items[i], TASK_ATTR, NULL);
    }
    for (size_t i = 0; i < calls.count; i++) {
        const char *name = op_string_attr(calls.items[i], "callee");
        const Op *callee = name ? symbol_lookup(&symbols, module, name) : NULL;
        if (callee && map_has(&entries, callee))
            dispatch(rw, &symbols, calls.items[i], callee, map_get(&entries, callee));
    }
    map_free(&entries);
    symbol_tables_free(&symbols);
    vec_free(&tasks);
    vec_free(&calls);
}
