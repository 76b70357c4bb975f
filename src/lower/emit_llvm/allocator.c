/* Links the allocator's fast paths, which allocator.ll holds, into the code that calls them.
 *
 * They depend on how the runtime lays out its heap, so this is only for output that rrc links with
 * the runtime itself. An object file keeps its calls, and works with any later runtime.
 *
 * It comes after LLVM's optimizer, which knows more about a call that returns fresh memory than
 * about a block taken off a list. */
#include "embedded.h"
#include "lower/emit_llvm/translation.h"

#include <llvm-c/IRReader.h>
#include <llvm-c/Linker.h>

static const unsigned char fast_paths[] = {EMBEDDED_ALLOCATOR_LL};

/* A slow path saves the registers itself, so that its callers need not spill around it. Only some
 * of LLVM's targets have a calling convention for that. */
#if defined(__x86_64__) || defined(__aarch64__)
static const LLVMCallConv slow_path_convention = LLVMPreserveMostCallConv;
#else
static const LLVMCallConv slow_path_convention = LLVMCCallConv;
#endif

static void mark_slow_path(LLVMModuleRef module, const char *name)
{
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    LLVMSetFunctionCallConv(function, slow_path_convention);
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
        LLVMSetInstructionCallConv(LLVMGetUser(use), slow_path_convention);
}

static LLVMModuleRef parse_fast_paths(const Translation *translation)
{
    LLVMModuleRef module = NULL;
    LLVMContextSetDiscardValueNames(translation->llvm, false);
    LLVMMemoryBufferRef text = LLVMCreateMemoryBufferWithMemoryRange(
        (const char *)fast_paths, sizeof fast_paths - 1, "allocator", true);
    LLVMParseIRInContext(translation->llvm, text, &module, NULL);
    assert(module);
    mark_slow_path(module, "allocate.slow");
    mark_slow_path(module, "free.slow");
    LLVMSetTarget(module, LLVMGetTarget(translation->module));
    LLVMSetDataLayout(module, LLVMGetDataLayoutStr(translation->module));
    return module;
}

/* Renames the declaration, so that linking gives it the body of that name. */
static bool redirect(LLVMModuleRef module, const char *runtime_name, const char *name)
{
    LLVMValueRef function = LLVMGetNamedFunction(module, runtime_name);
    if (!function || !LLVMIsDeclaration(function) || LLVMGetNamedFunction(module, name))
        return false;
    LLVMSetValueName2(function, name, strlen(name));
    return true;
}

bool link_allocator_fast_paths(const Translation *translation)
{
    bool allocates = redirect(translation->module, "__reussir_allocate_small", "allocate.fast");
    bool frees = redirect(translation->module, "__reussir_deallocate", "free.fast");
    return (allocates || frees) &&
           !LLVMLinkModules2(translation->module, parse_fast_paths(translation));
}
