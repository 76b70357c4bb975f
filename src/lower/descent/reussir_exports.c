/* Trampolines. Their convention is not the platform's: a few words travel directly, and anything
 * else in one struct, through a pointer. */
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/descent/reussir_descent.h"

enum {
    MOST_DIRECT_PARAMETERS = 3,
};

static bool is_word(const Type *type)
{
    return type->kind == TYPE_INTEGER || type_is(type, LLVM_POINTER_TYPE);
}

static bool are_words(TypeList types)
{
    for (size_t i = 0; i < types.count; i++) {
        if (!is_word(types.items[i]))
            return false;
    }
    return true;
}

/* C expects a narrow result to arrive as an `int`. */
static const Type *widened(const Type *type)
{
    return type->kind == TYPE_INTEGER && type->width < 32 ? type_integer(type->context, 32) : type;
}

static void unpack_arguments(Rewriter *rw, Value *packed, TypeList types, ValueVec *arguments)
{
    uint64_t offset = 0;
    for (size_t i = 0; i < types.count; i++) {
        offset = align_up(offset, (uint64_t)llvm_alignment_of(types.items[i]));
        Value *argument = load_at(rw, types.items[i], packed, (int64_t)offset);
        vec_push(arguments, argument);
        offset += (uint64_t)llvm_size_of(types.items[i]);
    }
}

DESCENT_PATTERN(descend_trampoline)
{
    Rewriter *rw = conversion->rw;
    const Op *target = symbol_resolve(conversion->symbols, op, op_attr(op, "target"));
    TypeList inputs = convert_types(conversion, function_type(target)->members);
    TypeList results = convert_types(conversion, function_type(target)->results);
    bool has_out_pointer = !are_words(results);
    bool is_direct =
        !has_out_pointer && inputs.count <= MOST_DIRECT_PARAMETERS && are_words(inputs);

    const Type *pointers[] = {llvm_pointer_type(rw->context), llvm_pointer_type(rw->context)};
    TypeList parameters =
        is_direct ? inputs : (TypeList){pointers, (size_t)has_out_pointer + (inputs.count > 0)};
    const Type *returned = results.count > 0 && !has_out_pointer ? widened(results.items[0]) : NULL;
    Op *function = llvm_func(
        rw, symbol_name(op),
        llvm_function_type(rw->context, parameters, (TypeList){&returned, returned != NULL}),
        LINKAGE_EXTERNAL);
    Block *entry = build_block(rw, op_region(function, 0), NULL, parameters);

    ValueVec arguments = {0};
    if (is_direct)
        values_append(&arguments, block_arguments(entry));
    else if (inputs.count > 0)
        unpack_arguments(rw, block_argument(entry, has_out_pointer), inputs, &arguments);
    Op *call = llvm_call(rw, symbol_name(target), results, VALUES_IN(arguments));
    vec_free(&arguments);
    Value *result = results.count > 0 ? op_result(call, 0) : NULL;
    if (has_out_pointer)
        store_at(rw, result, block_argument(entry, 0), 0);
    else if (result && result->type != returned)
        result = llvm_int_cast(rw, result, returned, op_has_attr(op, "signed"));
    build_op(rw, LLVM_RETURN, .operands = values_of(&result, returned != NULL));

    rewriter_erase_op(rw, op);
    symbol_tables_add(conversion->symbols, function);
    return true;
}
