/* Functions and calls, with MLIR's calling convention: a memref is passed as the scalar fields of
 * its descriptor, and several results are returned as one struct. */
#include "dialect/func/func.h"
#include "ir/attr_names.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/to_llvm/descriptor.h"
#include "lower/to_llvm/rules.h"

/* ---- Signatures ---- */

static bool all_convert(Conversion *conversion, TypeList types)
{
    for (size_t i = 0; i < types.count; i++) {
        if (!llvm_is_value_type(convert_type(conversion, types.items[i])))
            return false;
    }
    return true;
}

/* The results as at most one type, a struct if there are several. The context owns the list. */
static TypeList packed_results(Conversion *conversion, TypeList results)
{
    TypeList converted = convert_types(conversion, results);
    Context *context = conversion->context;
    return converted.count <= 1
               ? converted
               : type_tuple(context, TYPES(llvm_struct_type(context, converted)))->members;
}

/* Appends the types that one argument is passed as. */
static void add_passed_types(Conversion *conversion, const Type *type, TypeVec *passed)
{
    const Type *converted = convert_type(conversion, type);
    if (type_is_memref(type))
        descriptor_scalar_types(type, passed);
    else
        vec_push(passed, converted);
}

/* A memref's attributes describe its elements, so they go to its aligned pointer. An unranked
 * memref has no such pointer, and loses them. */
static const Attr *expand_argument_attrs(Conversion *conversion, const Op *op, TypeList inputs)
{
    const Attr *old = op_attr(op, "arg_attrs");
    const Attr *none = attr_dictionary(conversion->context, (NamedAttrList){0});
    TypeVec passed = {0};
    AttrVec expanded = {0};
    for (size_t i = 0; old && i < MIN(old->elements.count, inputs.count); i++) {
        const Type *type = inputs.items[i];
        size_t recipient = passed.count + (type_is_memref(type) ? FIELD_ALIGNED : 0);
        add_passed_types(conversion, type, &passed);
        const Attr *inherited = type->kind == TYPE_UNRANKED_MEMREF ? none : old->elements.items[i];
        for (size_t j = expanded.count; j < passed.count; j++)
            vec_push(&expanded, j == recipient ? inherited : none);
    }
    const Attr *attrs = old ? attr_array(conversion->context, LIST_OF(AttrList, expanded)) : NULL;
    vec_free(&passed);
    vec_free(&expanded);
    return attrs;
}

static const Type *convert_signature(Conversion *conversion, const Type *type)
{
    TypeVec passed = {0};
    for (size_t i = 0; i < type->members.count; i++)
        add_passed_types(conversion, type->members.items[i], &passed);
    const Type *signature = llvm_function_type(conversion->context, LIST_OF(TypeList, passed),
                                               packed_results(conversion, type->results));
    vec_free(&passed);
    return signature;
}

/* `values` are converted, and `types` are what they were. The caller frees the vector. */
static ValueVec pass_arguments(Rewriter *rw, TypeList types, Values values)
{
    ValueVec passed = {0};
    for (size_t i = 0; i < types.count; i++) {
        if (type_is_memref(types.items[i]))
            descriptor_to_scalars(rw, types.items[i], values_at(values, i), &passed);
        else
            vec_push(&passed, values_at(values, i));
    }
    return passed;
}

/* The inverse of pass_arguments(). */
static ValueVec receive_arguments(Conversion *conversion, TypeList types, Values passed)
{
    ValueVec values = {0};
    TypeVec seen = {0};
    for (size_t i = 0; i < types.count; i++) {
        size_t start = seen.count;
        add_passed_types(conversion, types.items[i], &seen);
        Values scalars = values_slice(passed, start, seen.count - start);
        vec_push(&values, type_is_memref(types.items[i])
                              ? descriptor_from_scalars(conversion->rw, types.items[i], scalars)
                              : values_at(scalars, 0));
    }
    vec_free(&seen);
    return values;
}

/* ---- `llvm.emit_c_interface`: a wrapper, `_mlir_ciface_NAME`, that takes each descriptor by
 * address and, if the result is a struct, first an address for that. ---- */

