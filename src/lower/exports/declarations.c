#include "lower/exports/declarations.h"

#include "ir/symbols.h"

static void write_tuple(TypeList members, Text *out)
{
    text_append_char(out, '(');
    for (size_t i = 0; i < members.count; i++) {
        text_append(out, i > 0 ? ", " : "");
        write_source_type(members.items[i], out);
    }
    text_append(out, members.count == 1 ? ",)" : ")");
}

static void write_array(const Type *array, Text *out)
{
    text_append_char(out, '[');
    write_source_type(array->element, out);
    for (size_t i = 0; i < array->shape.count; i++) {
        text_append(out, i > 0 ? ", " : "; ");
        if (array->shape.items[i] == DYNAMIC)
            text_append_char(out, '?');
        else
            text_append_int(out, array->shape.items[i]);
    }
    text_append_char(out, ']');
}

void write_source_type(const Type *type, Text *out)
{
    if (type->kind == TYPE_TUPLE)
        write_tuple(type->members, out);
    else if (type->kind == TYPE_MEMREF)
        write_array(type, out);
    else if (type->kind == TYPE_FLOAT)
        text_append(out, type->format == FLOAT_BF16 ? "bfloat16" : type_text(type));
    else if (type_is_bool(type))
        text_append(out, "bool");
    else
        text_format(out, "%c%u", type->signedness == SIGNED ? 'i' : 'u', type->width);
}

void write_source_declaration(const Op *export, Text *out)
{
    const Type *signature = op_attr(export, "signature")->type;
    const Type *result = signature->results.items[0];
    AttrList names = op_attr(export, "parameters")->elements;
    text_format(out, "fn %s(", symbol_name(export));
    for (size_t i = 0; i < names.count; i++) {
        text_format(out, "%s%s: ", i > 0 ? ", " : "", names.items[i]->text.data);
        write_source_type(signature->members.items[i], out);
    }
    text_append_char(out, ')');
    if (result->kind != TYPE_TUPLE || result->members.count != 0) {
        text_append(out, " -> ");
        write_source_type(result, out);
    }
}
