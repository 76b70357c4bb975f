/* The instructions that take the place of the functions of src/lower/kernel/stand_ins.h. */
#include "ir/attr_names.h"
#include "lower/emit_llvm/translation.h"

/* Each argument is cast to the type that this version of LLVM gives the parameter. */
static LLVMValueRef call_intrinsic(const Translation *translation, const char *name,
                                   LLVMTypeRef *overloads, LLVMValueRef *arguments)
{
    LLVMValueRef callee =
        LLVMGetIntrinsicDeclaration(translation->module, LLVMLookupIntrinsicID(name, strlen(name)),
                                    overloads, overloads ? 2 : 0);
    unsigned count = LLVMCountParams(callee);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = LLVMBuildBitCast(translation->builder, arguments[i],
                                        LLVMTypeOf(LLVMGetParam(callee, i)), "");
    return LLVMBuildCall2(translation->builder, LLVMGlobalGetValueType(callee), callee, arguments,
                          count, "");
}

/* Whether the types are those of a dot product that fills a register of some size. */
static bool has_dot_signature(const Op *call)
{
    if (call->operand_count != 3 || call->result_count != 1)
        return false;
    const Type *sums = op_result_type(call), *factor = op_operand(call, 1)->type;
    return sums->kind == TYPE_VECTOR && factor->kind == TYPE_VECTOR &&
           sums == op_operand(call, 0)->type && factor == op_operand(call, 2)->type &&
           sums->element == type_i32(op_context(call)) && sums->shape.items[0] >= 4 &&
           is_power_of_two((uint64_t)sums->shape.items[0]) &&
           factor->shape.items[0] * factor->element->width == sums->shape.items[0] * 32;
}

static LLVMValueRef dot_instruction(const Translation *translation, const Op *call, Str signs,
                                    const LLVMValueRef *operands)
{
    if (signs.length < 2 || !has_dot_signature(call))
        return NULL;
    bool first = signs.data[0] == 's', second = signs.data[1] == 's';
    unsigned factor_bits = op_operand(call, 1)->type->element->width;
    int64_t bits = op_result_type(call)->shape.items[0] * 32;
    const Target *target = context_target(translation->context);
    if (!target || bits > target_dot_bits(target, factor_bits, first, second))
        return NULL;

    /* The unsigned factor comes first. */
    LLVMValueRef arguments[] = {operands[0], operands[first ? 2 : 1], operands[first ? 1 : 2]};
    if (target->architecture == ARCHITECTURE_AARCH64)
        return call_intrinsic(
            translation, first ? "llvm.aarch64.neon.sdot" : "llvm.aarch64.neon.udot",
            (LLVMTypeRef[]){LLVMTypeOf(operands[0]), LLVMTypeOf(operands[1])}, arguments);
    if (factor_bits == 8)
        return call_intrinsic(translation,
                              bits == 128   ? "llvm.x86.avx512.vpdpbusd.128"
                              : bits == 256 ? "llvm.x86.avx512.vpdpbusd.256"
                                            : "llvm.x86.avx512.vpdpbusd.512",
                              NULL, arguments);
    const char *name = bits == 128   ? "llvm.x86.sse2.pmadd.wd"
                       : bits == 256 ? "llvm.x86.avx2.pmadd.wd"
                                     : "llvm.x86.avx512.pmaddw.d.512";
    return LLVMBuildAdd(translation->builder, operands[0],
                        call_intrinsic(translation, name, NULL, arguments + 1), "");
}

static LLVMValueRef scale_instruction(const Translation *translation, const Op *call,
                                      const LLVMValueRef *operands)
{
    enum {
        CURRENT_ROUNDING = 4,
    };
    Context *context = translation->context;
    const Type *type = type_vector(INTS(16), type_float(context, FLOAT_F32));
    const Target *target = context_target(context);
    if (!target || !target_has(target, TARGET_SCALE) || call->operand_count < 2 ||
        call->result_count != 1 || op_result_type(call) != type ||
        op_operand(call, 0)->type != type || op_operand(call, 1)->type != type)
        return NULL;
    LLVMValueRef arguments[] = {
        operands[0], operands[1], operands[0],
        LLVMConstAllOnes(LLVMInt16TypeInContext(translation->llvm)),
        LLVMConstInt(LLVMInt32TypeInContext(translation->llvm), CURRENT_ROUNDING, false)};
    return call_intrinsic(translation, "llvm.x86.avx512.mask.scalef.ps.512", NULL, arguments);
}

LLVMValueRef instruction_for_call(const Translation *translation, const Op *call,
                                  const LLVMValueRef *operands)
{
    const char *callee = op_string_attr(call, "callee");
    Str name = str(callee ? callee : "");
    if (str_accept(&name, DOT_PREFIX))
        return dot_instruction(translation, call, name, operands);
    return str_starts_with(name, SCALE_PREFIX) ? scale_instruction(translation, call, operands)
                                               : NULL;
}
