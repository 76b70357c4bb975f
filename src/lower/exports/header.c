/* `--emit header`. */
#include "dialect/reussir/exports.h"
#include "ir/symbols.h"
#include "lower/exports/declarations.h"

enum {
    LINE_WIDTH = 100,
};

/* The statuses and the message's size are those of runtime/runtime.h. All else may be declared
 * twice, so only this part needs a guard. */
static const char opening[] =
    "/* Made by rrc. Link with the library that it makes of the same source, and with -lm "
    "-pthread.\n"
    " *\n"
    " * An array is a pointer to dense row-major data, followed by one size_t for each `?` in its\n"
    " * type. A tuple is its members, in order. A buffer needs only the alignment of its elements, "
    "and\n"
    " * may overlap any other. An input is neither copied nor written.\n"
    " *\n"
    " * Each function returns a status. Unless that is REUSSIR_OK, there is nothing to free, the\n"
    " * results' buffers hold nothing of use, and `error`, which may be NULL, says what went "
    "wrong.\n"
    " * Any number of threads may call these functions at once. */\n"
    "#include <stdbool.h>\n"
    "#include <stddef.h>\n"
    "#include <stdint.h>\n"
    "\n"
    "#ifndef REUSSIR_ERROR_DEFINED\n"
    "#define REUSSIR_ERROR_DEFINED\n"
    "enum {\n"
    "    REUSSIR_OK = 0,\n"
    "    REUSSIR_PANICKED = 1,    /* Such as for an index that is out of bounds. */\n"
    "    REUSSIR_BAD_ARGUMENT = 2 /* A null or misaligned pointer, or a wrong extent. */\n"
    "};\n"
    "\n"
    "typedef struct ReussirError {\n"
    "    char message[1024];\n"
    "} ReussirError;\n"
    "#endif\n"
    "\n"
    "#ifdef __cplusplus\n"
    "extern \"C\" {\n"
    "#endif\n";

static const char closing[] = "\n#ifdef __cplusplus\n}\n#endif\n";

/* The names in one declaration. */
typedef struct CDeclaration {
    Context *context;
    Map taken;
    Words parameters; /* Each with its type. */
    Text notes;       /* A line for each part that needs explaining. */
} CDeclaration;

/* ---- Comments ---- */

/* A space keeps the user's text from closing or opening a comment, and from making a trigraph. */
static void write_comment_line(Str line, Text *out)
{
    text_append(out, line.length != 0 ? " * " : " *");
    for (size_t i = 0; i < line.length; i++) {
        char c = line.data[i];
        bool would_pair = i > 0 && str_in_words((Str){line.data + i - 1, 2}, "*/ /* ??");
        text_append(out, would_pair ? " " : "");
        text_append_char(out, (char)((unsigned char)c < ' ' ? ' ' : c));
    }
    text_append_char(out, '\n');
}

static void write_comment(Str text, Text *out)
{
    text_append(out, "\n/*\n");
    while (text.length != 0)
        write_comment_line(str_split(&text, '\n'), out);
    text_append(out, " */\n");
}

/* ---- Parameters ---- */

static const char *c_number(Context *context, const Type *number)
{
    if (number->kind == TYPE_FLOAT)
        return number->width == 64 ? "double" : number->width == 32 ? "float" : "uint16_t";
    if (type_is_bool(number))
        return "bool";
    return arena_format(context_arena(context), "%sint%u_t",
                        number->signedness == UNSIGNED ? "u" : "", number->width);
}

/* Returns the name that the parameter gets. */
static const char *add_parameter(CDeclaration *declaration, const char *type, const char *wanted)
{
    Arena *arena = context_arena(declaration->context);
    const char *base = is_free_c_identifier(arena_format(arena, "%s_", wanted)) ? wanted : "value";
    const char *name = base;
    for (int suffix = 2;
         !is_free_c_identifier(name) ||
         !map_add(&declaration->taken, context_intern(declaration->context, str(name)));
         suffix++)
        name = arena_format(arena, "%s%d", base, suffix);
    vec_push(&declaration->parameters, arena_format(arena, "%s%s", type, name));
    return name;
}

