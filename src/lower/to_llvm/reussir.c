/* Types, addresses and records, and the table of all patterns. */
#include "lower/to_llvm/reussir.h"

#include "ir/attr_names.h"
#include "ir/symbols.h"

/* ---- Helpers ---- */

/* Fresh memory aliases nothing, so LLVM can vectorize a loop that fills it without a run-time test.
 */
static void mark_as_allocator(Rewriter *rw, Op *declaration, const RuntimeFunction *function)
{
    Context *context = rw->context;
    const Attr *unit = attr_unit(context);
    const Attr *fresh = attr_dictionary(
        context, ATTRS({ALIGN_ATTR, attr_i64(context, function->allocation_alignment)},
                       {NOALIAS_ATTR, unit}, {NONNULL_ATTR, function->may_fail ? NULL : unit}));
    rewriter_set_attr(rw, declaration, "res_attrs", attr_array(context, ATTR_LIST(fresh)));
    if (!function->takes_alignment)
        return;
    const Attr *is_alignment = attr_dictionary(context, ATTRS({ALLOCALIGN_ATTR, unit}));
    rewriter_set_attr(
        rw, declaration, "arg_attrs",
        attr_array(context, ATTR_LIST(is_alignment, attr_dictionary(context, (NamedAttrList){0}))));
}

static void declare(Conversion *conversion, const RuntimeFunction *function, const Type *type)
{
    Rewriter *rw = conversion->rw;
    Op *declaration = llvm_declare(rw, conversion->symbols, function->name, type);
    if (function->allocation_alignment != 0)
        mark_as_allocator(rw, declaration, function);
    if (function->is_cold)
        llvm_add_hint(rw, declaration, "cold");
    if (function->never_returns)
        llvm_add_hint(rw, declaration, "noreturn");
}

Value *call_reussir_runtime(Conversion *conversion, const RuntimeFunction *function,
                            const Type *result, Values arguments)
{
    Rewriter *rw = conversion->rw;
    TypeList results = {&result, result != NULL};
    const Op *module = symbol_table_around(block_parent(rw->block));
    if (!symbol_lookup(conversion->symbols, module, function->name))
        declare(conversion, function,
                llvm_function_type(rw->context, values_types(arguments), results));
    Op *call = llvm_call(rw, function->name, results, arguments);
    return result ? op_result(call, 0) : NULL;
}

bool finish_lowering(Conversion *conversion, Op *op, Value *value)
{
    rewriter_before(conversion->rw, op);
    conversion_replace(conversion, op, values_of(&value, value != NULL));
    return true;
}

static const Type *stored_type(const Type *type)
{
    return type_is_bool(type) ? type_integer(type->context, 8) : type;
}

static Value *resize_bool(Rewriter *rw, Value *value, const Type *type)
{
    return value->type == type ? value : llvm_int_cast(rw, value, type, false);
}

void store_at(Rewriter *rw, Value *value, Value *base, int64_t offset)
{
    value = resize_bool(rw, value, stored_type(value->type));
    llvm_store(rw, value, llvm_byte_address(rw, base, offset), 0);
}

Value *load_at(Rewriter *rw, const Type *type, Value *base, int64_t offset)
{
    return resize_bool(rw, llvm_load(rw, stored_type(type), llvm_byte_address(rw, base, offset), 0),
                       type);
}

/* ---- Types ---- */

static const Type *convert_compound(Conversion *conversion, const Type *record)
{
    IntList order = members_in_memory_order(record);
    TypeVec members = {0};
    for (size_t i = 0; i < order.count; i++) {
        const Type *member = convert_type(
            conversion, record_member_type(record, (size_t)order.items[i], CAPABILITY_NONE));
        vec_push(&members, stored_type(member));
    }
    const Type *type = llvm_struct_type(conversion->context, LIST_OF(TypeList, members));
    vec_free(&members);
    return type;
}

/* The payload is an array of integers as wide as its alignment, so that LLVM takes no byte of any
 * case for padding. */
static const Type *convert_variant(Context *context, const Type *record)
{
    size_t count = record_body(record).members.count;
    int64_t word = 1;
    for (size_t tag = 0; tag < count; tag++)
        word = MAX(word, type_extent(record_case(record, tag)).alignment);
    int64_t words = count > 0 ? (type_extent(record).size - member_offset(record, 0)) / word : 0;
    const Type *header =
        type_integer(context, tag_width(record) + (8 * (unsigned)tag_offset(record)));
    const Type *members[] = {header,
                             llvm_array_type(type_integer(context, 8 * (unsigned)word), words)};
    return llvm_struct_type(context, (TypeList){members, words > 0 ? 2 : 1});
}

static const Type *convert_reussir_type(Conversion *conversion, const Type *type)
{
    Context *context = conversion->context;
    const Type *pointer = llvm_pointer_type(context);
    if (!type_is_reussir(type))
        return NULL;
    if (type_is(type, REUSSIR_STR_TYPE))
        return llvm_struct_type(context, TYPES(pointer, type_integer(context, 64)));
    if (type_is_variant(type))
        return convert_variant(context, type);
    /* An array occurs as a value only as the poison operand of the op that creates its box. */
    return type_is_compound(type) ? convert_compound(conversion, type) : pointer;
}

