/* Ops, blocks and regions. */
#include "ir/format.h"
#include "ir/print/state.h"

enum {
    INDENT_STEP = 2,
    DRAIN_SIZE = 1 << 16,
};

/* ---- Text ---- */

Text *printer_text(Printer *printer)
{
    return printer->out;
}

void print_text(Printer *printer, const char *text)
{
    /* Most strings are so short that strlen() and memcpy() would take longer than this loop. */
    Text out = *printer->out;
    while (*text && out.length + 1 < out.capacity)
        out.data[out.length++] = *text++;
    printer->out->length = out.length;
    if (*text)
        text_append(printer->out, text);
}

void print_format(Printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(printer->out, format, arguments);
    va_end(arguments);
}

void print_int(Printer *printer, int64_t value)
{
    text_append_int(printer->out, value);
}

void print_newline(Printer *printer)
{
    char *line = text_extend(printer->out, 1 + printer->indent);
    line[0] = '\n';
    memset(line + 1, ' ', printer->indent);
}

void printer_indent(Printer *printer)
{
    printer->indent += INDENT_STEP;
}

void printer_outdent(Printer *printer)
{
    printer->indent -= INDENT_STEP;
}

/* ---- Attribute dictionaries ---- */

static void print_entries(Printer *printer, const char *opening, NamedAttrList entries,
                          const char *elided)
{
    size_t count = 0;
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i].name;
        if (str_in_words(str(name), elided) || strcmp(name, OPERAND_SEGMENTS) == 0)
            continue;
        print_text(printer, count++ == 0 ? opening : ", ");
        print_named_attr(printer, entries.items[i]);
    }
    if (count != 0)
        print_text(printer, "}");
}

void print_attr_dict(Printer *printer, const Op *op, const char *elided)
{
    print_entries(printer, " {", op->attrs->entries, elided);
}

void print_attr_dict_with_keyword(Printer *printer, const Op *op, const char *elided)
{
    print_entries(printer, " attributes {", op->attrs->entries, elided);
}

/* ---- Blocks and regions ---- */

void print_argument(Printer *printer, const Value *argument, const Attr *attrs)
{
    print_value(printer, argument);
    print_text(printer, ": ");
    print_type(printer, argument->type);
    if (attrs)
        print_entries(printer, " {", attrs->entries, NULL);
    print_argument_location(printer, argument);
}

void print_argument_location(Printer *printer, const Value *argument)
{
    if (!(printer->flags & PRINT_LOCATIONS))
        return;
    const Attr *location = location_to_attr(argument->type->context, value_location(argument));
    if (printer->alias_mode == ALIASES_DISCOVER)
        printer_discover(printer, location, false);
    print_text(printer, " ");
    print_attr_in_full(printer, location);
}

void print_successor_and_operands(Printer *printer, const Block *block, Values operands)
{
    print_successor(printer, block);
    if (operands.count == 0)
        return;
    print_text(printer, "(");
    print_values(printer, operands);
    print_text(printer, " : ");
    print_value_types(printer, operands);
    print_text(printer, ")");
}

static int compare_blocks(const void *left, const void *right)
{
    uint32_t a = (*(Block *const *)left)->label.scratch,
             b = (*(Block *const *)right)->label.scratch;
    return (a > b) - (a < b);
}

static void print_predecessors(Printer *printer, const Block *block)
{
    BlockVec sources = {0};
    FOR_EACH_USE (edge, &block->label) {
        if (edge->op->block)
            vec_push(&sources, edge->op->block);
    }
    if (sources.count > 1) {
        qsort((void *)sources.items, sources.count, sizeof(Block *), compare_blocks);
        print_format(printer, "  // %zu preds: ", sources.count);
    } else if (sources.count == 1 || block->previous) {
        print_text(printer, sources.count == 1 ? "  // pred: " : "  // no predecessors");
    }
    for (size_t i = 0; i < sources.count; i++) {
        print_comma(printer, i);
        print_successor(printer, sources.items[i]);
    }
    vec_free(&sources);
}

static void print_label(Printer *printer, const Block *block)
{
    print_newline(printer);
    print_successor(printer, block);
    for (size_t i = 0; i < block->arguments.count; i++) {
        print_text(printer, i == 0 ? "(" : ", ");
        print_argument(printer, block_argument(block, i), NULL);
    }
    print_text(printer, block->arguments.count != 0 ? "):" : ":");
    print_predecessors(printer, block);
}

static void print_block(Printer *printer, const Block *block, unsigned style)
{
    if (block->previous || (!block->first && (style & REGION_SHOW_EMPTY_BLOCK)) ||
        (block->arguments.count != 0 && !(style & REGION_HIDE_ARGUMENTS)))
        print_label(printer, block);
    const Op *hidden = style & REGION_HIDE_TERMINATOR ? block_terminator(block) : NULL;
    printer_indent(printer);
    for (const Op *op = block->first; op && op != hidden; op = op->next) {
        if (printer->drain && printer->out->length >= DRAIN_SIZE) {
            printer->drained += printer->out->length;
            printer->drain(printer->out, printer->drain_data);
        }
        print_newline(printer);
        print_whole_op(printer, op);
    }
    printer_outdent(printer);
}

void print_region(Printer *printer, const Region *region, unsigned style)
{
    if (printer->flags & PRINT_SKIP_REGIONS) {
        print_text(printer, "{...}");
        return;
    }
    const char *outer_dialect = printer->default_dialect;
    printer->default_dialect = op_def(region->op)->default_dialect;
    print_text(printer, "{");
    FOR_EACH_BLOCK (block, region)
        print_block(printer, block, block == region->first ? style : REGION_PLAIN);
    print_newline(printer);
    print_text(printer, "}");
    printer->default_dialect = outer_dialect;
}

