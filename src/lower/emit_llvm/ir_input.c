/* An input in LLVM's own syntax. It keeps its triple, its data layout and the processors of its
 * functions, unless a flag names others. */
#include "lower/emit_llvm/machine.h"
#include "lower/emit_llvm/translation.h"

#include <llvm-c/IRReader.h>

static LLVMModuleRef parse(Context *context, LLVMContextRef llvm, const Source *source)
{
    LLVMModuleRef module;
    char *message;
    LLVMMemoryBufferRef text =
        LLVMCreateMemoryBufferWithMemoryRange(source->text, source->length, source->name, true);
    if (!LLVMParseIRInContext(llvm, text, &module, &message))
        return module;
    report_llvm_error(context, "failed to parse LLVM IR", message);
    return NULL;
}

/* ---- The triple ---- */

/* Without the vendor, which changes nothing. */
static const char *essence_of(Context *context, const char *triple)
{
    Str rest = str(keep_message(context, LLVMNormalizeTargetTriple(triple)));
    Str architecture = str_split(&rest, '-');
    str_split(&rest, '-');
    return arena_format(context_arena(context), "%.*s-%.*s", STR_ARG(architecture), STR_ARG(rest));
}

static bool are_same_target(Context *context, const char *a, const char *b)
{
    return strcmp(essence_of(context, a), essence_of(context, b)) == 0;
}

bool adopt_triple(Context *context, const Source *llvm_ir, CodegenOptions *options)
{
    if (options->triple)
        return true;
    LLVMContextRef llvm = LLVMContextCreate();
    LLVMModuleRef module = parse(context, llvm, llvm_ir);
    const char *triple = module ? LLVMGetTarget(module) : "";
    if (*triple &&
        !are_same_target(context, triple, keep_message(context, LLVMGetDefaultTargetTriple())))
        options->triple = context_intern(context, str(triple));
    LLVMContextDispose(llvm);
    return module != NULL;
}

/* ---- The data layout ---- */

static bool lay_out_alike(LLVMContextRef llvm, LLVMTargetDataRef a, LLVMTargetDataRef b)
{
    LLVMTypeRef byte = LLVMInt8TypeInContext(llvm), real = LLVMDoubleTypeInContext(llvm);
    LLVMTypeRef types[] = {byte,
                           LLVMInt16TypeInContext(llvm),
                           LLVMInt32TypeInContext(llvm),
                           LLVMInt64TypeInContext(llvm),
                           LLVMHalfTypeInContext(llvm),
                           LLVMFloatTypeInContext(llvm),
                           real,
                           LLVMVectorType(real, 2),
                           LLVMPointerTypeInContext(llvm, 0),
                           LLVMStructTypeInContext(llvm, &byte, 1, false)};
    bool agree = LLVMByteOrder(a) == LLVMByteOrder(b);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        agree &= LLVMABISizeOfType(a, types[i]) == LLVMABISizeOfType(b, types[i]) &&
                 LLVMABIAlignmentOfType(a, types[i]) == LLVMABIAlignmentOfType(b, types[i]);
    return agree;
}

/* LLVM's code generator would put the machine's layout in its place without a word. */
static bool check_layout(const Translation *translation, const char *layout)
{
    LLVMTargetDataRef own = LLVMCreateTargetData(layout);
    bool agree =
        lay_out_alike(translation->llvm, own, LLVMGetModuleDataLayout(translation->module));
    LLVMDisposeTargetData(own);
    if (!agree)
        error_at(translation->context, UNKNOWN_LOCATION,
                 "the input's data layout `%s` does not suit the target `%s`", layout,
                 LLVMGetTarget(translation->module));
    return agree;
}

/* ---- The processors ---- */

#define FUNCTION_INDEX ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)

/* Its data is NULL if the function has no such attribute. */
static Str string_attribute(LLVMValueRef function, const char *name)
{
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, FUNCTION_INDEX, name, (unsigned)strlen(name));
    unsigned length = 0;
    const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    return (Str){attribute && !value ? "" : value, length};
}

static void forget_processor(LLVMValueRef function)
{
    static const char *const names[] = {"target-cpu", "target-features", "tune-cpu"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        LLVMRemoveStringAttributeAtIndex(function, FUNCTION_INDEX, names[i],
                                         (unsigned)strlen(names[i]));
}

/* A function that names only a processor would get the host's features with it. */
static void keep_processor(const Translation *translation, LLVMValueRef function)
{
    const CodegenOptions *options = translation->options;
    Str own = string_attribute(function, "target-features");
    const char *features = NULL;
    if (own.data && options->features)
        features = arena_format(context_arena(translation->context), "%.*s%s%s", STR_ARG(own),
                                own.length != 0 ? "," : "", options->features);
    else if (!own.data && !options->features && string_attribute(function, "target-cpu").data)
        features = complete_features(translation->context, options, &translation->target, "");
    if (features)
        LLVMAddTargetDependentFunctionAttr(function, "target-features", features);
}

bool load_llvm_ir(Translation *translation, const Source *source, LLVMTargetMachineRef machine)
{
    Context *context = translation->context;
    LLVMModuleRef module = translation->module = parse(context, translation->llvm, source);
    if (!module)
        return false;
    const char *triple = context_intern(context, str(LLVMGetTarget(module)));
    const char *layout = context_intern(context, str(LLVMGetDataLayoutStr(module)));
    if (!set_target(context, module, machine))
        return false;
    bool is_retargeted = *triple && !are_same_target(context, triple, LLVMGetTarget(module));
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (is_retargeted || translation->options->cpu)
            forget_processor(function);
        else
            keep_processor(translation, function);
    }
    if (is_retargeted)
        return true;
    if (*layout && !check_layout(translation, layout))
        return false;
    if (*layout)
        LLVMSetDataLayout(module, layout);
    if (*triple)
        LLVMSetTarget(module, triple);
    return true;
}
