/* `reussir.export`. The runtime does the work, as runtime/runtime.h describes, so each function
 * here only moves numbers:
 *
 *     C function or packed function -> __reussir_call_export -> entry function -> the target
 *
 * No visible function calls another, since the dynamic linker may find that name in another
 * library. */
#include "dialect/reussir/c_abi.h"
#include "dialect/reussir/exports.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/to_llvm/reussir.h"

enum {
    WORD_BYTES = 8,
};

static const RuntimeFunction runtime_call_export = {.name = "__reussir_call_export"};
static const RuntimeFunction runtime_free_result = {.name = "__reussir_free_result"};

typedef struct Export {
    Conversion *conversion;
    Op *op;
    ExportParts parts;
    const Op *entry; /* The function, once it is defined. */
} Export;

static const char *symbol_of(const Export *export, ExportSymbol which)
{
    return export_symbol(export->conversion->context, symbol_name(export->op), which,
                         export->parts.has_unknown_result);
}

/* Moves into the body of a new function. */
static Op *begin_function(const Export *export, const char *name, TypeList inputs, TypeList results,
                          Linkage linkage)
{
    Rewriter *rw = export->conversion->rw;
    rewriter_before(rw, export->op);
    Op *function = llvm_func(rw, name, llvm_function_type(rw->context, inputs, results), linkage);
    symbol_tables_add(export->conversion->symbols, function);
    build_block(rw, op_region(function, 0), NULL, inputs);
    return function;
}

static Value *build_words(Rewriter *rw, int64_t count)
{
    return llvm_stack_slot(rw, llvm_array_type(type_i64(rw->context), count), WORD_BYTES);
}

/* ---- The entry function, which takes its parameters from the frame and leaves its results ---- */

static const Type *word_type(Conversion *conversion, const ExportPart *part)
{
    return convert_type(conversion, passed_number_type(part->type));
}

/* The parts meet in memory, which LLVM turns back into registers. */
static Value *load_parameter(const Export *export, Value *frame, size_t parameter, const Type *type)
{
    Rewriter *rw = export->conversion->rw;
    Value *slot = llvm_stack_slot(rw, type, POINTER_BYTES);
    for (size_t i = 0; i < export->parts.parameter_count; i++) {
        const ExportPart *part = &export->parts.items[i];
        if (part->parameter != parameter)
            continue;
        Value *value =
            load_at(rw, word_type(export->conversion, part), frame, (int64_t)i * WORD_BYTES);
        if (passed_number_type(part->type) != part->type)
            value = build_cast(rw, LLVM_FPTRUNC, value, part->type);
        store_at(rw, value, slot, part->offset);
    }
    return load_at(rw, type, slot, 0);
}

static void store_result(const Export *export, Value *frame, Value *result)
{
    Rewriter *rw = export->conversion->rw;
    Value *slot = llvm_stack_slot(rw, result->type, POINTER_BYTES);
    store_at(rw, result, slot, 0);
    for (size_t i = export->parts.parameter_count; i < export->parts.count; i++) {
        const ExportPart *part = &export->parts.items[i];
        Value *value =
            load_at(rw, convert_type(export->conversion, part->type), slot, part->offset);
        if (passed_number_type(part->type) != part->type)
            value = build_cast(rw, LLVM_FPEXT, value, passed_number_type(part->type));
        store_at(rw, value, frame, (int64_t)i * WORD_BYTES);
    }
}

static Op *define_entry(const Export *export)
{
    Conversion *conversion = export->conversion;
    Rewriter *rw = conversion->rw;
    const char *base =
        arena_format(context_arena(rw->context), "%s.entry", symbol_name(export->op));
    Op *function =
        begin_function(export, symbol_fresh_name(conversion->symbols, op_parent(export->op), base),
                       TYPES(llvm_pointer_type(rw->context)), NO_TYPES, LINKAGE_INTERNAL);
    Value *frame = block_argument(rw->block, 0);

    const Type *signature = op_attr(export->op, "signature")->type;
    ValueVec arguments = {0};
    for (size_t i = 0; i < signature->members.count; i++) {
        const Type *type = exported_value_type(signature->members.items[i]);
        if (type)
            vec_push(&arguments, load_parameter(export, frame, i, convert_type(conversion, type)));
    }
    const Type *result = exported_value_type(signature->results.items[0]);
    Op *call = llvm_call(rw, op_string_attr(export->op, "target"),
                         convert_types(conversion, (TypeList){&result, result != NULL}),
                         VALUES_IN(arguments));
    if (result)
        store_result(export, frame, op_result(call, 0));
    build_op(rw, LLVM_RETURN, .operands = NO_VALUES);
    vec_free(&arguments);
    return function;
}

/* ---- Calling the runtime ---- */

