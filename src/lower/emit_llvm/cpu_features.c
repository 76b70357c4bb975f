#include "lower/emit_llvm/cpu_features.h"

#include "lower/emit_llvm/machine.h"
#include "lower/host.h"

#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>

/* ---- Asking LLVM's inliner, which inlines a function only into one that has all its features ----
 */

static LLVMValueRef add_empty_function(LLVMModuleRef module, LLVMBuilderRef builder)
{
    LLVMValueRef function = begin_procedure(module, builder, "probe");
    LLVMBuildRetVoid(builder);
    return function;
}

static LLVMValueRef add_callee_needing(LLVMValueRef caller, LLVMBuilderRef builder,
                                       const Target *target, const char *feature)
{
    LLVMValueRef callee = add_empty_function(LLVMGetGlobalParent(caller), builder);
    Text list = {0};
    text_format(&list, "%s%s+%s", target->features, *target->features ? "," : "", feature);
    LLVMAddTargetDependentFunctionAttr(callee, "target-features", text_string(&list));
    text_free(&list);
    LLVMPositionBuilderBefore(builder, LLVMGetLastInstruction(LLVMGetEntryBasicBlock(caller)));
    LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, NULL, 0, "");
    return callee;
}

static void run_inliner(LLVMModuleRef module, LLVMTargetMachineRef machine)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, "inline", machine, options);
    if (error)
        LLVMConsumeError(error);
    LLVMDisposePassBuilderOptions(options);
}

static uint64_t probe_features(const Target *target, LLVMTargetMachineRef machine,
                               const char *const *names, size_t count)
{
    LLVMContextRef llvm = LLVMContextCreate();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("probe", llvm);
    LLVMSetTarget(module, target->triple);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(llvm);
    LLVMValueRef caller = add_empty_function(module, builder), callees[MAX_FEATURES_ASKED];
    for (size_t i = 0; i < count; i++)
        callees[i] = add_callee_needing(caller, builder, target, names[i]);
    run_inliner(module, machine);
    uint64_t present = 0;
    for (size_t i = 0; i < count; i++)
        present |= (uint64_t)!LLVMGetFirstUse(callees[i]) << i;
    LLVMDisposeBuilder(builder);
    LLVMContextDispose(llvm);
    return present;
}

/* ---- Reading an x86 host's list, which names every feature and so spares most runs the probe ----
 */

static bool lists_every_feature(const CodegenOptions *options, const Target *target)
{
    return target->architecture == ARCHITECTURE_X86_64 && target->is_host && !options->features;
}

/* Whether the last mention of the feature has a `+`. */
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
static bool has_listed_feature(const void *target, const char *name)
{
    Str list = str(((const Target *)target)->features);
    return is_listed(list, name) &&
           (!str_starts_with(str(name), "avx512") || is_listed(list, "avx512f"));
}

uint64_t find_features(const CodegenOptions *options, const Target *target,
                       LLVMTargetMachineRef machine, const char *const *names, size_t count)
{
    assert(count <= MAX_FEATURES_ASKED);
    if (!lists_every_feature(options, target))
        return probe_features(target, machine, names, count);
    uint64_t present = 0;
    for (size_t i = 0; i < count; i++)
        present |= (uint64_t)has_listed_feature(target, names[i]) << i;
    return present;
}

/* ---- Detection ---- */

typedef struct FeatureProbe {
    const Target *target;
    LLVMTargetMachineRef machine;
} FeatureProbe;

static bool has_probed_feature(const void *data, const char *name)
{
    const FeatureProbe *probe = data;
    return probe_features(probe->target, probe->machine, &name, 1) != 0;
}

static bool probe_vectors(Context *context, const CodegenOptions *options, Target *target)
{
    FeatureProbe probe = {target, create_machine(context, options, target)};
    if (!probe.machine)
        return false;
    target_choose_vectors(target, has_probed_feature, &probe);
    LLVMDisposeTargetMachine(probe.machine);
    return true;
}

bool detect_target(Context *context, const CodegenOptions *options, Target *target)
{
    *target = name_target(context, options);
    detect_host_resources(target);
    if (lists_every_feature(options, target))
        target_choose_vectors(target, has_listed_feature, target);
    else if (target_has_optional_vectors(target))
        return probe_vectors(context, options, target);
    return true;
}
