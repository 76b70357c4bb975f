/* Symbols and control flow. A block's arguments become phi nodes. */
#include "ir/attr_names.h"
#include "ir/dominance.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/emit_llvm/translation.h"

/* ---- Symbols ---- */

static LLVMValueRef declare_function(Translation *translation, const Op *op)
{
    LLVMValueRef function = LLVMAddFunction(translation->module, symbol_name(op),
                                            native_type(translation, function_type(op)));
    add_function_attributes(translation, op, function);
    add_symbol_attributes(translation, op, !function_is_declaration(op), function);
    map_put(&translation->functions, function, op);
    return function;
}

static LLVMValueRef define_global(Translation *translation, const Op *op)
{
    const Type *type = op_attr(op, "global_type")->type;
    const Attr *value = op_attr(op, "value");
    LLVMTypeRef native = native_type(translation, type);
    LLVMValueRef global = LLVMAddGlobal(translation->module, native, symbol_name(op));
    LLVMSetGlobalConstant(global, op_has_attr(op, "constant"));
    LLVMSetThreadLocal(global, op_has_attr(op, "thread_local_"));
    LLVMSetExternallyInitialized(global, op_has_attr(op, "externally_initialized"));
    if (llvm_global_is_defined(op))
        LLVMSetInitializer(global, value ? native_constant(translation, value, type)
                                         : LLVMConstNull(native));
    add_symbol_attributes(translation, op, llvm_global_is_defined(op), global);
    return global;
}

/* The types in such a module are already those of one processor's calling convention. */
static void check_processor(const Translation *translation, const Op *module)
{
    const char *stated = op_string_attr(module, TARGET_TRIPLE_ATTR);
    const char *actual = LLVMGetTarget(translation->module);
    size_t length = strcspn(actual, "-");
    if (stated && *stated && strncmp(stated, actual, length + 1) != 0)
        op_fail(module, "is written for '%s', not '%s'; name that with --target-triple", stated,
                actual);
}

/* ---- Branches ---- */

static LLVMBasicBlockRef native_block(const Translation *translation, const Block *block)
{
    return LLVMValueAsBasicBlock(native_value(translation, &block->label));
}

/* Records the edge. */
static bool is_second_edge(Translation *translation, const Op *branch, const Block *target)
{
    bool is_second = map_get(&translation->last_branches, target) == branch;
    map_put(&translation->last_branches, target, branch);
    return is_second;
}

/* Passes the arguments, and returns the block to branch to. A phi tells its values apart by the
 * block that they come from, so a second edge to the same place gets a block of its own. */
static LLVMBasicBlockRef take_edge(Translation *translation, const Op *branch, size_t successor)
{
    const Block *target = op_successor(branch, successor);
    Values passed = op_successor_operands(branch, successor);
    LLVMBasicBlockRef here = LLVMGetInsertBlock(translation->builder), from = here;
    if (passed.count != 0 && is_second_edge(translation, branch, target)) {
        from = LLVMAppendBasicBlockInContext(translation->llvm, LLVMGetBasicBlockParent(here), "");
        LLVMPositionBuilderAtEnd(translation->builder, from);
        LLVMBuildBr(translation->builder, native_block(translation, target));
        LLVMPositionBuilderAtEnd(translation->builder, here);
    }
    for (size_t i = 0; i < passed.count; i++) {
        LLVMValueRef value = native_value(translation, values_at(passed, i));
        LLVMAddIncoming(native_value(translation, block_argument(target, i)), &value, &from, 1);
    }
    return from != here ? from : native_block(translation, target);
}

static void translate_branch(Translation *translation, const Op *op)
{
    LLVMBuilderRef builder = translation->builder;
    LLVMBasicBlockRef first = take_edge(translation, op, 0);
    if (op_is(op, LLVM_BR)) {
        LLVMBuildBr(builder, first);
        return;
    }
    const Value *selector = op_operand(op, 0);
    if (op_is(op, LLVM_COND_BR)) {
        LLVMBasicBlockRef second = take_edge(translation, op, 1);
        LLVMBuildCondBr(builder, native_value(translation, selector), first, second);
        return;
    }
    LLVMValueRef choice = LLVMBuildSwitch(builder, native_value(translation, selector), first,
                                          op->successor_count - 1);
    Map seen = {0};
    for (size_t i = 1; i < op->successor_count; i++) {
        const Attr *value = llvm_new_case(op, i, &seen);
        if (value)
            LLVMAddCase(choice, native_constant(translation, value, selector->type),
                        take_edge(translation, op, i));
    }
    map_free(&seen);
}

/* ---- Bodies ---- */

static void declare_block(Translation *translation, Block *block, LLVMValueRef function)
{
    LLVMBasicBlockRef native = LLVMAppendBasicBlockInContext(translation->llvm, function, "");
    bind_value(translation, &block->label, LLVMBasicBlockAsValue(native));
    LLVMPositionBuilderAtEnd(translation->builder, native);
    for (unsigned i = 0; i < block->arguments.count; i++) {
        Value *argument = block_argument(block, i);
        bind_value(translation, argument,
                   block->previous ? LLVMBuildPhi(translation->builder,
                                                  native_type(translation, argument->type), "")
                                   : LLVMGetParam(function, i));
    }
}

/* In reverse post-order a definition comes before its uses. Unreachable blocks are left out. */
static void define_function(Translation *translation, const Op *op)
{
    LLVMValueRef function = map_get(&translation->symbols, symbol_name(op));
    BlockVec blocks = {0};
    region_reverse_postorder(op_region(op, 0), &blocks);
    translation->values.count = 0;
    translation->streams = false;
    FOR_EACH_NESTED_OP (inner, op)
        translation->streams |= op_is(inner, LLVM_STORE) && op_has_attr(inner, "nontemporal");
    line_tables_enter(translation, op, function);
    for (size_t i = 0; i < blocks.count; i++)
        declare_block(translation, blocks.items[i], function);
    for (size_t i = 0; i < blocks.count; i++) {
        LLVMPositionBuilderAtEnd(translation->builder, native_block(translation, blocks.items[i]));
        FOR_EACH_OP (inner, blocks.items[i]) {
            line_tables_mark(translation, inner);
            (inner->successor_count != 0 ? translate_branch : translate_instruction)(translation,
                                                                                     inner);
        }
    }
    vec_free(&blocks);
}

void translate_module(Translation *translation, const Op *module)
{
    translation->builder = LLVMCreateBuilderInContext(translation->llvm);
    check_processor(translation, module);
    index_instructions(translation);
    line_tables_begin(translation);
    FOR_EACH_OP (op, op_body(module, 0))
        map_put(&translation->symbols, symbol_name(op),
                (op_is(op, LLVM_FUNC) ? declare_function : define_global)(translation, op));
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (op_is(op, LLVM_FUNC) && !function_is_declaration(op))
            define_function(translation, op);
    }
    line_tables_finish(translation);

    LLVMDisposeBuilder(translation->builder);
    map_free(&translation->types);
    map_free(&translation->symbols);
    map_free(&translation->functions);
    map_free(&translation->instructions);
    map_free(&translation->last_branches);
    vec_free(&translation->values);
    vec_free(&translation->operands);
}
