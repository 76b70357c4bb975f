/* Makes a program test, before any of its code runs, that the processor has the features that it
 * was compiled for. runtime/processor.c is the other half. */
#include "lower/emit_llvm/target.h"
#include "lower/emit_llvm/translation.h"

#include <llvm-c/Transforms/PassBuilder.h>

/* The runtime's too: see runtime/runtime.h. */
typedef enum FeatureWord {
    HWCAP,
    HWCAP2,
    CPUID_1_ECX,
    CPUID_7_EBX,
    CPUID_7_ECX,
    CPUID_7_EDX,
    CPUID_7_1_EAX,
    CPUID_EXTENDED_ECX,
    XCR0,
} FeatureWord;

typedef struct Feature {
    const char *name; /* LLVM's. */
    FeatureWord word;
    unsigned bit;
} Feature;

/* Those that LLVM uses unasked, and that a program can ask the processor about. The oldest come
 * first. An instruction of any other is caught when it traps. */

/* clang-format off */
static const Feature x86_features[] = {
    {"sse3", CPUID_1_ECX, 0}, {"ssse3", CPUID_1_ECX, 9}, {"sse4.1", CPUID_1_ECX, 19},
    {"sse4.2", CPUID_1_ECX, 20}, {"popcnt", CPUID_1_ECX, 23}, {"avx", CPUID_1_ECX, 28},
    {"avx", XCR0, 2}, {"f16c", CPUID_1_ECX, 29}, {"avx2", CPUID_7_EBX, 5}, {"fma", CPUID_1_ECX, 12},
    {"bmi", CPUID_7_EBX, 3}, {"bmi2", CPUID_7_EBX, 8}, {"lzcnt", CPUID_EXTENDED_ECX, 5},
    {"movbe", CPUID_1_ECX, 22}, {"avx512f", CPUID_7_EBX, 16}, {"avx512f", XCR0, 7},
    {"avx512cd", CPUID_7_EBX, 28}, {"avx512bw", CPUID_7_EBX, 30}, {"avx512dq", CPUID_7_EBX, 17},
    {"avx512vl", CPUID_7_EBX, 31}, {"avx512ifma", CPUID_7_EBX, 21}, {"avx512vbmi", CPUID_7_ECX, 1},
    {"avx512vbmi2", CPUID_7_ECX, 6}, {"avx512vnni", CPUID_7_ECX, 11},
    {"avx512bitalg", CPUID_7_ECX, 12}, {"avx512vpopcntdq", CPUID_7_ECX, 14},
    {"gfni", CPUID_7_ECX, 8}, {"avx512fp16", CPUID_7_EDX, 23}, {"avxvnni", CPUID_7_1_EAX, 4},
    {"avxifma", CPUID_7_1_EAX, 23}, {0},
};
static const Feature aarch64_features[] = {
    {"lse", HWCAP, 8}, {"fullfp16", HWCAP, 10}, {"rdm", HWCAP, 12}, {"complxnum", HWCAP, 14},
    {"rcpc", HWCAP, 15}, {"dotprod", HWCAP, 20}, {"sve", HWCAP, 22}, {"sve2", HWCAP2, 1},
    {"i8mm", HWCAP2, 13}, {"bf16", HWCAP2, 14}, {0},
};
static const Feature riscv_features[] = {{"v", HWCAP, 'v' - 'a'}, {0}};
static const Feature powerpc_features[] = {
    {"altivec", HWCAP, 28}, {"vsx", HWCAP, 7}, {"power8-vector", HWCAP2, 31},
    {"power9-vector", HWCAP2, 23}, {"power10-vector", HWCAP2, 18}, {0},
};
/* clang-format on */

typedef struct Architecture {
    const char *prefix;              /* Of its triples. */
    const char *oldest_cpu, *basics; /* What the check itself is compiled for. */
    const Feature *features;
} Architecture;

static const Architecture architectures[] = {
    {"x86_64", "x86-64", "", x86_features},
    {"aarch64", "generic", "", aarch64_features},
    {"riscv64", "generic-rv64", RISCV_BASE_FEATURES, riscv_features},
    {"powerpc64", "ppc64", "", powerpc_features},
};

static const Architecture *architecture_of(LLVMModuleRef module)
{
    const char *triple = LLVMGetTarget(module);
    for (size_t i = 0; strstr(triple, "-linux") && i < COUNT_OF(architectures); i++) {
        if (str_starts_with(str(triple), architectures[i].prefix))
            return &architectures[i];
    }
    return NULL;
}

static LLVMTypeRef procedure_type(LLVMModuleRef module, LLVMTypeRef *parameters, unsigned count)
{
    return LLVMFunctionType(LLVMVoidTypeInContext(LLVMGetModuleContext(module)), parameters, count,
                            false);
}

static LLVMValueRef begin_procedure(LLVMModuleRef module, LLVMBuilderRef builder, const char *name)
{
    LLVMValueRef function = LLVMAddFunction(module, name, procedure_type(module, NULL, 0));
    LLVMPositionBuilderAtEnd(
        builder, LLVMAppendBasicBlockInContext(LLVMGetModuleContext(module), function, ""));
    return function;
}

/* ---- What the machine has. Both ways give a bit for each of an architecture's features. ---- */

/* LLVM-C does not tell what a processor's name or a feature implies. But LLVM inlines a function
 * only into one that has all of its features. */
