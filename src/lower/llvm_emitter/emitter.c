/* The back end on LLVM-C: the target machine, LLVM's optimizer, and its output. */
#include "lower/llvm_emitter/translation.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>

const char *native_backend_name(void)
{
    return "LLVM " LLVM_VERSION_STRING;
}

const char *native_c_compiler(void)
{
    return "cc";
}

/* Takes over a message that LLVM made, and returns false. */
static bool report(Context *context, const char *what, char *message)
{
    error_at(context, UNKNOWN_LOCATION, "%s: %.*s", what, STR_ARG(str_trim(str(message))));
    LLVMDisposeMessage(message);
    return false;
}

static const char *keep_message(Context *context, char *message)
{
    const char *kept = context_intern(context, str(message));
    LLVMDisposeMessage(message);
    return kept;
}

/* ---- The target ---- */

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

static bool is_for_host(const CodegenOptions *options)
{
    return options->cpu ? strcmp(options->cpu, "native") == 0 : !options->triple;
}

static const char *target_triple(Context *context, const CodegenOptions *options)
{
    return keep_message(context, options->triple ? LLVMNormalizeTargetTriple(options->triple)
                                                 : LLVMGetDefaultTargetTriple());
}

static const char *target_cpu(Context *context, const CodegenOptions *options)
{
    if (is_for_host(options))
        return keep_message(context, LLVMGetHostCPUName());
    return options->cpu ? options->cpu : "";
}

static const char *target_features(Context *context, const CodegenOptions *options)
{
    if (options->features || !is_for_host(options))
        return options->features ? options->features : "";
    const char *features = keep_message(context, LLVMGetHostCPUFeatures());
    if (!options->suits_valgrind || !strstr(features, "+sse2"))
        return features;
    return arena_format(context_arena(context), "%s,-avx512f,-avxvnni,-avxifma,-gfni", features);
}

unsigned native_register_bits(Context *context, const CodegenOptions *options)
{
    return register_bits_of(target_triple(context, options), target_cpu(context, options),
                            target_features(context, options));
}

static LLVMTargetMachineRef create_machine(Context *context, const CodegenOptions *options)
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
    initialize_targets(options->triple != NULL);
    const char *triple = target_triple(context, options);
    LLVMTargetRef target;
    char *message;
    if (LLVMGetTargetFromTriple(triple, &target, &message)) {
        report(context, "unknown --target-triple", message);
        return NULL;
    }
    return LLVMCreateTargetMachine(target, triple, target_cpu(context, options),
                                   target_features(context, options), levels[options->level],
                                   modes[options->relocation], LLVMCodeModelDefault);
}

static bool set_target(Context *context, LLVMModuleRef module, LLVMTargetMachineRef machine)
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

/* ---- The module ---- */

static bool load(Translation *translation, NativeInput input, LLVMTargetMachineRef machine)
{
    Context *context = translation->context;
    char *message = NULL;
    if (input.llvm_ir) {
        const Source *source = input.llvm_ir;
        LLVMMemoryBufferRef text =
            LLVMCreateMemoryBufferWithMemoryRange(source->text, source->length, source->name, true);
        if (LLVMParseIRInContext(translation->llvm, text, &translation->module, &message))
            return report(context, "failed to parse LLVM IR", message);
    } else {
        LLVMContextSetDiscardValueNames(translation->llvm, true);
        translation->module =
            LLVMModuleCreateWithNameInContext(translation->options->source_name, translation->llvm);
    }
    if (!set_target(context, translation->module, machine))
        return false;
    if (input.module)
        translate_module(translation, input.module);
    if (LLVMVerifyModule(translation->module, LLVMReturnStatusAction, &message))
        return report(context, "LLVM rejects the module", message);
    LLVMDisposeMessage(message);
    return true;
}

static bool run_passes(const Translation *translation, LLVMTargetMachineRef machine,
                       const char *pipeline)
{
    OptLevel level = translation->options->level;
    LLVMPassBuilderOptionsRef tuning = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopVectorization(tuning, level != OPT_NONE);
    LLVMPassBuilderOptionsSetSLPVectorization(tuning, level != OPT_NONE);
    LLVMErrorRef error = LLVMRunPasses(translation->module, pipeline, machine, tuning);
    LLVMDisposePassBuilderOptions(tuning);
    if (!error)
        return true;
    char *message = LLVMGetErrorMessage(error);
    error_at(translation->context, UNKNOWN_LOCATION, "LLVM's optimizer failed: %s", message);
    LLVMDisposeErrorMessage(message);
    return false;
}

static bool optimize(const Translation *translation, LLVMTargetMachineRef machine)
{
    static const char *const pipelines[] = {[OPT_DEFAULT] = "default<O2>",
                                            [OPT_NONE] = "default<O0>",
                                            [OPT_AGGRESSIVE] = "default<O3>",
                                            [OPT_SIZE] = "default<Os>"};
    const CodegenOptions *options = translation->options;
    if (!run_passes(translation, machine, pipelines[options->level]))
        return false;
    bool wants_speed = options->level == OPT_DEFAULT || options->level == OPT_AGGRESSIVE;
    if (wants_speed && options->links_page_allocator && link_allocator_fast_paths(translation))
        return run_passes(translation, machine, "always-inline,function(early-cse),globaldce");
    return true;
}

static bool write_out(const Translation *translation, LLVMTargetMachineRef machine, NativeForm form,
                      Text *out)
{
    char *message;
    LLVMMemoryBufferRef buffer;
    if (form == NATIVE_LLVM_IR) {
        message = LLVMPrintModuleToString(translation->module);
        text_append(out, message);
        LLVMDisposeMessage(message);
        return true;
    }
    if (LLVMTargetMachineEmitToMemoryBuffer(
            machine, translation->module, form == NATIVE_OBJECT ? LLVMObjectFile : LLVMAssemblyFile,
            &message, &buffer))
        return report(translation->context, "LLVM cannot generate code", message);
    text_append_str(out, (Str){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)});
    LLVMDisposeMemoryBuffer(buffer);
    return true;
}

/* Without a handler, LLVM would print an error of its own and end the process. */
static void handle_diagnostic(LLVMDiagnosticInfoRef info, void *context)
{
    if (LLVMGetDiagInfoSeverity(info) == LLVMDSError)
        report(context, "LLVM", LLVMGetDiagInfoDescription(info));
}

/* LLVM cannot go on from here, and would exit with the status that means an error in the source. */
static void handle_fatal_error(const char *reason)
{
    fprintf(stderr, "error: LLVM cannot generate code: %s\n", reason);
    exit(2);
}

bool emit_native(Context *context, NativeInput input, const CodegenOptions *options,
                 NativeForm form, Text *out)
{
    LLVMResetFatalErrorHandler();
    LLVMInstallFatalErrorHandler(handle_fatal_error);
    LLVMTargetMachineRef machine = create_machine(context, options);
    if (!machine)
        return false;
    Translation translation = {context, options, .llvm = LLVMContextCreate()};
    LLVMContextSetDiagnosticHandler(translation.llvm, handle_diagnostic, context);
    bool succeeded = load(&translation, input, machine) && optimize(&translation, machine) &&
                     write_out(&translation, machine, form, out);
    LLVMContextDispose(translation.llvm); /* And with it the module. */
    LLVMDisposeTargetMachine(machine);
    return succeeded && !diag_sink_has_error(context_sink(context));
}
