/* Types and constants. */
#include "lower/emit_llvm/translation.h"

static LLVMTypeRef float_type(LLVMContextRef llvm, FloatFormat format)
{
    switch (format) {
    case FLOAT_F16:
        return LLVMHalfTypeInContext(llvm);
    case FLOAT_BF16:
        return LLVMBFloatTypeInContext(llvm);
    case FLOAT_F32:
        return LLVMFloatTypeInContext(llvm);
    default:
        return LLVMDoubleTypeInContext(llvm);
    }
}

static LLVMTypeRef struct_or_function_type(Translation *translation, const Type *type)
{
    unsigned count = (unsigned)type->members.count;
    LLVMTypeRef *members = xcalloc(count + 1, sizeof(LLVMTypeRef));
    for (size_t i = 0; i < count; i++)
        members[i] = native_type(translation, type->members.items[i]);
    LLVMTypeRef native;
    if (type_is(type, LLVM_STRUCT_TYPE))
        native = LLVMStructTypeInContext(translation->llvm, members, count, type->flags != 0);
    else
        native =
            LLVMFunctionType(type->results.count ? native_type(translation, type->results.items[0])
                                                 : LLVMVoidTypeInContext(translation->llvm),
                             members, count, false);
    free((void *)members);
    return native;
}

static LLVMTypeRef make_type(Translation *translation, const Type *type)
{
    if (type->kind == TYPE_INTEGER)
        return LLVMIntTypeInContext(translation->llvm, type->width);
    if (type->kind == TYPE_FLOAT)
        return float_type(translation->llvm, type->format);
    if (type->kind == TYPE_VECTOR)
        return LLVMVectorType(native_type(translation, type->element),
                              (unsigned)type->shape.items[0]);
    if (type_is(type, LLVM_ARRAY_TYPE))
        return LLVMArrayType2(native_type(translation, type->element),
                              (uint64_t)type->shape.items[0]);
    if (type_is(type, LLVM_POINTER_TYPE))
        return LLVMPointerTypeInContext(translation->llvm, 0);
    return struct_or_function_type(translation, type);
}

LLVMTypeRef native_type(Translation *translation, const Type *type)
{
    LLVMTypeRef native = map_get(&translation->types, type);
    if (!native) {
        native = make_type(translation, type);
        map_put(&translation->types, type, native);
    }
    return native;
}

static LLVMValueRef sequence_constant(Translation *translation, const Attr *dense, const Type *type)
{
    if (attr_is_all_zeros(dense))
        return LLVMConstNull(native_type(translation, type));
    size_t count = (size_t)type->shape.items[0];
    LLVMValueRef *elements = xcalloc(count + 1, sizeof(LLVMValueRef));
    for (size_t i = 0; i < count; i++)
        elements[i] = native_constant(translation, attr_dense_element(dense, i), type->element);
    LLVMValueRef native =
        type->kind == TYPE_VECTOR
            ? LLVMConstVector(elements, (unsigned)count)
            : LLVMConstArray2(native_type(translation, type->element), elements, count);
    free((void *)elements);
    return native;
}

LLVMValueRef native_constant(Translation *translation, const Attr *value, const Type *type)
{
    LLVMTypeRef native = native_type(translation, type);
    if (value->kind == ATTR_DENSE)
        return sequence_constant(translation, value, type);
    if (value->kind == ATTR_STRING)
        return LLVMConstStringInContext2(translation->llvm, value->text.data, value->text.length,
                                         true);
    /* By its bits, so that a NaN keeps its payload. */
    if (value->kind == ATTR_FLOAT)
        return LLVMConstBitCast(
            LLVMConstInt(LLVMIntTypeInContext(translation->llvm, type->width), value->bits, false),
            native);
    WideInt bits = attr_wide(attr_resized(value, type));
    return LLVMConstIntOfArbitraryPrecision(native, (type->width + 63) / 64, bits.words);
}

LLVMAttributeRef native_attribute(const Translation *translation, Str name, uint64_t number)
{
    return LLVMCreateEnumAttribute(translation->llvm,
                                   LLVMGetEnumAttributeKindForName(name.data, name.length), number);
}

void bind_value(Translation *translation, Value *value, LLVMValueRef native)
{
    value->scratch = (uint32_t)translation->values.count;
    vec_push(&translation->values, native);
}
