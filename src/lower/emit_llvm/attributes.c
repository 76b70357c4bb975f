/* The attributes of symbols and calls. check_lowered() has refused those that are unsupported. */
#include "ir/attr_names.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/emit_llvm/translation.h"

#define WHOLE_FUNCTION ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)

/* `native` is a function or a call. */
static void attach(LLVMValueRef native, LLVMAttributeIndex index, LLVMAttributeRef attribute)
{
    (LLVMIsACallInst(native) ? LLVMAddCallSiteAttribute : LLVMAddAttributeAtIndex)(native, index,
                                                                                   attribute);
}

/* ---- Arguments and results ---- */

static unsigned kind_of(const ParameterAttr *def)
{
    const char *name = def->name + strlen("llvm.");
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

/* NULL for one that says nothing, or that LLVM would abort on. */
static LLVMAttributeRef parameter_attribute(Translation *translation, NamedAttr entry)
{
    const ParameterAttr *def = llvm_parameter_attr(entry.name);
    uint64_t number = entry.value->bits;
    if (!def || (def->flags & PARAMETER_IGNORED) || (def->kind == ATTR_INTEGER && number == 0) ||
        (strcmp(def->name, ALIGN_ATTR) == 0 && (!is_power_of_two(number) || number > INT32_MAX)))
        return NULL;
    if (def->kind == ATTR_TYPE)
        return LLVMCreateTypeAttribute(translation->llvm, kind_of(def),
                                       native_type(translation, entry.value->type));
    return LLVMCreateEnumAttribute(translation->llvm, kind_of(def), number);
}

/* `array` has a dictionary for each argument or result. */
static void add_parameter_attributes(Translation *translation, LLVMValueRef native,
                                     const Attr *array, LLVMAttributeIndex first_index)
{
    for (size_t i = 0; array && i < array->elements.count; i++) {
        NamedAttrList entries = array->elements.items[i]->entries;
        for (size_t j = 0; j < entries.count; j++) {
            LLVMAttributeRef attribute = parameter_attribute(translation, entries.items[j]);
            if (attribute)
                attach(native, first_index + (unsigned)i, attribute);
        }
    }
}

/* ---- Functions and calls ---- */

static void add_hint(const Translation *translation, LLVMValueRef native, const char *name)
{
    enum {
        ASYNCHRONOUS_TABLES = 2
    };
    uint64_t number = strcmp(name, "uwtable") == 0 ? ASYNCHRONOUS_TABLES : 0;
    attach(native, WHOLE_FUNCTION, native_attribute(translation, str(name), number));
}

void add_call_attributes(Translation *translation, const Op *op, LLVMValueRef native)
{
    static const char *const hints[][2] = {
        {"no_inline", "noinline"}, {"always_inline", "alwaysinline"}, {"inline_hint", "inlinehint"},
        {"no_unwind", "nounwind"}, {"will_return", "willreturn"},     {"convergent", "convergent"},
    };
    add_parameter_attributes(translation, native, op_find_attr(op, "res_attrs"),
                             LLVMAttributeReturnIndex);
    add_parameter_attributes(translation, native, op_find_attr(op, "arg_attrs"), 1);
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (op_find_attr(op, hints[i][0]))
            add_hint(translation, native, hints[i][1]);
    }
}

/* The alignment of a `byval` argument says where on the stack it goes. */
static void adopt_parameter(Translation *translation, const Attr *dictionary, LLVMValueRef call,
                            LLVMAttributeIndex index)
{
    bool is_copied = dictionary_get(dictionary, BYVAL_ATTR) != NULL;
    for (size_t i = 0; i < dictionary->entries.count; i++) {
        NamedAttr entry = dictionary->entries.items[i];
        LLVMAttributeRef attribute = parameter_attribute(translation, entry);
        if (attribute &&
            (is_copied || (llvm_parameter_attr(entry.name)->flags & PARAMETER_IN_CONVENTION)))
            attach(call, index, attribute);
    }
}

void adopt_convention(Translation *translation, const Op *callee, LLVMValueRef call)
{
    LLVMSetInstructionCallConv(call, (unsigned)op_int_attr(callee, "CConv"));
    const Attr *lists[] = {op_attr(callee, "res_attrs"), op_attr(callee, "arg_attrs")};
    for (unsigned first_index = 0; first_index < COUNT_OF(lists); first_index++) {
        const Attr *list = lists[first_index];
        for (unsigned i = 0; list && i < list->elements.count; i++)
            adopt_parameter(translation, list->elements.items[i], call, first_index + i);
    }
}

/* LLVM may then merge its calls, move them and drop them. */
static void mark_pure(const Translation *translation, LLVMValueRef function)
{
    add_hint(translation, function, "memory");
    add_hint(translation, function, "speculatable");
    add_hint(translation, function, "willreturn");
}

void add_function_attributes(Translation *translation, const Op *op, LLVMValueRef function)
{
    LLVMSetFunctionCallConv(function, (unsigned)op_int_attr(op, "CConv"));
    add_call_attributes(translation, op, function);
    const Attr *passed = op_attr(op, "passthrough");
    for (size_t i = 0; passed && i < passed->elements.count; i++) {
        Str hint = passed->elements.items[i]->text;
        if (str_is(hint, PURE_FUNCTION_HINT))
            mark_pure(translation, function);
        else
            add_hint(translation, function, hint.data);
    }
    add_hint(translation, function, "nounwind");
    if (function_is_declaration(op))
        return;
    add_hint(translation, function, "uwtable");
    if (op_has_attr(op, "optimize_none") || llvm_has_hint(op, "optnone")) {
        add_hint(translation, function, "optnone");
        add_hint(translation, function, "noinline");
    } else if (translation->options->level == OPT_SIZE) {
        add_hint(translation, function, "optsize");
    }
}

/* ---- Symbols ---- */

static LLVMLinkage linkage_of(const Translation *translation, const Op *definition)
{
    static const LLVMLinkage linkages[] = {
        [LINKAGE_EXTERNAL] = LLVMExternalLinkage, [LINKAGE_PRIVATE] = LLVMPrivateLinkage,
        [LINKAGE_INTERNAL] = LLVMInternalLinkage, [LINKAGE_LINKONCE_ODR] = LLVMLinkOnceODRLinkage,
        [LINKAGE_WEAK_ODR] = LLVMWeakODRLinkage,  [LINKAGE_WEAK] = LLVMWeakAnyLinkage,
    };
    int64_t linkage = op_int_attr(definition, "linkage");
    bool stays = linkage == LINKAGE_PRIVATE || is_exported(translation->options, definition) ||
                 llvm_concerns_linker(definition);
    return stays ? linkages[linkage] : LLVMInternalLinkage;
}

void add_symbol_attributes(const Translation *translation, const Op *op, bool is_defined,
                           LLVMValueRef symbol)
{
    LLVMLinkage linkage = is_defined ? linkage_of(translation, op) : LLVMExternalLinkage;
    LLVMSetLinkage(symbol, linkage);
    if (linkage != LLVMPrivateLinkage && linkage != LLVMInternalLinkage)
        LLVMSetVisibility(symbol, (LLVMVisibility)op_int_attr(op, "visibility_"));
    LLVMSetUnnamedAddress(symbol, (LLVMUnnamedAddr)op_int_attr(op, "unnamed_addr"));
    if (op_has_attr(op, "section"))
        LLVMSetSection(symbol, op_string_attr(op, "section"));
    if (op_has_attr(op, "alignment"))
        LLVMSetAlignment(symbol, (unsigned)op_int_attr(op, "alignment"));
}
