/* How types, values and constants are spelled in C. */
#include "lower/emit_c/writer.h"

#include <inttypes.h>
#include <math.h>

enum {
    ELEMENTS_PER_LINE = 12,
};

/* ---- Types ---- */

const char *c_integer_type(unsigned width, bool is_signed)
{
    static const char *const names[][2] = {{"uint8_t", "int8_t"},
                                           {"uint16_t", "int16_t"},
                                           {"uint32_t", "int32_t"},
                                           {"uint64_t", "int64_t"},
                                           {"rr_uint128_t", "rr_int128_t"}};
    size_t size = 0;
    while (size + 1 < COUNT_OF(names) && 8U << size < width)
        size++;
    return names[size][is_signed];
}

int64_t struct_member_offset(const Type *type, size_t index)
{
    uint64_t offset = 0;
    for (size_t i = 0;; offset += (uint64_t)llvm_size_of(type->members.items[i++])) {
        if (!type->flags)
            offset = align_up(offset, (uint64_t)llvm_alignment_of(type->members.items[i]));
        if (i == index)
            return (int64_t)offset;
    }
}

static void append_padding(Text *body, size_t before_member, int64_t bytes)
{
    if (bytes > 0)
        text_format(body, "    char gap%zu[%" PRId64 "];\n", before_member, bytes);
}

/* Packed and padded by us, so the layout is LLVM's under any compiler. C has no empty members. */
static void append_members(CWriter *writer, const Type *type, Text *body)
{
    int64_t end = 0;
    for (size_t i = 0; i < type->members.count; i++) {
        const Type *member = type->members.items[i];
        if (llvm_size_of(member) == 0)
            continue;
        int64_t offset = struct_member_offset(type, i);
        append_padding(body, i, offset - end);
        text_format(body, "    %sm%zu;\n", c_type(writer, member), i);
        end = offset + llvm_size_of(member);
    }
    append_padding(body, type->members.count, llvm_size_of(type) - end);
}

static const char *define_aggregate(CWriter *writer, const Type *type)
{
    Text body = {0};
    bool is_struct = type_is(type, LLVM_STRUCT_TYPE);
    if (llvm_size_of(type) == 0) {
        append_padding(&body, 0, 1);
    } else if (is_struct) {
        append_members(writer, type, &body);
    } else if (type->kind == TYPE_VECTOR && type->shape.items[0] == 1) {
        /* GCC 12 can crash on a choice between two of its own vectors of one lane. */
        text_format(&body, "    %slanes[1];\n", c_type(writer, type->element));
    } else if (type->kind == TYPE_VECTOR) {
        uint64_t lanes = 1;
        while (lanes < (uint64_t)type->shape.items[0])
            lanes *= 2;
        const char *element = c_type(writer, type->element);
        text_format(&body, "    RR_LANES(%.*s, %" PRIu64 ");\n", STR_ARG(str_trim(str(element))),
                    lanes);
    } else {
        text_format(&body, "    %sitems[%" PRId64 "];\n", c_type(writer, type->element),
                    type->shape.items[0]);
    }
    const char *name = FORMAT(writer, "rr_type%zu", (size_t)writer->types.count);
    text_format(&writer->definitions, "\n%stypedef struct {\n%s} %s;\n%s",
                is_struct ? "#pragma pack(push, 1)\n" : "", text_string(&body), name,
                is_struct ? "#pragma pack(pop)\n" : "");
    text_free(&body);
    return name;
}

static const char *name_type(CWriter *writer, const Type *type)
{
    if (type->kind == TYPE_INTEGER && type->width > 128)
        refuse_in_c(writer, "C has no integers of more than 128 bits");
    if (type->kind == TYPE_INTEGER || (type->kind == TYPE_FLOAT && type->width == 16))
        return c_integer_type(type->width, false);
    if (type->kind == TYPE_FLOAT)
        return type->width == 32 ? "float" : "double";
    return define_aggregate(writer, type);
}

const char *c_type(CWriter *writer, const Type *type)
{
    if (type_is(type, LLVM_POINTER_TYPE))
        return "void *";
    if (!map_has(&writer->types, type))
        map_put(&writer->types, type,
                context_intern(type->context, str(FORMAT(writer, "%s ", name_type(writer, type)))));
    return map_get(&writer->types, type);
}

const char *c_member_path(CWriter *writer, const Type *aggregate, IntList position)
{
    const char *path = "";
    for (size_t i = 0; i < position.count; i++) {
        path = type_is(aggregate, LLVM_STRUCT_TYPE)
                   ? FORMAT(writer, "%s.m%" PRId64, path, position.items[i])
                   : FORMAT(writer, "%s.items[%" PRId64 "]", path, position.items[i]);
        aggregate = llvm_member_type(aggregate, position.items[i]);
    }
    return path;
}

/* ---- Constants ---- */

static const char *integer_constant(CWriter *writer, const Attr *value)
{
    WideInt bits = attr_wide(value);
    if (value->type->width > 64)
        return FORMAT(writer, "((rr_uint128_t)%" PRIu64 "U << 64 | %" PRIu64 "U)", bits.words[1],
                      bits.words[0]);
    return FORMAT(writer, "%" PRIu64 "U", bits.words[0]);
}

static const char *float_constant(CWriter *writer, const Attr *value, bool as_bits)
{
    bool is_single = value->type->width == 32;
    if (as_bits || value->type->width == 16)
        return FORMAT(writer, "0x%" PRIX64 "U", value->bits);
    if (!isfinite(attr_double(value)))
        return FORMAT(writer, "rr_%s(0x%" PRIX64 "U)", is_single ? "float" : "double", value->bits);
    return FORMAT(writer, "(%a%s)", attr_double(value), is_single ? "F" : "");
}

const char *c_constant(CWriter *writer, const Attr *value, const Type *type, bool as_bits)
{
    if (value->kind == ATTR_INTEGER)
        return integer_constant(writer, attr_resized(value, type));
    if (value->kind == ATTR_FLOAT)
        return float_constant(writer, value, as_bits);
    if (type->shape.items[0] == 0 || attr_is_all_zeros(value))
        return "{0}";
    Text list = {0};
    for (size_t i = 0; i < (size_t)type->shape.items[0]; i++) {
        text_append(&list, i == 0 ? "{" : i % ELEMENTS_PER_LINE == 0 ? ",\n    " : ", ");
        if (value->kind == ATTR_STRING)
            text_append_int(&list, (unsigned char)value->text.data[i]);
        else
            text_append(&list,
                        c_constant(writer, attr_dense_element(value, i), type->element, as_bits));
    }
    const char *spelled = FORMAT(writer, "%s}", text_string(&list));
    text_free(&list);
    return spelled;
}

const char *c_string(CWriter *writer, Str text)
{
    Text quoted = {0};
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (is_letter(c) || is_digit(c) || (c != '\0' && strchr(" _./-$", c)))
            text_append_char(&quoted, (char)c);
        else
            text_format(&quoted, "\\%03o", c);
    }
    const char *spelled = FORMAT(writer, "\"%s\"", text_string(&quoted));
    text_free(&quoted);
    return spelled;
}

/* ---- Values ---- */

bool is_literal(const Value *value)
{
    return value_op_if(value, LLVM_CONSTANT) &&
           (value->type->kind == TYPE_INTEGER || value->type->kind == TYPE_FLOAT);
}

const char *c_value(CWriter *writer, const Value *value)
{
    return is_literal(value)
               ? c_constant(writer, op_attr(value_op(value), "value"), value->type, false)
               : FORMAT(writer, "v%" PRIu32, value->scratch);
}
