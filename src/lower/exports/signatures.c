/* `--emit signatures`: the exports as JSON, with the files that they come from. */
#include "dialect/reussir/exports.h"
#include "ir/symbols.h"
#include "lower/exports/declarations.h"

static void write_type(const Type *type, Text *out)
{
    if (type->kind == TYPE_TUPLE) {
        text_append(out, "{\"members\": [");
        for (size_t i = 0; i < type->members.count; i++) {
            text_append(out, i > 0 ? ", " : "");
            write_type(type->members.items[i], out);
        }
        text_append(out, "]}");
        return;
    }
    text_append(out, "{\"number\": \"");
    write_source_type(type->kind == TYPE_MEMREF ? type->element : type, out);
    text_append(out, "\", \"shape\": [");
    for (size_t i = 0; i < type->shape.count; i++) {
        text_append(out, i > 0 ? ", " : "");
        if (type->shape.items[i] == DYNAMIC)
            text_append(out, "null");
        else
            text_append_int(out, type->shape.items[i]);
    }
    text_append(out, "]}");
}

/* Nothing, for NULL. */
static void write_field(const char *key, const char *text, Text *out)
{
    if (!text)
        return;
    text_format(out, "\"%s\": ", key);
    text_append_json(out, str(text));
    text_append(out, ", ");
}

static void write_export(const Op *export, Text *out)
{
    const char *name = symbol_name(export);
    bool has_unknown_result = export_parts(export).has_unknown_result;
    Text declaration = {0};
    write_source_declaration(export, &declaration);
    text_append_char(out, '{');
    write_field("name", name, out);
    write_field("declaration", text_string(&declaration), out);
    write_field("doc", op_string_attr(export, "doc"), out);
    write_field("packed", export_symbol(op_context(export), name, EXPORT_PACKED, false), out);
    write_field("free", export_symbol(op_context(export), name, EXPORT_FREE, has_unknown_result),
                out);
    text_free(&declaration);

    const Type *signature = op_attr(export, "signature")->type;
    AttrList names = op_attr(export, "parameters")->elements;
    text_append(out, "\"parameters\": [");
    for (size_t i = 0; i < names.count; i++) {
        text_append(out, i > 0 ? ", {" : "{");
        write_field("name", names.items[i]->text.data, out);
        text_append(out, "\"type\": ");
        write_type(signature->members.items[i], out);
        text_append_char(out, '}');
    }
    text_append(out, "], \"result\": ");
    write_type(signature->results.items[0], out);
    text_append_char(out, '}');
}

static void write_files(const Context *context, Text *out)
{
    for (uint32_t id = 1; id <= context_source_count(context); id++) {
        text_append(out, id > 1 ? ", " : "");
        text_append_json(out, str(context_source(context, id)->name));
    }
}

void write_signatures(const Op *module, Text *out)
{
    const char *separator = "\n";
    text_append(out, "{\"files\": [");
    write_files(op_context(module), out);
    text_append(out, "], \"exports\": [");
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (!op_is(op, REUSSIR_EXPORT))
            continue;
        text_append(out, separator);
        write_export(op, out);
        separator = ",\n";
    }
    text_append(out, "\n]}\n");
}
