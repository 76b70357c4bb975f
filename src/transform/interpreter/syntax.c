#include "transform/interpreter/syntax.h"

bool parse_one_operand(Parser *parser, OperandNames *names)
{
    OperandName name;
    if (!parse_operand(parser, &name))
        return false;
    vec_push_in(parser_arena(parser), names, name);
    return true;
}

bool parse_functional_tail(Parser *parser, OpDraft *draft, OperandNames operands)
{
    return parse_attr_dict(parser, draft) && parse_signature(parser, draft, operands);
}

bool parse_signature(Parser *parser, OpDraft *draft, OperandNames operands)
{
    if (!parse_token(parser, ":"))
        return false;
    Location location = parser_location(parser);
    const Type *type;
    if (!parse_type(parser, &type))
        return false;
    if (type->kind != TYPE_FUNCTION)
        return parser_fail(parser, location,
                           "invalid kind of type specified: expected builtin.function, but found "
                           "'%s'",
                           type_text(type));
    draft_add_results(draft, type->results);
    return resolve_operands(draft, operands, type->members);
}

void print_signature(Printer *printer, const Op *op)
{
    print_text(printer, " : ");
    print_functional_type(printer, values_types(op_operands(op)), values_types(op_results(op)));
}

void print_functional_tail(Printer *printer, const Op *op, const char *elided)
{
    print_attr_dict(printer, op, elided);
    print_signature(printer, op);
}

void print_typed_operands(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    print_attr_dict(printer, op, NULL);
    print_text(printer, op->operand_count != 0 ? " : " : "");
    print_value_types(printer, op_operands(op));
}

bool parse_result_list(Parser *parser, OpDraft *draft)
{
    TypeList results = {0};
    if (accept_token(parser, "->") && !parse_types(parser, &results))
        return false;
    draft_add_results(draft, results);
    return true;
}

void print_result_list(Printer *printer, const Op *op)
{
    print_text(printer, op->result_count != 0 ? " -> " : "");
    print_value_types(printer, op_results(op));
}

bool parse_bodies(Parser *parser, OpDraft *draft)
{
    do {
        Region *body = draft_add_region(draft);
        if (!parse_region(parser, body, NO_ARGUMENTS))
            return false;
        draft_ensure_terminator(draft, body);
    } while (accept_token(parser, ","));
    return true;
}

void print_bodies(Printer *printer, const Op *op)
{
    for (size_t i = 0; i < op->region_count; i++) {
        const Op *yield = op_body(op, i)->last;
        bool is_bare = yield->operand_count == 0 && yield->attrs->entries.count == 0;
        print_text(printer, i == 0 ? " " : ", ");
        print_region(printer, op_region(op, i), is_bare ? REGION_HIDE_TERMINATOR : REGION_PLAIN);
    }
}

void name_after_part(const Op *op, size_t index, Text *name)
{
    for (size_t i = 0; i < op->info->schema->parts[PART_RESULT].count; i++) {
        const Part *part = &op->info->schema->parts[PART_RESULT].items[i];
        Span span = part_span(part, op);
        if (span.count != 0 && span.start == index)
            text_append(name, part->name);
    }
}
