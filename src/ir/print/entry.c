/* The printer's entry points, and the repeated attempts that it may need to number the aliases. */
#include "ir/context_state.h"
#include "ir/print/state.h"

static void printer_free(Printer *printer)
{
    printer_forget_aliases(printer);
    map_free(&printer->distinct_numbers);
    vec_free(&printer->resources);
    vec_free(&printer->open_types);
    printer_forget_names(printer);
    arena_free(&printer->arena);
}

/* The aliases are known only once the text that follows them has been written. */
static void insert_alias_definitions(Printer *printer, size_t position)
{
    Text *out = printer->out, definitions = {0};
    printer->out = &definitions;
    print_alias_definitions(printer, false);
    printer->out = out;
    if (definitions.length != 0) {
        text_reserve(out, definitions.length);
        memmove(out->data + position + definitions.length, out->data + position,
                out->length - position);
        memcpy(out->data + position, definitions.data, definitions.length);
        out->length += definitions.length;
    }
    text_free(&definitions);
}

/* Prints the op over whatever an earlier attempt left after `start`. */
static void print_attempt(Printer *printer, const Op *op, size_t start, AliasMode mode)
{
    printer->out->length = start;
    printer->alias_mode = mode;
    print_whole_op(printer, op);
}

static void print_with_aliases(Printer *printer, const Op *op)
{
    size_t start = printer->out->length;
    bool has_locations = printer->flags & PRINT_LOCATIONS;
    if (!has_locations)
        print_attempt(printer, op, start, ALIASES_AS_PRINTED);
    if (has_locations || (printer->needs_discovery && printer->aliases.count != 0)) {
        printer_forget_aliases(printer);
        print_attempt(printer, op, start, ALIASES_DISCOVER);
        printer_number_aliases(printer);
        print_attempt(printer, op, start, ALIASES_KNOWN);
    }
    printer->alias_mode = ALIASES_KNOWN;
    insert_alias_definitions(printer, start);
    print_text(printer, "\n");
    print_alias_definitions(printer, true);
    print_file_metadata(printer);
}

static void print_root(Printer printer, const Op *op)
{
    bool is_local = printer.flags & PRINT_LOCAL_SCOPE;
    const Op *scope = op;
    while (op_parent(scope) && !(is_local && op_has_trait(scope, ISOLATED)))
        scope = op_parent(scope);
    printer.default_dialect = "builtin";
    printer_name_values(&printer, scope, scope == op);
    if (op_parent(op) || is_local)
        print_whole_op(&printer, op);
    else
        print_with_aliases(&printer, op);
    printer_free(&printer);
}

void print_op(const Op *op, unsigned flags, Text *out)
{
    print_root((Printer){.out = out, .flags = flags}, op);
}

/* The definitions of aliases go before the text that mentions them, so that text has to wait. */
void print_op_draining(const Op *op, unsigned flags, Text *out, TextDrain drain, void *data)
{
    bool must_wait = (flags & PRINT_LOCATIONS) || op_context(op)->has_aliased_attrs;
    print_root(
        (Printer){
            .out = out, .flags = flags, .drain = must_wait ? NULL : drain, .drain_data = data},
        op);
}

void print_op_with_spans(const Op *op, unsigned flags, Text *out, OpSpans *spans)
{
    print_root((Printer){.out = out, .flags = flags, .spans = spans}, op);
}

static const char *keep(Context *context, Text *text)
{
    const char *kept = context_intern(context, text_str(text));
    text_free(text);
    return kept;
}

const char *op_text(const Op *op, unsigned flags)
{
    Text text = {0};
    print_op(op, flags, &text);
    return keep(op_context(op), &text);
}

const char *attr_text(const Attr *attr)
{
    Text text = {0};
    Printer printer = {.out = &text};
    print_attr(&printer, attr);
    printer_free(&printer);
    return keep(attr->context, &text);
}

const char *type_text(const Type *type)
{
    return attr_text(attr_type(type));
}
