/* Prints an op by its format string. */
#include "ir/format.h"
#include "ir/print/state.h"

typedef struct FormatPrinter {
    Printer *printer;
    const Op *op;
    bool owes_space; /* An element with a space before it printed nothing. */
} FormatPrinter;

static inline Values selected_values(const Op *op, Selection selection)
{
    if (selection.part)
        return part_values(selection.part, op);
    return selection.kind == PART_OPERAND ? op_operands(op) : op_results(op);
}

static bool is_present(const Op *op, Selection selection)
{
    if (selection.kind == PART_ATTR)
        return op->attrs->entries.count != 0 && op_has_attr(op, selection.part->name);
    if (selection.kind == PART_OPERAND || selection.kind == PART_RESULT)
        return selected_values(op, selection).count != 0;
    Span span = part_span(selection.part, op);
    return span.count != 0 && (selection.kind == PART_SUCCESSOR || op_body(op, span.start));
}

static void print_constrained_attr(Printer *printer, const Attr *attr,
                                   const AttrConstraint *constraint)
{
    if (!attr || constraint->syntax == SYNTAX_UNIT)
        return;
    if (constraint->enumeration)
        print_enum(printer, constraint->enumeration, attr->bits);
    else if (constraint->def)
        print_short_attr(printer, attr);
    else if (constraint->syntax == SYNTAX_SYMBOL_NAME)
        print_symbol_name(printer, attr->text);
    else if (constraint->syntax == SYNTAX_INT_ARRAY)
        print_integer_list(printer, attr->ints);
    else if (constraint->type)
        print_attr_without_type(printer, attr);
    else
        print_attr(printer, attr);
}

static void print_format_region(Printer *printer, const Region *region)
{
    const Op *last = region->first ? region->first->last : NULL;
    bool is_implied = last && op_is(last, op_def(region->op)->terminator) &&
                      last->operand_count == 0 && last->attrs->entries.count == 0;
    print_region(printer, region, is_implied ? REGION_HIDE_TERMINATOR : REGION_PLAIN);
}

static void print_part(Printer *printer, const Op *op, Selection selection)
{
    const Part *part = selection.part;
    if (selection.kind == PART_OPERAND) {
        print_values(printer, selected_values(op, selection));
    } else if (selection.kind == PART_ATTR) {
        print_constrained_attr(printer, op_attr(op, part->name), part->attr_constraint);
    } else {
        Span span = part_span(part, op);
        for (size_t i = 0; i < span.count; i++) {
            print_comma(printer, i);
            if (selection.kind == PART_REGION)
                print_format_region(printer, op_region(op, span.start + i));
            else
                print_successor(printer, op_successor(op, span.start + i));
        }
    }
}

static void print_short_types(Printer *printer, Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        print_comma(printer, i);
        print_short_type(printer, values_at(values, i)->type);
    }
}

static void print_contents(Printer *printer, const Op *op, const Element *element)
{
    switch (element->kind) {
    case ELEMENT_PART:
        print_part(printer, op, element->subject);
        break;
    case ELEMENT_TYPES:
        print_value_types(printer, selected_values(op, element->subject));
        break;
    case ELEMENT_SHORT_TYPES:
        print_short_types(printer, selected_values(op, element->subject));
        break;
    default:
        print_functional_type(printer, values_types(selected_values(op, element->subject)),
                              values_types(selected_values(op, element->results)));
    }
}

/* Punctuation that attaches to the preceding text does not get the pending space. */
static void print_literal(FormatPrinter *writer, const Element *element)
{
    Text *out = writer->printer->out;
    const char *literal = element->literal;
    if (literal[0] != ',' &&
        (element->follows_space || (writer->owes_space && !strchr(")]>", literal[0]))))
        text_append_char(out, ' ');
    for (; *literal; literal++)
        text_append_char(out, *literal);
    writer->owes_space = false;
}

static void print_spaced(FormatPrinter *writer, const Element *element)
{
    Text *out = writer->printer->out;
    size_t start = writer->printer->drained + out->length;
    bool has_space = element->follows_space || writer->owes_space;
    if (has_space)
        text_append_char(out, ' ');
    print_contents(writer->printer, writer->op, element);
    bool is_empty = writer->printer->drained + out->length == start + has_space;
    writer->owes_space = is_empty && has_space;
    if (is_empty)
        out->length -= has_space;
}

static void print_elements(FormatPrinter *writer, Elements elements)
{
    const Op *op = writer->op;
    const char *shown = op->info->schema->format->shown_attrs;
    for (const Element *element = elements.items;
         element && element < elements.items + elements.count; element++) {
        if (element->kind == ELEMENT_LITERAL) {
            print_literal(writer, element);
        } else if (element->kind == ELEMENT_ATTR_DICT) {
            if (op->attrs->entries.count != 0)
                print_attr_dict(writer->printer, op, shown);
        } else if (element->kind == ELEMENT_ATTR_DICT_WITH_KEYWORD) {
            print_attr_dict_with_keyword(writer->printer, op, shown);
        } else if (element->kind != ELEMENT_GROUP) {
            print_spaced(writer, element);
        } else if (is_present(op, element->subject)) {
            writer->owes_space |= element->follows_space;
            print_elements(writer, element->members);
        }
    }
}

void format_print(Printer *printer, const Op *op)
{
    print_elements(&(FormatPrinter){printer, .op = op}, op->info->schema->format->elements);
}