/* ---- Addresses ---- */

static LOWERING_PATTERN(lower_identity)
{
    return finish_lowering(conversion, op, values_at(operands, 0));
}

static LOWERING_PATTERN(lower_offset)
{
    const Type *pointer = op_operand(op, 0)->type;
    size_t tag = op_case_tag(op);
    size_t index = (size_t)op_find_int_attr(op, "index");
    int64_t offset =
        op_is(op, REUSSIR_RC_BORROW)                       ? payload_offset(pointer)
        : type_is(pointer->element, REUSSIR_NULLABLE_TYPE) ? 0
        : op_is(op, REUSSIR_HOLE_OPEN)
            ? field_offset(pointer, tag, index)
            : member_offset(pointer->element, op_is(op, REUSSIR_RECORD_COERCE) ? tag : index);
    return finish_lowering(conversion, op,
                           llvm_byte_address(conversion->rw, values_at(operands, 0), offset));
}

static LOWERING_PATTERN(lower_load)
{
    return finish_lowering(
        conversion, op,
        load_at(conversion->rw, converted_result_type(conversion, op), values_at(operands, 0), 0));
}

static LOWERING_PATTERN(lower_store)
{
    store_at(conversion->rw, values_at(operands, 1), values_at(operands, 0), 0);
    return finish_lowering(conversion, op, NULL);
}

/* A spill, a hole or a region: a slot on the stack. A region starts as an empty list. */
static LOWERING_PATTERN(lower_slot)
{
    Rewriter *rw = conversion->rw;
    const Type *element = op_result(op, 0)->type->element;
    const Type *type = element ? convert_type(conversion, element) : llvm_pointer_type(rw->context);
    Value *slot = llvm_stack_slot(rw, stored_type(type), POINTER_BYTES);
    if (!op_is(op, REUSSIR_HOLE_CREATE))
        store_at(rw, operands.count > 0 ? values_at(operands, 0) : llvm_zero(rw, type), slot, 0);
    return finish_lowering(conversion, op, slot);
}

/* ---- Records and nullable pointers ---- */

static LOWERING_PATTERN(lower_compound)
{
    Rewriter *rw = conversion->rw;
    IntList order = members_in_memory_order(op_result(op, 0)->type);
    Value *record = llvm_zero(rw, converted_result_type(conversion, op));
    for (size_t i = 0; i < order.count; i++) {
        Value *member = values_at(operands, (size_t)order.items[i]);
        record = llvm_insert(rw, record, resize_bool(rw, member, stored_type(member->type)),
                             INTS((int64_t)i));
    }
    return finish_lowering(conversion, op, record);
}

static LOWERING_PATTERN(lower_extract)
{
    Rewriter *rw = conversion->rw;
    IntList order = members_in_memory_order(op_operand(op, 0)->type);
    int64_t position = 0;
    while (order.items[position] != op_int_attr(op, "index"))
        position++;
    Value *member = llvm_extract(rw, values_at(operands, 0), INTS(position));
    return finish_lowering(conversion, op,
                           resize_bool(rw, member, converted_result_type(conversion, op)));
}

/* Goes through memory, which LLVM turns back into registers. */
static LOWERING_PATTERN(lower_variant)
{
    Rewriter *rw = conversion->rw;
    const Type *record = op_result(op, 0)->type;
    const Type *type = converted_result_type(conversion, op);
    int64_t tag = (int64_t)op_case_tag(op);
    Value *slot = llvm_stack_slot(rw, type, POINTER_BYTES);
    store_at(rw, llvm_int(rw, type_integer(rw->context, tag_width(record)), tag), slot,
             tag_offset(record));
    store_at(rw, values_at(operands, 0), slot, member_offset(record, (size_t)tag));
    return finish_lowering(conversion, op, load_at(rw, type, slot, 0));
}

static LOWERING_PATTERN(lower_tag)
{
    Rewriter *rw = conversion->rw;
    const Type *record = op_operand(op, 0)->type->element;
    Value *tag = load_at(rw, type_integer(rw->context, tag_width(record)), values_at(operands, 0),
                         tag_offset(record));
    return finish_lowering(conversion, op,
                           llvm_int_cast(rw, tag, converted_result_type(conversion, op), false));
}

static LOWERING_PATTERN(lower_nullable)
{
    Rewriter *rw = conversion->rw;
    if (op_is(op, REUSSIR_NULLABLE_CREATE) && operands.count > 0)
        return finish_lowering(conversion, op, values_at(operands, 0));
    Value *null = llvm_zero(rw, llvm_pointer_type(rw->context));
    return finish_lowering(conversion, op,
                           operands.count > 0 ? llvm_icmp(rw, CMPI_NE, values_at(operands, 0), null)
                                              : null);
}