static uint64_t probe_features(const Translation *translation, LLVMTargetMachineRef machine,
                               const Feature *features, const char *list)
{
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("probe", translation->llvm);
    LLVMSetTarget(module, LLVMGetTarget(translation->module));
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(translation->llvm);
    LLVMValueRef caller = begin_procedure(module, builder, "caller");
    NativeValues callees = {0};
    for (const Feature *feature = features; feature->name; feature++) {
        LLVMValueRef callee = begin_procedure(module, builder, "callee");
        LLVMBuildRetVoid(builder);
        LLVMAddTargetDependentFunctionAttr(callee, "target-features",
                                           arena_format(context_arena(translation->context),
                                                        "%s%s+%s", list, *list ? "," : "",
                                                        feature->name));
        LLVMPositionBuilderAtEnd(builder, LLVMGetEntryBasicBlock(caller));
        LLVMBuildCall2(builder, procedure_type(module, NULL, 0), callee, NULL, 0, "");
        vec_push(&callees, callee);
    }
    LLVMBuildRetVoid(builder);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, "inline", machine, options);
    if (error)
        LLVMConsumeError(error);
    uint64_t present = 0;
    for (size_t i = 0; i < callees.count; i++)
        present |= (uint64_t)!LLVMGetFirstUse(callees.items[i]) << i;
    vec_free(&callees);
    LLVMDisposePassBuilderOptions(options);
    LLVMDisposeBuilder(builder);
    LLVMDisposeModule(module);
    return present;
}

/* Whether the last word on the feature is a `+`. */
static bool is_listed(Str list, const char *name)
{
    bool is_on = false;
    while (list.length != 0) {
        Str item = str_split(&list, ',');
        if (item.length != 0 && str_is(str_drop(item, 1), name))
            is_on = *item.data == '+';
    }
    return is_on;
}

/* Without its foundation, the rest of AVX-512 is off too. */
static uint64_t listed_x86_features(Str list)
{
    uint64_t present = 0;
    for (size_t i = 0; x86_features[i].name; i++) {
        const char *name = x86_features[i].name;
        if (is_listed(list, name) &&
            (!str_starts_with(str(name), "avx512") || is_listed(list, "avx512f")))
            present |= UINT64_C(1) << i;
    }
    return present;
}

/* An x86 host's list names every feature, which spares most runs the probe. */
static uint64_t find_features(const Translation *translation, LLVMTargetMachineRef machine,
                              const Feature *features)
{
    const CodegenOptions *options = translation->options;
    const char *list =
        keep_message(translation->context, LLVMGetTargetMachineFeatureString(machine));
    return features == x86_features && is_for_host(options) && !options->features
               ? listed_x86_features(str(list))
               : probe_features(translation, machine, features, list);
}

/* ---- The check ---- */

static void require_feature(const Translation *translation, LLVMBuilderRef builder, Feature feature)
{
    static const char name[] = "__reussir_require_feature";
    LLVMModuleRef module = translation->module;
    LLVMTypeRef i64 = LLVMInt64TypeInContext(translation->llvm);
    LLVMTypeRef parameters[] = {i64, i64, LLVMPointerTypeInContext(translation->llvm, 0)};
    LLVMTypeRef type = procedure_type(module, parameters, COUNT_OF(parameters));
    LLVMValueRef require = LLVMGetNamedFunction(module, name);
    LLVMValueRef arguments[] = {LLVMConstInt(i64, feature.word, false),
                                LLVMConstInt(i64, feature.bit, false),
                                LLVMBuildGlobalString(builder, feature.name, "")};
    LLVMBuildCall2(builder, type, require ? require : LLVMAddFunction(module, name, type),
                   arguments, COUNT_OF(arguments), "");
}

/* The number puts it before the constructors that a program may have. */
static void run_at_start(LLVMModuleRef module, LLVMValueRef function)
{
    LLVMValueRef entry = LLVMAddGlobal(module, LLVMTypeOf(function), "rrc.check_processor.entry");
    LLVMSetInitializer(entry, function);
    LLVMSetLinkage(entry, LLVMInternalLinkage);
    LLVMSetSection(entry, ".init_array.00099");
    LLVMSetAlignment(entry, INDEX_WIDTH / 8);
}

/* The functions of a `.ll` file may all name processors of their own. */
static bool has_code_for_machine(LLVMModuleRef module)
{
    static const char cpu[] = "target-cpu";
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (!LLVMIsDeclaration(function) &&
            !LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, cpu,
                                           sizeof cpu - 1))
            return true;
    }
    return false;
}

void add_processor_check(const Translation *translation, LLVMTargetMachineRef machine)
{
    const Architecture *architecture = architecture_of(translation->module);
    if (!architecture || !has_code_for_machine(translation->module))
        return;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(translation->llvm);
    LLVMValueRef check = begin_procedure(translation->module, builder, "rrc.check_processor");
    LLVMSetLinkage(check, LLVMInternalLinkage);
    LLVMAddTargetDependentFunctionAttr(check, "target-cpu", architecture->oldest_cpu);
    LLVMAddTargetDependentFunctionAttr(check, "target-features", architecture->basics);
    uint64_t present = find_features(translation, machine, architecture->features);
    for (size_t i = 0; architecture->features[i].name; i++) {
        if ((present >> i) & 1)
            require_feature(translation, builder, architecture->features[i]);
    }
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
    run_at_start(translation->module, check);
}
