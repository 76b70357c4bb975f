#include "lower/emit_llvm/machine.h"

#include "lower/emit_llvm/child.h"

#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>
#include <stdio.h>

bool report_llvm_error(Context *context, const char *what, char *message)
{
    error_at(context, UNKNOWN_LOCATION, "%s: %.*s", what, STR_ARG(str_trim(str(message))));
    LLVMDisposeMessage(message);
    return false;
}

const char *keep_message(Context *context, char *message)
{
    const char *kept = context_intern(context, str(message));
    LLVMDisposeMessage(message);
    return kept;
}

LLVMValueRef begin_procedure(LLVMModuleRef module, LLVMBuilderRef builder, const char *name)
{
    LLVMContextRef llvm = LLVMGetModuleContext(module);
    LLVMValueRef function = LLVMAddFunction(
        module, name, LLVMFunctionType(LLVMVoidTypeInContext(llvm), NULL, 0, false));
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(llvm, function, ""));
    return function;
}

/* LLVM cannot go on from here, and would exit with the status that means an error in the source. */
static void handle_fatal_error(const char *reason)
{
    fprintf(stderr, "error: LLVM cannot generate code: %s\n", reason);
    exit(2);
}

/* ---- The machine ---- */

#define INITIALIZE_TARGET(name)                                          \
    (LLVMInitialize##name##TargetInfo(), LLVMInitialize##name##Target(), \
     LLVMInitialize##name##TargetMC(), LLVMInitialize##name##AsmPrinter())

/* Only the 64-bit processors in common use. Every target that is linked in statically adds to the
 * time that each run takes to start. */
static void initialize_targets(bool is_foreign)
{
    if (!is_foreign) {
        LLVMInitializeNativeTarget();
        LLVMInitializeNativeAsmPrinter();
        return;
    }
#ifdef HAVE_TARGET_X86
    INITIALIZE_TARGET(X86);
#endif
#ifdef HAVE_TARGET_AArch64
    INITIALIZE_TARGET(AArch64);
#endif
#ifdef HAVE_TARGET_RISCV
    INITIALIZE_TARGET(RISCV);
#endif
#ifdef HAVE_TARGET_PowerPC
    INITIALIZE_TARGET(PowerPC);
#endif
}

static const char *base_features(const CodegenOptions *options, const Target *target)
{
    /* LLVM would assume no floats on RISC-V, and then use an ABI that links with no library of a
     * Linux distribution. A named processor has features of its own. */
    bool is_bare = strstr(target->triple, "-none") || strstr(target->triple, "-elf");
    bool is_generic = !options->cpu || str_starts_with(str(options->cpu), "generic");
    return target->architecture == ARCHITECTURE_RISCV && is_generic && !is_bare
               ? RISCV_BASE_FEATURES
               : "";
}

static const char *wanted_features(Context *context, const CodegenOptions *options,
                                   const Target *target)
{
    if (options->features || !target->is_host)
        return options->features ? options->features : "";
    const char *features = keep_message(context, LLVMGetHostCPUFeatures());
    if (!options->suits_valgrind || !strstr(features, "+sse2"))
        return features;
    return arena_format(context_arena(context), "%s,-avx512f,-avxvnni,-avxifma,-gfni", features);
}

/* Where x86 has an instruction that rounds to bfloat16, LLVM uses it, although it flushes
 * subnormals to zero. A result would then depend on the processor, and on whether it was folded. */
const char *complete_features(Context *context, const CodegenOptions *options, const Target *target,
                              const char *wanted)
{
    bool is_x86 = target->architecture == ARCHITECTURE_X86_64;
    const char *parts[] = {base_features(options, target), wanted,
                           is_x86 ? "-avx512bf16,-avxneconvert" : ""};
    const char *features = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        features = arena_format(context_arena(context), "%s%s%s", features,
                                *features && *parts[i] ? "," : "", parts[i]);
    return features;
}

Target name_target(Context *context, const CodegenOptions *options)
{
    Target target = target_for_triple(
        keep_message(context, options->triple ? LLVMNormalizeTargetTriple(options->triple)
                                              : LLVMGetDefaultTargetTriple()));
    target.is_host = is_for_host(options);
    if (target.is_host)
        target.cpu = keep_message(context, LLVMGetHostCPUName());
    else if (options->cpu)
        target.cpu = options->cpu;
    target.features =
        complete_features(context, options, &target, wanted_features(context, options, &target));
    return target;
}

#define LISTING_CPU "help"

typedef struct MachineRequest {
    const CodegenOptions *options;
    LLVMTargetRef target;
    const char *triple, *cpu, *features;
} MachineRequest;

static LLVMTargetMachineRef make_machine(const MachineRequest *request)
{
    static const LLVMCodeGenOptLevel levels[] = {[OPT_DEFAULT] = LLVMCodeGenLevelDefault,
                                                 [OPT_NONE] = LLVMCodeGenLevelNone,
                                                 [OPT_AGGRESSIVE] = LLVMCodeGenLevelAggressive,
                                                 [OPT_SIZE] = LLVMCodeGenLevelDefault};
    /* By default an object should link into anything, and today's linkers make PIEs. */
    static const LLVMRelocMode modes[] = {[RELOCATION_DEFAULT] = LLVMRelocPIC,
                                          [RELOCATION_PIC] = LLVMRelocPIC,
                                          [RELOCATION_STATIC] = LLVMRelocStatic,
                                          [RELOCATION_DYNAMIC_NO_PIC] = LLVMRelocDynamicNoPic};
    return LLVMCreateTargetMachine(request->target, request->triple, request->cpu,
                                   request->features, levels[request->options->level],
                                   modes[request->options->relocation], LLVMCodeModelDefault);
}

/* Only ever runs in a child process, so it frees nothing. */
static void compile_empty_function(const void *request)
{
    LLVMContextRef llvm = LLVMContextCreate();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("probe", llvm);
    LLVMSetTarget(module, ((const MachineRequest *)request)->triple);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(llvm);
    begin_procedure(module, builder, "empty");
    LLVMBuildRetVoid(builder);
    char *message;
    LLVMMemoryBufferRef object;
    LLVMTargetMachineEmitToMemoryBuffer(make_machine(request), module, LLVMObjectFile, &message,
                                        &object);
}

/* The name in a line such as "'+avx9' is not a recognized feature..."; else nothing. */
static Str unrecognized(Str said, const char *complaint)
{
    while (said.length != 0) {
        Str line = str_split(&said, '\n');
        if (!str_accept(&line, "'"))
            continue;
        Str name = str_split(&line, '\'');
        if (str_starts_with(line, complaint))
            return name;
    }
    return (Str){0};
}

/* Asked for the processor `help`, LLVM lists the real ones, and then the features. */
static void list_cpus(MachineRequest request, Text *names)
{
    Text said = {0};
    request.cpu = LISTING_CPU;
    Str rest =
        survives_in_child(compile_empty_function, &request, &said) ? text_str(&said) : (Str){0};
    while (rest.length != 0 && !str_starts_with(rest, "Available features")) {
        Str line = str_split(&rest, '\n');
        if (str_accept(&line, "  ")) {
            text_append_char(names, ' ');
            text_append_str(names, str_split(&line, ' '));
        }
    }
    text_free(&said);
}

static void report_unknown_cpu(Context *context, const MachineRequest *request)
{
    Text names = {0};
    list_cpus(*request, &names);
    error_at(context, UNKNOWN_LOCATION, "unknown --target-cpu `%s` for the target `%s`%s%s",
             request->options->cpu ? request->options->cpu : request->cpu, request->triple,
             names.length != 0 ? "\nnote: the choices are:" : "", text_string(&names));
    text_free(&names);
}

/* LLVM would go on without a name that it does not know. */
static bool check_request(Context *context, const MachineRequest *request)
{
    Text said = {0};
    bool survives = survives_in_child(compile_empty_function, request, &said);
    bool knows_cpu = strcmp(request->cpu, LISTING_CPU) != 0 &&
                     !unrecognized(text_str(&said), " is not a recognized processor").data;
    Str feature = unrecognized(text_str(&said), " is not a recognized feature");
    if (!knows_cpu)
        report_unknown_cpu(context, request);
    else if (feature.data)
        error_at(context, UNKNOWN_LOCATION, "unknown feature `%.*s` for the target `%s`",
                 STR_ARG(feature), request->triple);
    else if (!survives)
        error_at(context, UNKNOWN_LOCATION, "LLVM cannot make objects for the target `%s`",
                 request->triple);
    text_free(&said);
    return survives && knows_cpu && !feature.data;
}

LLVMTargetMachineRef create_machine(Context *context, const CodegenOptions *options,
                                    const Target *target)
{
    LLVMResetFatalErrorHandler();
    LLVMInstallFatalErrorHandler(handle_fatal_error);
    initialize_targets(options->triple != NULL);
    MachineRequest request = {options, NULL, target->triple, target->cpu, target->features};
    char *message;
    if (LLVMGetTargetFromTriple(request.triple, &request.target, &message)) {
        report_llvm_error(context, "unknown --target-triple", message);
        return NULL;
    }
    bool is_chosen = options->triple || options->cpu || options->features;
    return !is_chosen || check_request(context, &request) ? make_machine(&request) : NULL;
}

bool set_target(Context *context, LLVMModuleRef module, LLVMTargetMachineRef machine)
{
    const char *triple = keep_message(context, LLVMGetTargetMachineTriple(machine));
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
    LLVMSetTarget(module, triple);
    LLVMSetModuleDataLayout(module, layout);
    bool is_supported = LLVMPointerSize(layout) * 8 == INDEX_WIDTH;
    LLVMDisposeTargetData(layout);
    if (!is_supported)
        error_at(context, UNKNOWN_LOCATION, "the target `%s` does not have 64-bit pointers",
                 triple);
    return is_supported;
}

bool generate_code(Context *context, LLVMTargetMachineRef machine, LLVMModuleRef module,
                   LLVMCodeGenFileType form, Text *out)
{
    char *message;
    LLVMMemoryBufferRef buffer;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, form, &message, &buffer))
        return report_llvm_error(context, "LLVM cannot generate code", message);
    text_append_str(out, (Str){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)});
    LLVMDisposeMemoryBuffer(buffer);
    return true;
}
