/* Values that LLVM's optimizer cannot see through, at the cost of one instruction that it can still
 * hoist and vectorize. Each is combined with a zero whose value LLVM is told not to rely on. */
#include "lower/emit_llvm/translation.h"

static LLVMValueRef splat(const Translation *translation, LLVMValueRef scalar, unsigned lanes)
{
    LLVMTypeRef i32 = LLVMInt32TypeInContext(translation->llvm);
    LLVMValueRef blank = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(scalar), lanes));
    LLVMValueRef first =
        LLVMBuildInsertElement(translation->builder, blank, scalar, LLVMConstNull(i32), "");
    return LLVMBuildShuffleVector(translation->builder, first, blank,
                                  LLVMConstNull(LLVMVectorType(i32, lanes)), "");
}

/* An integer, or a vector of them, with the bits of `type`. */
static LLVMValueRef load_zero(Translation *translation, const Type *type)
{
    LLVMTypeRef word = LLVMInt64TypeInContext(translation->llvm);
    if (!translation->zero) {
        translation->zero = LLVMAddGlobal(translation->module, word, "opaque.zero");
        LLVMSetInitializer(translation->zero, LLVMConstNull(word));
        LLVMSetLinkage(translation->zero, LLVMPrivateLinkage);
        LLVMSetGlobalConstant(translation->zero, true);
        LLVMSetExternallyInitialized(translation->zero, true);
    }
    LLVMValueRef zero = LLVMBuildIntCast2(
        translation->builder, LLVMBuildLoad2(translation->builder, word, translation->zero, ""),
        LLVMIntTypeInContext(translation->llvm, type_scalar(type)->width), false, "");
    return type->kind == TYPE_VECTOR ? splat(translation, zero, (unsigned)type->shape.items[0])
                                     : zero;
}

LLVMValueRef opaque_value(Translation *translation, LLVMValueRef value, const Type *type)
{
    LLVMBuilderRef builder = translation->builder;
    LLVMValueRef zero = load_zero(translation, type);
    LLVMValueRef bits = LLVMBuildBitCast(builder, value, LLVMTypeOf(zero), "");
    return LLVMBuildBitCast(builder, LLVMBuildXor(builder, bits, zero, ""), LLVMTypeOf(value), "");
}