static void add_array(CDeclaration *declaration, const ExportPart *part, const char *free_function)
{
    Arena *arena = context_arena(declaration->context);
    const char *element = c_number(declaration->context, part->number);
    bool is_returned = part->is_result && count_dynamic(part->shape) != 0 && free_function;
    const char *name = add_parameter(declaration,
                                     arena_format(arena, "%s%s %s", part->is_result ? "" : "const ",
                                                  element, is_returned ? "**" : "*"),
                                     part->name);
    text_format(&declaration->notes, "%s: %s", name,
                is_returned       ? "set to "
                : part->is_result ? "room for "
                                  : "");
    for (size_t i = 0; i < part->shape.count; i++) {
        text_append(&declaration->notes, i > 0 ? " x " : "");
        if (part->shape.items[i] != DYNAMIC)
            text_append_int(&declaration->notes, part->shape.items[i]);
        else
            text_append(&declaration->notes,
                        add_parameter(declaration, is_returned ? "size_t *" : "size_t ",
                                      arena_format(arena, "%s_dim%zu", name, i)));
    }
    bool is_half = passed_number_type(part->number) != part->number;
    text_append(&declaration->notes, is_half ? " elements, each the bits of a float" : " elements");
    if (is_returned)
        text_format(&declaration->notes, "; free them with %s()", free_function);
    text_append(&declaration->notes, ".\n");
}

static void add_part(CDeclaration *declaration, const ExportPart *part, const char *free_function)
{
    if (part->shape.count != 0) {
        add_array(declaration, part, free_function);
        return;
    }
    const char *number = c_number(declaration->context, passed_number_type(part->number));
    add_parameter(declaration,
                  arena_format(context_arena(declaration->context), "%s %s", number,
                               part->is_result ? "*" : ""),
                  part->name);
}

static void write_prototype(const char *name, Words parameters, Text *out)
{
    size_t line_start = out->length;
    text_format(out, "int %s(", name);
    size_t indent = out->length - line_start;
    for (size_t i = 0; i < parameters.count; i++) {
        if (i > 0 && out->length - line_start + strlen(parameters.items[i]) + 3 > LINE_WIDTH) {
            text_append_char(out, '\n');
            line_start = out->length;
            text_append_repeated(out, ' ', indent);
        } else if (i > 0) {
            text_append_char(out, ' ');
        }
        text_format(out, "%s%s", parameters.items[i], i + 1 < parameters.count ? "," : ");\n");
    }
}

/* ---- Functions ---- */

static void write_function(const Op *export, ExportParts parts, ExportSymbol which, Text *out)
{
    Context *context = op_context(export);
    const char *name = symbol_name(export), *doc = op_string_attr(export, "doc");
    const char *free_function =
        which == EXPORT_PLAIN ? export_symbol(context, name, EXPORT_FREE, parts.has_unknown_result)
                              : NULL;
    CDeclaration declaration = {.context = context};
    if (which == EXPORT_PLAIN) {
        write_source_declaration(export, &declaration.notes);
        text_format(&declaration.notes, "\n\n%s%s", doc ? doc : "", doc ? "\n\n" : "");
    } else {
        text_format(&declaration.notes,
                    "As %s(), for a caller that knows the extents of the result and has a buffer "
                    "for it.\n\n",
                    name);
    }
    for (size_t i = 0; i < parts.count; i++)
        add_part(&declaration, &parts.items[i], free_function);
    add_parameter(&declaration, "ReussirError *", "error");
    write_comment(str_trim(text_str(&declaration.notes)), out);
    write_prototype(export_symbol(context, name, which, true), declaration.parameters, out);
    map_free(&declaration.taken);
    vec_free(&declaration.parameters);
    text_free(&declaration.notes);
}

void write_c_header(const Op *module, Text *out)
{
    text_append(out, opening);
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (!op_is(op, REUSSIR_EXPORT))
            continue;
        ExportParts parts = export_parts(op);
        write_function(op, parts, EXPORT_PLAIN, out);
        if (!parts.has_unknown_result)
            continue;
        write_function(op, parts, EXPORT_INTO, out);
        text_format(out,
                    "\n/* Frees an array that %s() has allocated. Does nothing for NULL. */\n"
                    "void %s(void *elements);\n",
                    symbol_name(op),
                    export_symbol(op_context(op), symbol_name(op), EXPORT_FREE, true));
    }
    text_append(out, closing);
}
