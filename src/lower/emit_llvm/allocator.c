/* Copies the fast paths of runtime/allocator_pages.c into the code that calls them.
 *
 * They depend on how that file lays out its heap, so this is only for output that rrc links with
 * the runtime itself. An object file keeps its calls, and works with any later runtime.
 *
 * It comes after LLVM's optimizer, which knows more about a call that returns fresh memory than
 * about a block taken off a list. */
#include "lower/emit_llvm/translation.h"

#include <llvm-c/IRReader.h>
#include <llvm-c/Linker.h>

/* A slow path saves the registers itself, so that its callers need not spill around it. */
#if defined(__x86_64__) || defined(__aarch64__)
#define SLOW "preserve_mostcc"
#else
#define SLOW "ccc"
#endif

static const char fast_paths[] =
    "%Heap = type {[182 x ptr], [182 x ptr]}\n" /* ready, open */
    "%Page = type {ptr, ptr, i32}\n"            /* free, heap, countdown */
    "@__reussir_heap_v2 = external thread_local(localexec) global ptr\n"
    "declare ptr @__reussir_allocate_small(i64) nounwind\n"
    "declare void @__reussir_dealloc_unsized(ptr) nounwind\n"

    "define internal " SLOW " ptr @allocate.slow(i64 %size) cold noinline nounwind {\n"
    "  %block = call ptr @__reussir_allocate_small(i64 %size)\n"
    "  ret ptr %block\n"
    "}\n"

    "define internal " SLOW " void @free.slow(ptr %block) cold noinline nounwind {\n"
    "  call void @__reussir_dealloc_unsized(ptr %block)\n"
    "  ret void\n"
    "}\n"

    "define linkonce_odr ptr @allocate.fast(i64 %size) alwaysinline nounwind {\n"
    "  %heap = load ptr, ptr @__reussir_heap_v2\n"
    "  %rounded = add i64 %size, 7\n"
    "  %class = lshr i64 %rounded, 3\n"
    "  %ready = getelementptr %Heap, ptr %heap, i64 0, i32 0, i64 %class\n"
    "  %block = load ptr, ptr %ready\n"
    "  %is_full = icmp eq ptr %block, null\n"
    "  br i1 %is_full, label %slow, label %take, !prof !0\n"
    "take:\n"
    "  %next = load ptr, ptr %block\n"
    "  store ptr %next, ptr %ready\n"
    "  ret ptr %block\n"
    "slow:\n"
    "  %other = call " SLOW " ptr @allocate.slow(i64 %size)\n"
    "  ret ptr %other\n"
    "}\n"

    /* The size is only a hint. With a wrong one, an open page's countdown leads to the slow path.
     */
    "define linkonce_odr void @free.fast(ptr %block, i64, i64 %size) alwaysinline nounwind {\n"
    "  %is_null = icmp eq ptr %block, null\n"
    "  %is_large = icmp ugt i64 %size, 1024\n"
    "  %is_unusual = or i1 %is_null, %is_large\n"
    "  br i1 %is_unusual, label %slow, label %look, !prof !0\n"
    "look:\n"
    "  %page = call ptr @llvm.ptrmask(ptr %block, i64 -65536)\n"
    "  %heap = load ptr, ptr @__reussir_heap_v2\n"
    "  %class = lshr i64 %size, 3\n"
    "  %open_at = getelementptr %Heap, ptr %heap, i64 0, i32 1, i64 %class\n"
    "  %open = load ptr, ptr %open_at\n"
    "  %is_open = icmp eq ptr %open, %page\n"
    "  br i1 %is_open, label %young, label %old\n"
    "young:\n"
    "  %ready = getelementptr %Heap, ptr %heap, i64 0, i32 0, i64 %class\n"
    "  %first = load ptr, ptr %ready\n"
    "  store ptr %first, ptr %block\n"
    "  store ptr %block, ptr %ready\n"
    "  ret void\n"
    "old:\n"
    "  %owner_at = getelementptr %Page, ptr %page, i64 0, i32 1\n"
    "  %owner = load ptr, ptr %owner_at\n"
    "  %is_foreign = icmp ne ptr %owner, %heap\n"
    "  br i1 %is_foreign, label %slow, label %count, !prof !0\n"
    "count:\n"
    "  %countdown_at = getelementptr %Page, ptr %page, i64 0, i32 2\n"
    "  %countdown = load i32, ptr %countdown_at\n"
    "  %left = sub i32 %countdown, 1\n"
    "  %is_due = icmp eq i32 %left, 0\n"
    "  br i1 %is_due, label %slow, label %give, !prof !0\n"
    "give:\n"
    "  store i32 %left, ptr %countdown_at\n"
    "  %next = load ptr, ptr %page\n"
    "  store ptr %next, ptr %block\n"
    "  store ptr %block, ptr %page\n"
    "  ret void\n"
    "slow:\n"
    "  call " SLOW " void @free.slow(ptr %block)\n"
    "  ret void\n"
    "}\n"

    "!0 = !{!\"branch_weights\", i32 1, i32 2000}\n";

static LLVMModuleRef parse_fast_paths(const Translation *translation)
{
    LLVMModuleRef module = NULL;
    LLVMContextSetDiscardValueNames(translation->llvm, false);
    LLVMParseIRInContext(
        translation->llvm,
        LLVMCreateMemoryBufferWithMemoryRange(fast_paths, sizeof fast_paths - 1, "allocator", true),
        &module, NULL);
    assert(module);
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
