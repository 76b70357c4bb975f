#include "tools/opt/reference.h"

#include "ir/schema.h"

static const char introduction[] =
    "# Op reference\n\n"
    "Every op that `rrc` and `rrc-opt` know. This page is written from the op tables, by\n"
    "`build/rrc-opt --op-reference -o docs/ops.md`.\n\n"
    "A part of a signature reads `name: constraint`. It is optional if `?` follows, and repeats "
    "if\n"
    "`...` does. After `=` stands an attribute's default, or the part that a type is derived "
    "from.\n"
    "`read`, `written`, `allocated` and `freed` are effects on memory, and `consumed` ends the "
    "use\n"
    "of a transform handle.\n\n";

static const OpInfo *op_at(RegistryList ops, size_t index)
{
    return ops.items[index].item;
}

/* An extension's ops are listed with those of the dialect that it extends. */
static const Dialect *dialect_at(RegistryList ops, size_t index)
{
    const OpInfo *info = op_at(ops, index);
    return context_find_dialect(info->context, str(info->dialect->name));
}

static bool starts_dialect(RegistryList ops, size_t index)
{
    return index == 0 || dialect_at(ops, index) != dialect_at(ops, index - 1);
}

/* A bar would end the cell of a Markdown table. */
static void write_cell_text(Text *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '|')
            text_append_char(out, '\\');
        text_append_char(out, *text);
    }
}

static void write_row(Text *out, const OpDef *def)
{
    const struct {
        const char *label, *parts;
    } lines[] = {
        {"operands", def->operands}, {"results", def->results},       {"attributes", def->attrs},
        {"regions", def->regions},   {"successors", def->successors},
    };
    text_format(out, "| `%s` | ", def->name);
    write_cell_text(out, def->summary ? def->summary : "");
    text_append(out, " | ");
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (!lines[i].parts || !*lines[i].parts)
            continue;
        text_format(out, "%s%s `", separator, lines[i].label);
        write_cell_text(out, lines[i].parts);
        text_append(out, "`");
        separator = "<br>";
    }
    text_append(out, " |\n");
}

bool write_op_reference(Context *context, Text *out)
{
    context_load_ops(context);
    RegistryList ops = context_list_sorted(context, REGISTRY_OPS);
    text_append(out, introduction);
    for (size_t i = 0; i < ops.count; i++) {
        const char *dialect = dialect_at(ops, i)->name;
        if (starts_dialect(ops, i))
            text_format(out, "%s[%s](#%s)", i == 0 ? "Dialects: " : ", ", dialect, dialect);
    }
    text_append(out, ".\n");
    for (size_t i = 0; i < ops.count; i++) {
        const char *dialect = dialect_at(ops, i)->name;
        if (starts_dialect(ops, i))
            text_format(out, "\n## %s\n\n| Op | What it does | Signature |\n|---|---|---|\n",
                        dialect);
        write_row(out, op_info_find(context, str(ops.items[i].name))->def);
    }
    return !diag_sink_has_error(context_sink(context));
}
