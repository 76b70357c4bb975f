/* Symbols and control flow. A block's arguments become phi nodes. */
#include "ir/dominance.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/llvm_emitter/translation.h"

/* ---- Symbols ---- */

static void set_linkage(const Translation *translation, const Op *definition, LLVMValueRef native)
{
    static const LLVMLinkage linkages[] = {
        [LINKAGE_EXTERNAL] = LLVMExternalLinkage, [LINKAGE_PRIVATE] = LLVMPrivateLinkage,
        [LINKAGE_INTERNAL] = LLVMInternalLinkage, [LINKAGE_LINKONCE_ODR] = LLVMLinkOnceODRLinkage,
        [LINKAGE_WEAK_ODR] = LLVMWeakODRLinkage,  [LINKAGE_WEAK] = LLVMWeakAnyLinkage,
    };
    int64_t linkage = op_int_attr(definition, "linkage");
    if (linkage != LINKAGE_PRIVATE && !is_exported(translation->options, definition))
        linkage = LINKAGE_INTERNAL;
    LLVMSetLinkage(native, linkages[linkage]);
}

/* Only those that we know to be sound in that position: LLVM aborts on some of the others. */
static void add_attribute(const Translation *translation, LLVMValueRef function,
                          LLVMAttributeIndex index, Str name, uint64_t number)
{
    const char *allowed =
        index == (LLVMAttributeIndex)LLVMAttributeFunctionIndex
            ? "alwaysinline cold hot inlinehint minsize nobuiltin nofree noinline noreturn "
              "nounwind optsize uwtable willreturn"
            : "align allocalign dereferenceable noalias nonnull noundef readonly signext writeonly "
              "zeroext";
    bool takes_number = str_in_words(name, "align dereferenceable uwtable");
    if (!str_in_words(name, allowed) || takes_number != (number != 0) ||
        (str_is(name, "align") && !is_power_of_two(number)))
        return;
    (LLVMIsACallInst(function) ? LLVMAddCallSiteAttribute : LLVMAddAttributeAtIndex)(
        function, index, native_attribute(translation, name, number));
}

/* `array` has a dictionary for each argument or result. `llvm.noalias` is LLVM's `noalias`. */
static void add_value_attributes(const Translation *translation, LLVMValueRef function,
                                 const Attr *array, LLVMAttributeIndex first_index)
{
    for (size_t i = 0; array && i < array->elements.count; i++) {
        NamedAttrList entries = array->elements.items[i]->entries;
        for (size_t j = 0; j < entries.count; j++) {
            Str name = str(entries.items[j].name);
            if (str_is(str_split(&name, '.'), "llvm"))
                add_attribute(translation, function, first_index + (unsigned)i, name,
                              entries.items[j].value->bits);
        }
    }
}

void add_signature_attributes(const Translation *translation, const Op *op, LLVMValueRef native)
{
    add_value_attributes(translation, native, op_attr(op, "res_attrs"), LLVMAttributeReturnIndex);
    add_value_attributes(translation, native, op_attr(op, "arg_attrs"), 1);
}

/* LLVM may then merge its calls, move them and drop them. */
static void mark_pure(const Translation *translation, LLVMValueRef function)
{
    static const char *const names[] = {"memory", "speculatable", "willreturn"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                native_attribute(translation, str(names[i]), 0));
}

static LLVMValueRef declare_function(Translation *translation, const Op *op)
{
    enum {
        ASYNCHRONOUS_TABLES = 2
    };
    const LLVMAttributeIndex whole = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    LLVMValueRef function = LLVMAddFunction(translation->module, symbol_name(op),
                                            native_type(translation, function_type(op)));
    LLVMSetFunctionCallConv(function, (unsigned)op_int_attr(op, "CConv"));
    add_signature_attributes(translation, op, function);
    const Attr *passed = op_attr(op, "passthrough");
    for (size_t i = 0; passed && i < passed->elements.count; i++)
        add_attribute(translation, function, whole, passed->elements.items[i]->text, 0);
    add_attribute(translation, function, whole, str("nounwind"), 0);
    if (op_has_attr(op, "no_inline"))
        add_attribute(translation, function, whole, str("noinline"), 0);
    if (llvm_has_hint(op, PURE_FUNCTION_HINT))
        mark_pure(translation, function);
    if (function_is_declaration(op))
        return function;
    set_linkage(translation, op, function);
    add_attribute(translation, function, whole, str("uwtable"), ASYNCHRONOUS_TABLES);
    if (translation->options->level == OPT_SIZE)
        add_attribute(translation, function, whole, str("optsize"), 0);
    return function;
}

static LLVMValueRef define_global(Translation *translation, const Op *op)
{
    const Type *type = op_attr(op, "global_type")->type;
    LLVMValueRef global =
        LLVMAddGlobal(translation->module, native_type(translation, type), symbol_name(op));
    LLVMSetGlobalConstant(global, op_has_attr(op, "constant"));
    if (op_has_attr(op, "alignment"))
        LLVMSetAlignment(global, (unsigned)op_int_attr(op, "alignment"));
    if (op_has_attr(op, "value")) {
        LLVMSetInitializer(global, native_constant(translation, op_attr(op, "value"), type));
        set_linkage(translation, op, global);
    }
    return global;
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
    for (size_t i = 1; i < op->successor_count; i++) {
        const Attr *value = attr_dense_element(op_attr(op, "case_values"), i - 1);
        LLVMAddCase(choice, native_constant(translation, value, selector->type),
                    take_edge(translation, op, i));
    }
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
    map_free(&translation->instructions);
    map_free(&translation->last_branches);
    vec_free(&translation->values);
    vec_free(&translation->operands);
}