/* The ReussirSignature. Adds the room for the external boxes to `frame_bytes`. */
static const Attr *describe_parts(Context *context, ExportParts parts, int64_t *frame_bytes)
{
    AttrVec table = {0};
    vec_push(&table, attr_i64(context, (int64_t)parts.parameter_count));
    vec_push(&table, attr_i64(context, (int64_t)(parts.count - parts.parameter_count)));
    int64_t word = 0;
    for (size_t i = 0; i < parts.count; i++) {
        const ExportPart *part = &parts.items[i];
        bool is_array = part->shape.count != 0;
        int64_t unknown = (int64_t)count_dynamic(part->shape);
        int64_t header = is_array ? payload_offset(part->type) : 0;
        int64_t fields[] = {
            word,
            type_extent(is_array ? part->number : passed_number_type(part->number)).size,
            is_array ? array_fixed_bytes(part->type->element) : 0,
            unknown,
            header,
            *frame_bytes + EXTERNAL_BOX_BIT,
        };
        for (size_t j = 0; j < COUNT_OF(fields); j++)
            vec_push(&table, attr_i64(context, fields[j]));
        word += 1 + unknown;
        if (is_array)
            *frame_bytes +=
                (int64_t)align_up(EXTERNAL_BOX_BIT + (uint64_t)header + POINTER_BYTES, WORD_BYTES);
    }
    const Attr *dense = attr_dense(type_tensor(INTS((int64_t)table.count), type_i64(context)),
                                   LIST_OF(AttrList, table));
    vec_free(&table);
    return dense;
}

/* Ends the current function, with the call's status. */
static void return_call(const Export *export, Value *words, Value *fills_buffers, Value *message)
{
    Conversion *conversion = export->conversion;
    Rewriter *rw = conversion->rw;
    int64_t frame_bytes = (int64_t)MAX(export->parts.count, 1) * WORD_BYTES;
    Value *signature = llvm_constant_address(
        rw, conversion->symbols, describe_parts(rw->context, export->parts, &frame_bytes));
    Value *address = llvm_address_of(rw, symbol_name(export->entry));
    Value *frame = build_words(rw, frame_bytes / WORD_BYTES);
    Value *status =
        call_reussir_runtime(conversion, &runtime_call_export, type_i32(rw->context),
                             VALUES(signature, address, frame, words, fills_buffers, message));
    build_op(rw, LLVM_RETURN, .operands = VALUES(status));
}

/* `int32_t f(const ReussirWord *arguments, uint64_t fills_buffers, char *message)` */
static void define_packed(const Export *export)
{
    Context *context = export->conversion->context;
    const Type *pointer = llvm_pointer_type(context);
    const Op *function = begin_function(export, symbol_of(export, EXPORT_PACKED),
                                        TYPES(pointer, type_i64(context), pointer),
                                        TYPES(type_i32(context)), LINKAGE_EXTERNAL);
    const Block *body = op_body(function, 0);
    return_call(export, block_argument(body, 0), block_argument(body, 1), block_argument(body, 2));
}

/* ---- The C functions ---- */

/* The type of each word, as the signature would have it. */
static TypeVec argument_types(Context *context, ExportParts parts, bool fills_buffers)
{
    const Type *pointer = llvm_pointer_type(context);
    TypeVec types = {0};
    for (size_t i = 0; i < parts.count; i++) {
        const ExportPart *part = &parts.items[i];
        bool is_by_value = !part->is_result && part->shape.count == 0;
        vec_push(&types, is_by_value ? passed_number_type(part->number) : pointer);
        for (size_t j = count_dynamic(part->shape); j > 0; j--)
            vec_push(&types, part->is_result && !fills_buffers ? pointer : type_i64(context));
    }
    return types;
}

static void store_arguments(Conversion *conversion, Op *function, TypeVec types, Value *words)
{
    Rewriter *rw = conversion->rw;
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = types.items[i];
        Value *argument = block_argument(op_body(function, 0), i);
        if (type->kind == TYPE_INTEGER)
            argument = llvm_int_cast(rw, argument, convert_type(conversion, type), false);
        if (type->signedness == SIGNED && type->width == 32)
            function_set_argument_attr(rw, function, i, C_SIGNED_ATTR, attr_unit(rw->context));
        store_at(rw, argument, words, (int64_t)i * WORD_BYTES);
    }
}

static void define_c_function(const Export *export, ExportSymbol which)
{
    Conversion *conversion = export->conversion;
    Rewriter *rw = conversion->rw;
    const Type *status = type_i32(rw->context);
    TypeVec types = argument_types(rw->context, export->parts, which == EXPORT_INTO), inputs = {0};
    for (size_t i = 0; i < types.count; i++)
        vec_push(&inputs, widened_for_c(convert_type(conversion, types.items[i])));
    vec_push(&inputs, llvm_pointer_type(rw->context));
    Op *function = begin_function(export, symbol_of(export, which), LIST_OF(TypeList, inputs),
                                  TYPES(status), LINKAGE_EXTERNAL);
    state_result_signedness(rw, function, true);

    Value *words = build_words(rw, (int64_t)MAX(types.count, 1));
    store_arguments(conversion, function, types, words);
    return_call(export, words, llvm_i64(rw, which == EXPORT_INTO),
                block_argument(op_body(function, 0), types.count));
    vec_free(&types);
    vec_free(&inputs);
}

static void define_free(const Export *export)
{
    Rewriter *rw = export->conversion->rw;
    begin_function(export, symbol_of(export, EXPORT_FREE), TYPES(llvm_pointer_type(rw->context)),
                   NO_TYPES, LINKAGE_EXTERNAL);
    call_reussir_runtime(export->conversion, &runtime_free_result, NULL,
                         block_arguments(rw->block));
    build_op(rw, LLVM_RETURN, .operands = NO_VALUES);
}

LOWERING_PATTERN(lower_export)
{
    Export export = {conversion, op, .parts = export_parts(op)};
    export.entry = define_entry(&export);
    define_packed(&export);
    define_c_function(&export, EXPORT_PLAIN);
    if (export.parts.has_unknown_result) {
        define_c_function(&export, EXPORT_INTO);
        define_free(&export);
    }
    rewriter_erase_op(conversion->rw, op);
    return true;
}