static bool returns_struct(const Type *signature)
{
    return signature->results.count != 0 && type_is(signature->results.items[0], LLVM_STRUCT_TYPE);
}

/* `original` is the func.func. The attributes of a memref argument are not copied, since they do
 * not hold for the address of its descriptor. */
static void copy_value_attrs(Rewriter *rw, const Op *original, Op *wrapper, bool has_slot)
{
    const Attr *old = op_attr(original, "arg_attrs");
    for (size_t i = 0; old && i < old->elements.count; i++) {
        if (type_is_memref(function_type(original)->members.items[i]))
            continue;
        NamedAttrList entries = old->elements.items[i]->entries;
        for (size_t j = 0; j < entries.count; j++)
            function_set_argument_attr(rw, wrapper, has_slot + i, entries.items[j].name,
                                       entries.items[j].value);
    }
    if (function_type(wrapper)->results.count != 0)
        rewriter_set_attr(rw, wrapper, "res_attrs", op_attr(original, "res_attrs"));
}

static Op *declare_c_interface(Conversion *conversion, const Op *function, const Type *type)
{
    const Type *signature = function_type(function),
               *pointer = llvm_pointer_type(conversion->context);
    TypeVec inputs = {0};
    if (returns_struct(signature))
        vec_push(&inputs, pointer);
    for (size_t i = 0; i < type->members.count; i++) {
        const Type *input = convert_type(conversion, type->members.items[i]);
        vec_push(&inputs, type_is_memref(type->members.items[i]) ? pointer : input);
    }
    const char *name =
        arena_format(context_arena(conversion->context), "_mlir_ciface_%s", symbol_name(function));
    Op *wrapper =
        llvm_func(conversion->rw, name,
                  llvm_function_type(conversion->context, LIST_OF(TypeList, inputs),
                                     returns_struct(signature) ? NO_TYPES : signature->results),
                  LINKAGE_EXTERNAL);
    vec_free(&inputs);
    return wrapper;
}

static Values begin_body(Rewriter *rw, Op *function)
{
    Region *body = op_region(function, 0);
    return block_arguments(build_block(rw, body, body->first, function_type(function)->members));
}

/* C calls the wrapper, which calls the function. */
static void define_c_interface(Conversion *conversion, const Op *function, Op *wrapper,
                               TypeList inputs)
{
    Rewriter *rw = conversion->rw;
    bool has_slot = returns_struct(function_type(function));
    Values arguments = begin_body(rw, wrapper);
    ValueVec values = {0};
    for (size_t i = 0; i < inputs.count; i++) {
        Value *argument = values_at(arguments, has_slot + i);
        vec_push(&values, type_is_memref(inputs.items[i])
                              ? llvm_load(rw, descriptor_type(inputs.items[i]), argument, 0)
                              : argument);
    }
    ValueVec passed = pass_arguments(rw, inputs, VALUES_IN(values));
    Op *call =
        llvm_call(rw, symbol_name(function), function_type(function)->results, VALUES_IN(passed));
    if (has_slot)
        llvm_store(rw, op_result(call, 0), values_at(arguments, 0), 0);
    build_op(rw, LLVM_RETURN, .operands = has_slot ? NO_VALUES : op_results(call));
    vec_free(&values);
    vec_free(&passed);
}

static Value *spill(Rewriter *rw, Value *value)
{
    Value *slot = llvm_stack_slot(rw, value->type, 0);
    llvm_store(rw, value, slot, 0);
    return slot;
}

