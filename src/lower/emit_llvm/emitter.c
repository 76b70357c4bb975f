/* The back end on LLVM-C: loading a module, LLVM's optimizer, and its output. */
#include "dialect/reussir/reussir.h"
#include "lower/emit_llvm/cpu_features.h"
#include "lower/emit_llvm/machine.h"
#include "lower/emit_llvm/translation.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>

const char *native_c_compiler(void)
{
    return "cc";
}

static bool translate(Translation *translation, const Op *module, LLVMTargetMachineRef machine)
{
    LLVMContextSetDiscardValueNames(translation->llvm, true);
    translation->module =
        LLVMModuleCreateWithNameInContext(translation->options->source_name, translation->llvm);
    if (!set_target(translation->context, translation->module, machine))
        return false;
    translate_module(translation, module);
    extend_c_integers(translation, module);
    return true;
}

static bool load(Translation *translation, NativeInput input, LLVMTargetMachineRef machine)
{
    Context *context = translation->context;
    char *message = NULL;
    if (!(input.llvm_ir ? load_llvm_ir(translation, input.llvm_ir, machine)
                        : translate(translation, input.module, machine)))
        return false;
    if (LLVMVerifyModule(translation->module, LLVMReturnStatusAction, &message))
        return report_llvm_error(context, "LLVM rejects the module", message);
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

/* A program for another target is linked by the user, from an object. */
static bool is_program(const Translation *translation)
{
    LLVMValueRef entry = LLVMGetNamedFunction(translation->module, REUSSIR_MAIN_SYMBOL);
    Product product = translation->options->product;
    return product == PRODUCT_EXECUTABLE ||
           (product == PRODUCT_OBJECT && entry && !LLVMIsDeclaration(entry));
}

static bool is_vector_division(LLVMValueRef instruction)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    return (opcode == LLVMSDiv || opcode == LLVMUDiv || opcode == LLVMSRem || opcode == LLVMURem) &&
           LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVectorTypeKind;
}

static bool divides_vectors(LLVMModuleRef module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            for (LLVMValueRef each = LLVMGetFirstInstruction(block); each;
                 each = LLVMGetNextInstruction(each))
                if (is_vector_division(each))
                    return true;
    return false;
}

/* Unless it optimizes, LLVM's instruction selector can recurse for ever on a division of vectors
 * with equal lanes. */
static bool avoid_unoptimized_division(const Translation *translation,
                                       LLVMTargetMachineRef *machine)
{
    CodegenOptions options = *translation->options;
    if (options.level != OPT_NONE || !divides_vectors(translation->module))
        return true;
    options.level = OPT_DEFAULT;
    LLVMTargetMachineRef optimizing =
        create_machine(translation->context, &options, &translation->target);
    if (!optimizing)
        return false;
    LLVMDisposeTargetMachine(*machine);
    *machine = optimizing;
    return true;
}

static bool write_out(const Translation *translation, LLVMTargetMachineRef machine, NativeForm form,
                      Text *out)
{
    if (form != NATIVE_LLVM_IR && is_program(translation))
        add_processor_check(translation, machine);
    if (form != NATIVE_LLVM_IR)
        return generate_code(translation->context, machine, translation->module,
                             form == NATIVE_OBJECT ? LLVMObjectFile : LLVMAssemblyFile, out);
    char *text = LLVMPrintModuleToString(translation->module);
    text_append(out, text);
    LLVMDisposeMessage(text);
    return true;
}

/* Without a handler, LLVM would print an error of its own and end the process. */
static void handle_diagnostic(LLVMDiagnosticInfoRef info, void *context)
{
    if (LLVMGetDiagInfoSeverity(info) == LLVMDSError)
        report_llvm_error(context, "LLVM", LLVMGetDiagInfoDescription(info));
}

static bool emit(Context *context, NativeInput input, const CodegenOptions *options,
                 NativeForm form, Text *out)
{
    Target target = name_target(context, options);
    LLVMTargetMachineRef machine = create_machine(context, options, &target);
    if (!machine)
        return false;
    Translation translation = {context, options, target, .llvm = LLVMContextCreate()};
    LLVMContextSetDiagnosticHandler(translation.llvm, handle_diagnostic, context);
    bool succeeded = load(&translation, input, machine) && optimize(&translation, machine) &&
                     avoid_unoptimized_division(&translation, &machine) &&
                     write_out(&translation, machine, form, out);
    LLVMContextDispose(translation.llvm); /* And with it the module. */
    LLVMDisposeTargetMachine(machine);
    return succeeded && !diag_sink_has_error(context_sink(context));
}

const Backend native_backend = {
    .name = "LLVM " LLVM_VERSION_STRING,
    .detect_target = detect_target,
    .adopt_triple = adopt_triple,
    .emit = emit,
};
