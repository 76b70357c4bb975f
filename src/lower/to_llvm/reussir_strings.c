/* Strings, which are a pointer and a length, and the panics that print one. */
#include "ir/symbols.h"
#include "lower/to_llvm/reussir.h"

static const RuntimeFunction runtime_compare_str = {.name = "__reussir_compare_str"};
static const RuntimeFunction runtime_panic = {
    .name = "__reussir_panic", .is_cold = true, .never_returns = true};
static const RuntimeFunction runtime_panic_index = {
    .name = "__reussir_panic_index", .is_cold = true, .never_returns = true};

static Value *build_text(Conversion *conversion, const Attr *bytes)
{
    Rewriter *rw = conversion->rw;
    Value *address =
        llvm_constant_address(rw, conversion->symbols,
                              bytes->text.length > 0 ? bytes : attr_string(rw->context, str(" ")));
    return llvm_aggregate(rw, convert_type(conversion, str_type(rw->context, false)),
                          VALUES(address, llvm_i64(rw, (int64_t)bytes->text.length)));
}

static Value *compare_texts(Conversion *conversion, Value *left, Value *right)
{
    return call_reussir_runtime(conversion, &runtime_compare_str,
                                type_integer(conversion->context, 32), VALUES(left, right));
}

static Value *texts_equal(Conversion *conversion, Value *left, Value *right)
{
    Value *order = compare_texts(conversion, left, right);
    return llvm_icmp(conversion->rw, CMPI_EQ, order, llvm_int(conversion->rw, order->type, 0));
}

/* The global keeps its name, so that literals find their bytes before and after it is converted. */
LOWERING_PATTERN(lower_str_global)
{
    const Attr *bytes = op_attr(op, "payload");
    const Type *type =
        llvm_array_type(type_integer(conversion->context, 8), (int64_t)bytes->text.length);
    Op *global = llvm_global(conversion->rw, symbol_name(op), type, bytes, LINKAGE_PRIVATE, true);
    rewriter_erase_op(conversion->rw, op);
    symbol_tables_add(conversion->symbols, global);
    return true;
}

LOWERING_PATTERN(lower_str_literal)
{
    Rewriter *rw = conversion->rw;
    const Op *global = symbol_resolve(conversion->symbols, op, op_attr(op, "global"));
    Str bytes = op_attr(global, op_is(global, LLVM_GLOBAL) ? "value" : "payload")->text;
    Value *address = llvm_address_of(rw, symbol_name(global));
    return finish_lowering(conversion, op,
                           llvm_aggregate(rw, converted_result_type(conversion, op),
                                          VALUES(address, llvm_i64(rw, (int64_t)bytes.length))));
}

LOWERING_PATTERN(lower_str_select)
{
    Rewriter *rw = conversion->rw;
    AttrList patterns = op_attr(op, "patterns")->elements;
    Value *none = llvm_i64(rw, (int64_t)patterns.count);
    Value *position = none;
    for (size_t i = patterns.count; i-- > 0;) {
        Value *equals = texts_equal(conversion, values_at(operands, 0),
                                    build_text(conversion, patterns.items[i]));
        position = llvm_select(rw, equals, llvm_i64(rw, (int64_t)i), position);
    }
    conversion_replace(conversion, op, VALUES(position, llvm_icmp(rw, CMPI_NE, position, none)));
    return true;
}

LOWERING_PATTERN(lower_str_compare)
{
    return finish_lowering(conversion, op,
                           (op_is(op, REUSSIR_STR_EQUAL) ? texts_equal : compare_texts)(
                               conversion, values_at(operands, 0), values_at(operands, 1)));
}

/* `len`, `slice` and `byte_at`. Past the end, the last reads a constant 0 instead. */
LOWERING_PATTERN(lower_str_access)
{
    Rewriter *rw = conversion->rw;
    const Type *byte = type_integer(rw->context, 8);
    Value *length = llvm_extract(rw, values_at(operands, 0), INTS(1));
    if (op_is(op, REUSSIR_STR_LEN))
        return finish_lowering(conversion, op, length);
    Value *is_inside = llvm_icmp(rw, CMPI_ULT, values_at(operands, 1), length);
    Value *position = llvm_select(rw, is_inside, values_at(operands, 1), length);
    Value *address =
        llvm_element_address(rw, byte, llvm_extract(rw, values_at(operands, 0), INTS(0)), position);
    if (op_is(op, REUSSIR_STR_SLICE))
        return finish_lowering(
            conversion, op,
            llvm_aggregate(rw, converted_result_type(conversion, op),
                           VALUES(address, build_binary(rw, LLVM_SUB, length, position))));
    Value *zero =
        llvm_constant_address(rw, conversion->symbols, attr_string(rw->context, (Str){"", 1}));
    return finish_lowering(conversion, op,
                           load_at(rw, byte, llvm_select(rw, is_inside, address, zero), 0));
}

/* The text of a panic of `op`, with its `place` if it has one. */
static const Attr *panic_text(const Op *op, Str message)
{
    const Attr *place = op_attr(op, "place");
    Text text = {0};
    text_append_str(&text, message);
    if (place)
        text_format(&text, " at %.*s", STR_ARG(place->text));
    const Attr *whole = attr_string(op_context(op), text_str(&text));
    text_free(&text);
    return whole;
}

/* Of pairs of an index and an extent, the first in which the index does not fit. */
static void append_failed_pair(Rewriter *rw, Values bounds, ValueVec *arguments)
{
    size_t pair = bounds.count - 2;
    Value *index = values_at(bounds, pair), *extent = values_at(bounds, pair + 1);
    while (pair > 0) {
        pair -= 2;
        Value *fits = llvm_icmp(rw, CMPI_ULT, values_at(bounds, pair), values_at(bounds, pair + 1));
        index = llvm_select(rw, fits, index, values_at(bounds, pair));
        extent = llvm_select(rw, fits, extent, values_at(bounds, pair + 1));
    }
    values_append(arguments, VALUES(index, extent));
}

void call_panic(Conversion *conversion, const Op *op, Str message, Values bounds)
{
    Rewriter *rw = conversion->rw;
    Value *text = build_text(conversion, panic_text(op, message));
    ValueVec arguments = {0};
    vec_push(&arguments, llvm_extract(rw, text, INTS(0)));
    vec_push(&arguments, llvm_extract(rw, text, INTS(1)));
    if (bounds.count != 0)
        append_failed_pair(rw, bounds, &arguments);
    call_reussir_runtime(conversion, bounds.count != 0 ? &runtime_panic_index : &runtime_panic,
                         NULL, VALUES_IN(arguments));
    vec_free(&arguments);
}

LOWERING_PATTERN(lower_panic)
{
    call_panic(conversion, op, op_attr(op, "message")->text, operands);
    return finish_lowering(conversion, op, NULL);
}