/* C defines the wrapper, and the function calls it. */
static void forward_to_c_interface(Conversion *conversion, Op *function, const Op *wrapper,
                                   TypeList inputs)
{
    Rewriter *rw = conversion->rw;
    TypeList results = function_type(function)->results;
    bool has_slot = returns_struct(function_type(function));
    ValueVec values = receive_arguments(conversion, inputs, begin_body(rw, function)), passed = {0};
    if (has_slot)
        vec_push(&passed, llvm_stack_slot(rw, results.items[0], 0));
    for (size_t i = 0; i < inputs.count; i++)
        vec_push(&passed,
                 type_is_memref(inputs.items[i]) ? spill(rw, values.items[i]) : values.items[i]);
    Op *call =
        llvm_call(rw, symbol_name(wrapper), function_type(wrapper)->results, VALUES_IN(passed));
    Value *loaded = has_slot ? llvm_load(rw, results.items[0], passed.items[0], 0) : NULL;
    build_op(rw, LLVM_RETURN, .operands = has_slot ? VALUES(loaded) : op_results(call));
    rewriter_set_attr(rw, function, "linkage",
                      attr_enum(rw->context, &llvm_linkage_attr, LINKAGE_PRIVATE));
    vec_free(&values);
    vec_free(&passed);
}

static void add_c_interface(Conversion *conversion, Op *function, const Op *original)
{
    const Type *type = function_type(original);
    rewriter_after(conversion->rw, function);
    Op *wrapper = declare_c_interface(conversion, function, type);
    copy_value_attrs(conversion->rw, original, wrapper, returns_struct(function_type(function)));
    if (function_is_declaration(function))
        forward_to_c_interface(conversion, function, wrapper, type->members);
    else
        define_c_interface(conversion, function, wrapper, type->members);
}

/* ---- Functions ---- */

/* Nothing outside the module can call a private function, so it needs no symbol in the object. */
static const Attr *linkage_of(const Op *function)
{
    const Attr *stated = op_attr(function, LINKAGE_ATTR);
    if (function_is_declaration(function))
        return NULL;
    if (stated && stated->def == &llvm_linkage_attr)
        return stated;
    return attr_enum(op_context(function), &llvm_linkage_attr,
                     symbol_is_private(function) ? LINKAGE_INTERNAL : LINKAGE_EXTERNAL);
}

static void convert_entry_block(Conversion *conversion, Op *function, TypeList inputs)
{
    Rewriter *rw = conversion->rw;
    Block *old = op_body(function, 0);
    ValueVec values = receive_arguments(conversion, inputs, begin_body(rw, function));
    for (size_t i = 0; i < values.count; i++)
        conversion_replace_uses(conversion, block_argument(old, i), values.items[i]);
    vec_free(&values);
    /* The new entry block is merged into the old one, rather than the reverse, since that moves
     * fewer ops. The old block takes over the new arguments. */
    Block *entry = rw->block;
    while (old->arguments.count != 0)
        rewriter_erase_argument(rw, old, old->arguments.count - 1);
    rewriter_at_start(rw, old);
    for (size_t i = 0; i < entry->arguments.count; i++)
        rewriter_add_argument(rw, old, block_argument(entry, i)->type);
    rewriter_inline_block(rw, entry, block_arguments(old));
    /* Branches convert the arguments of their targets, which leaves out the unreachable blocks. */
    for (Block *block = old->next; block; block = block->next) {
        if (!value_is_used(&block->label))
            convert_block_arguments(conversion, block);
    }
}

static LOWERING_PATTERN(convert_function)
{
    Rewriter *rw = conversion->rw;
    const Type *type = function_type(op);
    if (!all_convert(conversion, type->members) || !all_convert(conversion, type->results))
        return false;
    Op *function = build_op(
        rw, LLVM_FUNC, .dictionary = op_discardable_attrs(op),
        .attrs = ATTRS({"sym_name", op_attr(op, "sym_name")},
                       {"function_type", attr_type(convert_signature(conversion, type))},
                       {"arg_attrs", expand_argument_attrs(conversion, op, type->members)},
                       {"res_attrs", type->results.count == 1 ? op_attr(op, "res_attrs") : NULL},
                       {"linkage", linkage_of(op)}, {LINKAGE_ATTR, NULL}));
    rewriter_move_blocks(rw, op_region(op, 0), op_region(function, 0), NULL);
    rewriter_replace_op(rw, op, NO_VALUES);
    symbol_tables_add(conversion->symbols, function);
    if (!function_is_declaration(function))
        convert_entry_block(conversion, function, type->members);
    if (op_has_attr(function, C_INTERFACE_ATTR))
        add_c_interface(conversion, function, op);
    return true;
}

