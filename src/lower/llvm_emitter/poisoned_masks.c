/* Finding a fault of LLVM 22's loop vectorizer in its output.
 *
 * Take `if c[j] { a[(i + 1) % n, j] }` in a loop over j. The division may trap, so it runs only in
 * the lanes where the condition holds, and is poison in the others. The masked load takes its
 * address from lane 0, even when that is one of the others. */
#include "lower/llvm_emitter/translation.h"

static bool passes_on_poison(LLVMValueRef value)
{
    return LLVMIsAGetElementPtrInst(value) || LLVMIsABinaryOperator(value) ||
           LLVMIsACastInst(value) || LLVMIsAPHINode(value) || LLVMIsASelectInst(value);
}

/* `seen` holds the values that have been searched already. */
static bool may_be_poison(LLVMValueRef address, Map *seen)
{
    NativeValues pending = {0};
    vec_push(&pending, address);
    bool is_found = false;
    while (!is_found && pending.count != 0) {
        LLVMValueRef value = vec_pop(&pending);
        is_found = LLVMIsPoison(value);
        if (!passes_on_poison(value) || !map_add(seen, value))
            continue;
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            vec_push(&pending, LLVMGetOperand(value, (unsigned)i));
    }
    vec_free(&pending);
    return is_found;
}

bool masks_poisoned_address(LLVMModuleRef module)
{
    Map seen = {0};
    bool is_found = false;
    for (LLVMValueRef callee = LLVMGetFirstFunction(module); callee && !is_found;
         callee = LLVMGetNextFunction(callee)) {
        Str name;
        name.data = LLVMGetValueName2(callee, &name.length);
        bool stores = str_starts_with(name, "llvm.masked.store.");
        if (!stores && !str_starts_with(name, "llvm.masked.load."))
            continue;
        for (LLVMUseRef use = LLVMGetFirstUse(callee); use && !is_found; use = LLVMGetNextUse(use))
            is_found = may_be_poison(LLVMGetOperand(LLVMGetUser(use), stores ? 1 : 0), &seen);
    }
    map_free(&seen);
    return is_found;
}

/* The pass builder has a switch for that, but a pipeline such as `default<O2>` overrides it. */
void forbid_vectorizing(const Translation *translation)
{
    LLVMAttributeRef ban = native_attribute(translation, str("noimplicitfloat"), 0);
    for (LLVMValueRef function = LLVMGetFirstFunction(translation->module); function;
         function = LLVMGetNextFunction(function)) {
        if (!LLVMIsDeclaration(function))
            LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, ban);
    }
}