/* ---- The rest ---- */

static LOWERING_PATTERN(lower_expect)
{
    return finish_lowering(
        conversion, op,
        llvm_expect(conversion->rw, values_at(operands, 0), attr_is_true(op_attr(op, "expected"))));
}

/* `data` is the RuntimeFunction. */
static LOWERING_PATTERN(lower_to_call)
{
    const Type *result = op->result_count > 0 ? converted_result_type(conversion, op) : NULL;
    return finish_lowering(conversion, op,
                           call_reussir_runtime(conversion, data, result, operands));
}

static const RuntimeFunction runtime_cleanup_region = {.name = "__reussir_cleanup_region"};
static const RuntimeFunction runtime_freeze_flex_object = {.name = "__reussir_freeze_flex_object"};

static const ConversionPattern patterns[] = {
    {REUSSIR_RC_CREATE, lower_create, NULL},
    {REUSSIR_RC_CREATE_COMPOUND, lower_create_fields, NULL},
    {REUSSIR_RC_CREATE_VARIANT, lower_create_fields, NULL},
    {REUSSIR_RC_TAGGED, lower_tagged, NULL},
    {REUSSIR_RC_INC, lower_inc, NULL},
    {REUSSIR_RC_DEC, lower_dec, NULL},
    {REUSSIR_RC_BORROW, lower_offset, NULL},
    {REUSSIR_RC_FETCH, lower_fetch, NULL},
    {REUSSIR_RC_SET, lower_set, NULL},
    {REUSSIR_RC_IS_UNIQUE, lower_fetch, NULL},
    {REUSSIR_RC_REINTERPRET, lower_identity, NULL},
    {REUSSIR_RC_DROP_LATER, lower_drop_later, NULL},
    {REUSSIR_RC_PREFETCH, lower_prefetch, NULL},
    {REUSSIR_RC_FREEZE, lower_to_call, &runtime_freeze_flex_object},
    {REUSSIR_REF_PROJECT, lower_offset, NULL},
    {REUSSIR_REF_LOAD, lower_load, NULL},
    {REUSSIR_REF_STORE, lower_store, NULL},
    {REUSSIR_REF_SPILLED, lower_slot, NULL},
    {REUSSIR_RECORD_COMPOUND, lower_compound, NULL},
    {REUSSIR_RECORD_VARIANT, lower_variant, NULL},
    {REUSSIR_RECORD_EXTRACT, lower_extract, NULL},
    {REUSSIR_RECORD_TAG, lower_tag, NULL},
    {REUSSIR_RECORD_COERCE, lower_offset, NULL},
    {REUSSIR_NULLABLE_CREATE, lower_nullable, NULL},
    {REUSSIR_NULLABLE_CHECK, lower_nullable, NULL},
    {REUSSIR_NULLABLE_COERCE, lower_identity, NULL},
    {REUSSIR_TOKEN_ALLOC, lower_token_alloc, NULL},
    {REUSSIR_TOKEN_FREE, lower_token_free, NULL},
    {REUSSIR_HOLE_CREATE, lower_slot, NULL},
    {REUSSIR_HOLE_OPEN, lower_offset, NULL},
    {REUSSIR_HOLE_PROJECT, lower_offset, NULL},
    {REUSSIR_HOLE_FILL, lower_store, NULL},
    {REUSSIR_HOLE_TAKE, lower_load, NULL},
    {REUSSIR_CLOSURE_CAST, lower_identity, NULL},
    {REUSSIR_ARRAY_VIEW, lower_array_view, NULL},
    {REUSSIR_ARRAY_REINTERPRET, lower_array_reinterpret, NULL},
    {REUSSIR_ARRAY_COPY, lower_array_copy, NULL},
    {REUSSIR_REGION_CREATE, lower_slot, NULL},
    {REUSSIR_REGION_CLEANUP, lower_to_call, &runtime_cleanup_region},
    {REUSSIR_STR_GLOBAL, lower_str_global, NULL},
    {REUSSIR_STR_LITERAL, lower_str_literal, NULL},
    {REUSSIR_STR_CAST, lower_identity, NULL},
    {REUSSIR_STR_SELECT, lower_str_select, NULL},
    {REUSSIR_STR_LEN, lower_str_access, NULL},
    {REUSSIR_STR_BYTE_AT, lower_str_access, NULL},
    {REUSSIR_STR_SLICE, lower_str_access, NULL},
    {REUSSIR_STR_EQUAL, lower_str_compare, NULL},
    {REUSSIR_STR_COMPARE, lower_str_compare, NULL},
    {REUSSIR_PANIC, lower_panic, NULL},
    {REUSSIR_EXPECT, lower_expect, NULL},
    {REUSSIR_TRAMPOLINE, lower_trampoline, NULL},
    {REUSSIR_EXPORT, lower_export, NULL},
    {0},
};

const ConversionRules reussir_to_llvm_rules = {.patterns = patterns,
                                               .convert_type = convert_reussir_type};
