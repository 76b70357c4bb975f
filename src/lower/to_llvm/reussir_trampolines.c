/* Trampolines. Their convention is not the platform's: up to three words are passed directly, and
 * any other parameters in one struct, by pointer. */
#include "dialect/reussir/c_abi.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/to_llvm/reussir.h"

enum {
    MAX_DIRECT_PARAMETERS = 3,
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

const Type *widened_for_c(const Type *type)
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

static void narrow_arguments(Rewriter *rw, Values passed, TypeList types, ValueVec *arguments)
{
    for (size_t i = 0; i < types.count; i++) {
        Value *argument = values_at(passed, i);
        if (argument->type != types.items[i])
            argument = llvm_int_cast(rw, argument, types.items[i], false);
        vec_push(arguments, argument);
    }
}

static bool is_i32(const Type *type)
{
    return type->kind == TYPE_INTEGER && type->width == 32;
}

void state_result_signedness(Rewriter *rw, Op *function, bool is_signed)
{
    Context *context = rw->context;
    const Attr *stated = attr_dictionary(
        context, ATTRS({is_signed ? C_SIGNED_ATTR : C_UNSIGNED_ATTR, attr_unit(context)}));
    rewriter_set_attr(rw, function, "res_attrs", attr_array(context, ATTR_LIST(stated)));
}

static void state_signedness(Rewriter *rw, const Op *trampoline, Op *function)
{
    const Attr *unit = attr_unit(rw->context);
    const Type *type = function_type(function);
    const Attr *stated = op_find_attr(trampoline, SIGNED_INPUTS_ATTR);
    IntList signed_inputs = stated ? stated->ints : (IntList){0};
    for (size_t i = 0; i < type->members.count; i++) {
        if (is_i32(type->members.items[i]) && int_list_holds(signed_inputs, (int64_t)i))
            function_set_argument_attr(rw, function, i, C_SIGNED_ATTR, unit);
    }
    if (type->results.count != 0 && is_i32(type->results.items[0]))
        state_result_signedness(rw, function, op_has_attr(trampoline, "signed"));
}

LOWERING_PATTERN(lower_trampoline)
{
    Rewriter *rw = conversion->rw;
    const Op *target = symbol_resolve(conversion->symbols, op, op_attr(op, "target"));
    TypeList inputs = convert_types(conversion, function_type(target)->members);
    TypeList results = convert_types(conversion, function_type(target)->results);
    bool has_out_pointer = !are_words(results);
    bool is_direct = !has_out_pointer && inputs.count <= MAX_DIRECT_PARAMETERS && are_words(inputs);

    const Type *words[MAX_DIRECT_PARAMETERS];
    TypeList parameters = {words,
                           is_direct ? inputs.count : (size_t)has_out_pointer + (inputs.count > 0)};
    for (size_t i = 0; i < parameters.count; i++)
        words[i] = is_direct ? widened_for_c(inputs.items[i]) : llvm_pointer_type(rw->context);
    const Type *returned =
        results.count > 0 && !has_out_pointer ? widened_for_c(results.items[0]) : NULL;
    Op *function = llvm_func(
        rw, symbol_name(op),
        llvm_function_type(rw->context, parameters, (TypeList){&returned, returned != NULL}),
        op_has_attr(op, "weak") ? LINKAGE_WEAK : LINKAGE_EXTERNAL);
    state_signedness(rw, op, function);
    Block *entry = build_block(rw, op_region(function, 0), NULL, parameters);

    ValueVec arguments = {0};
    if (is_direct)
        narrow_arguments(rw, block_arguments(entry), inputs, &arguments);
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