/* ---- Generic form ---- */

/* The inherent attributes, with the defaults that MLIR would store; NULL if there are none. */
static const Attr *properties_of(const Op *op)
{
    if (!op->info->dialect)
        return dictionary_get(op->attrs, OPAQUE_PROPERTIES);
    const PartList *parts = &op->info->schema->parts[PART_ATTR];
    NamedAttrVec entries = {0};
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = &parts->items[i];
        vec_push(&entries, (NamedAttr){part->name, part->arity == ARITY_ONE
                                                       ? op_attr(op, part->name)
                                                       : dictionary_get(op->attrs, part->name)});
    }
    if (schema_is_inherent(op->info->schema, OPERAND_SEGMENTS))
        vec_push(&entries, (NamedAttr){OPERAND_SEGMENTS, op_attr(op, OPERAND_SEGMENTS)});
    const Attr *properties = attr_dictionary(op_context(op), LIST_OF(NamedAttrList, entries));
    if (op_def(op)->implied_properties)
        properties = dictionary_merge(properties, op_def(op)->implied_properties(op)->entries);
    vec_free(&entries);
    return properties->entries.count != 0 ? properties : NULL;
}

static void print_generic_regions(Printer *printer, const Op *op)
{
    for (size_t i = 0; i < op->region_count; i++) {
        print_text(printer, i == 0 ? " (" : ", ");
        print_region(printer, op_region(op, i), REGION_SHOW_EMPTY_BLOCK);
    }
    if (op->region_count != 0)
        print_text(printer, ")");
}

static const Attr *with_implied_attrs(const Op *op, const Attr *attrs)
{
    const Attr *implied = op_def(op)->implied_attrs ? op_def(op)->implied_attrs(op) : NULL;
    return implied ? dictionary_merge(attrs, implied->entries) : attrs;
}

/* The order in which MLIR looks for aliases in a generic op is not that of the text. */
static void discover_in_generic(Printer *printer, const Op *op)
{
    print_generic_regions(printer, op);
    print_value_types(printer, op_operands(op));
    print_value_types(printer, op_results(op));
    print_attr(printer, with_implied_attrs(op, op->attrs));
}

static void print_generic(Printer *printer, const Op *op)
{
    printer->needs_discovery = true;
    print_string(printer, str(op_name(op)));
    print_text(printer, "(");
    print_values(printer, op_operands(op));
    print_text(printer, ")");
    for (size_t i = 0; i < op->successor_count; i++) {
        print_text(printer, i == 0 ? "[" : ", ");
        print_successor(printer, op_successor(op, i));
    }
    print_text(printer, op->successor_count != 0 ? "]" : "");
    const Attr *properties = properties_of(op);
    if (properties) {
        print_text(printer, " <");
        print_attr(printer, properties);
        print_text(printer, ">");
    }
    print_generic_regions(printer, op);
    const Attr *discardable = with_implied_attrs(op, op_discardable_attrs(op));
    if (discardable->entries.count != 0) {
        print_text(printer, " ");
        print_attr(printer, discardable);
    }
    print_text(printer, " : ");
    print_functional_type(printer, values_types(op_operands(op)), values_types(op_results(op)));
}

/* ---- Any op ---- */

/* `func.call` may be `call` where `func` is the default. What is left must not have a dot. */
static Str without_dialect(Str name, const char *dialect)
{
    Str rest = name;
    bool is_implied = name.data[0] == dialect[0] && str_is(str_split(&rest, '.'), dialect) &&
                      !memchr(rest.data, '.', rest.length);
    return is_implied ? rest : name;
}

static void print_custom(Printer *printer, const Op *op)
{
    Str name = str(op_name(op));
    text_append_str(printer->out, printer->default_dialect
                                      ? without_dialect(name, printer->default_dialect)
                                      : name);
    (op_def(op)->print ? op_def(op)->print : format_print)(printer, op);
}

void print_op_without_results(Printer *printer, const Op *op)
{
    if (!(printer->flags & PRINT_GENERIC) && (op_def(op)->print || op->info->schema->format))
        print_custom(printer, op);
    else if (printer->alias_mode == ALIASES_DISCOVER)
        discover_in_generic(printer, op);
    else
        print_generic(printer, op);
}

void print_whole_op(Printer *printer, const Op *op)
{
    const Attr *location =
        printer->flags & PRINT_LOCATIONS ? location_to_attr(op_context(op), op->location) : NULL;
    bool is_discovering = printer->alias_mode == ALIASES_DISCOVER;
    if (location && is_discovering)
        printer_discover(printer, location, true);

    OpSpans *spans = printer->spans;
    size_t span = spans ? spans->count : 0;
    if (spans)
        vec_push(spans, (OpSpan){op, printer->out->length, 0});
    if (op->region_count != 0 && printer->named_lazily && op_parent(op) == printer->named_lazily)
        printer_name_regions(printer, op);
    print_result_names(printer, op);
    print_op_without_results(printer, op);
    if (spans)
        spans->items[span].end = printer->out->length;

    if (location && printer->alias_mode == ALIASES_KNOWN) {
        print_text(printer, " loc(");
        print_alias(printer, location);
        print_text(printer, ")");
    } else if (location && !is_discovering) {
        print_text(printer, " ");
        print_attr(printer, location);
    }
}