/* ---- Calls and returns ---- */

/* An unranked memref points at a descriptor on some stack. To outlive a return it moves to the
 * heap, and the caller moves it back. */
static Value *move_unranked(Conversion *conversion, Value *unranked, bool to_heap)
{
    Rewriter *rw = conversion->rw;
    Value *rank = llvm_extract(rw, unranked, INTS(0)), *old = llvm_extract(rw, unranked, INTS(1));
    Value *lists = llvm_multiply(rw, rank, llvm_i64(rw, 2 * sizeof(int64_t)));
    Value *bytes = llvm_add(rw, lists, llvm_i64(rw, FIELD_SIZES * sizeof(int64_t)));
    Value *place = to_heap ? op_result(llvm_call_external(rw, conversion->symbols, "malloc",
                                                          TYPES(old->type), VALUES(bytes)),
                                       0)
                           : llvm_alloca(rw, type_integer(rw->context, 8), bytes, sizeof(int64_t));
    llvm_memcpy(rw, place, old, bytes);
    if (!to_heap)
        llvm_call_external(rw, conversion->symbols, "free", NO_TYPES, VALUES(old));
    return llvm_insert(rw, unranked, place, INTS(1));
}

static LOWERING_PATTERN(convert_return)
{
    Rewriter *rw = conversion->rw;
    if (!op_is(op_parent(op), LLVM_FUNC))
        return false;
    ValueVec results = {0};
    for (size_t i = 0; i < operands.count; i++) {
        bool is_unranked = op_operand(op, i)->type->kind == TYPE_UNRANKED_MEMREF;
        vec_push(&results, is_unranked ? move_unranked(conversion, values_at(operands, i), true)
                                       : values_at(operands, i));
    }
    if (results.count > 1) {
        const Type *packed = llvm_struct_type(rw->context, values_types(operands));
        results.items[0] = llvm_aggregate(rw, packed, VALUES_IN(results));
        results.count = 1;
    }
    build_op(rw, LLVM_RETURN, .operands = VALUES_IN(results));
    rewriter_erase_op(rw, op);
    vec_free(&results);
    return true;
}

static LOWERING_PATTERN(convert_call)
{
    Rewriter *rw = conversion->rw;
    /* An indirect call's callee is an operand like any other, and becomes a pointer. */
    ValueVec values = pass_arguments(rw, values_types(op_operands(op)), operands);
    const Attr *argument_attrs =
        expand_argument_attrs(conversion, op, values_types(call_arguments(op)));
    Op *call = build_op(
        rw, LLVM_CALL, .operands = VALUES_IN(values),
        .results = packed_results(conversion, values_types(op_results(op))),
        .dictionary = op->attrs,
        .attrs = ATTRS({"arg_attrs", argument_attrs},
                       {"res_attrs", op->result_count == 1 ? op_attr(op, "res_attrs") : NULL}));
    values.count = 0;
    for (uint32_t i = 0; i < op->result_count; i++) {
        Value *result = op_result(call, 0);
        if (op->result_count > 1)
            result = llvm_extract(rw, result, INTS(i));
        if (op_result(op, i)->type->kind == TYPE_UNRANKED_MEMREF)
            result = move_unranked(conversion, result, false);
        vec_push(&values, result);
    }
    conversion_replace(conversion, op, VALUES_IN(values));
    vec_free(&values);
    return true;
}

static LOWERING_PATTERN(convert_function_constant)
{
    return converted_to(conversion, op,
                        llvm_address_of(conversion->rw, op_string_attr(op, "value")));
}

static const ConversionPattern patterns[] = {
    {FUNC_FUNC, convert_function, NULL},
    {FUNC_RETURN, convert_return, NULL},
    {FUNC_CALL, convert_call, NULL},
    {FUNC_CALL_INDIRECT, convert_call, NULL},
    {FUNC_CONSTANT, convert_function_constant, NULL},
    {0},
};

const ConversionRules func_to_llvm_rules = RULES_TO_LLVM(patterns);
