/* Makes a program test, before any of its code runs, that the processor has the features that it
 * was compiled for. runtime/processor.c is the other half. */
#include "lower/emit_llvm/cpu_features.h"
#include "lower/emit_llvm/machine.h"
#include "lower/emit_llvm/translation.h"

/* These must match runtime/runtime.h. */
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

typedef struct FeatureCheck {
    const char *oldest_cpu, *basics; /* What the check itself is compiled for. */
    const Feature *features;
} FeatureCheck;

/* NULL if there is none for the target. */
static const FeatureCheck *check_for(const Target *target)
{
    static const FeatureCheck checks[] = {
        [ARCHITECTURE_X86_64] = {"x86-64", "", x86_features},
        [ARCHITECTURE_AARCH64] = {"generic", "", aarch64_features},
        [ARCHITECTURE_RISCV] = {"generic-rv64", RISCV_BASE_FEATURES, riscv_features},
        [ARCHITECTURE_POWERPC] = {"ppc64", "", powerpc_features},
    };
    bool is_known = target->architecture != ARCHITECTURE_OTHER && strstr(target->triple, "-linux");
    return is_known ? &checks[target->architecture] : NULL;
}

/* ---- The check ---- */

static void require_feature(const Translation *translation, LLVMBuilderRef builder, Feature feature)
{
    static const char name[] = "__reussir_require_feature";
    LLVMModuleRef module = translation->module;
    LLVMTypeRef i64 = LLVMInt64TypeInContext(translation->llvm);
    LLVMTypeRef parameters[] = {i64, i64, LLVMPointerTypeInContext(translation->llvm, 0)};
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(translation->llvm), parameters,
                                        COUNT_OF(parameters), false);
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

static void require_features(const Translation *translation, LLVMTargetMachineRef machine,
                             LLVMBuilderRef builder, const Feature *features)
{
    const char *names[MAX_FEATURES_ASKED] = {0};
    size_t count = 0;
    for (; features[count].name; count++)
        names[count] = features[count].name;
    uint64_t present =
        find_features(translation->options, &translation->target, machine, names, count);
    for (size_t i = 0; i < count; i++) {
        if ((present >> i) & 1)
            require_feature(translation, builder, features[i]);
    }
}

void add_processor_check(const Translation *translation, LLVMTargetMachineRef machine)
{
    const FeatureCheck *check = check_for(&translation->target);
    if (!check || !has_code_for_machine(translation->module))
        return;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(translation->llvm);
    LLVMValueRef function = begin_procedure(translation->module, builder, "rrc.check_processor");
    LLVMSetLinkage(function, LLVMInternalLinkage);
    LLVMAddTargetDependentFunctionAttr(function, "target-cpu", check->oldest_cpu);
    LLVMAddTargetDependentFunctionAttr(function, "target-features", check->basics);
    require_features(translation, machine, builder, check->features);
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
    run_at_start(translation->module, function);
}
