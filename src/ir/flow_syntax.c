#include "ir/flow_syntax.h"

bool parse_untyped_argument(Parser *parser, const Type *type, Arguments *arguments)
{
    Argument argument = {0};
    if (!parse_argument(parser, false, &argument))
        return false;
    argument.type = type;
    vec_push_in(parser_arena(parser), arguments, argument);
    return true;
}

bool parse_inductions(Parser *parser, Arguments *arguments)
{
    if (!parse_token_in(parser, "(", "in argument list"))
        return false;
    if (parser_at_prefix(parser, '%')) {
        do {
            if (!parse_untyped_argument(parser, type_index(parser_context(parser)), arguments))
                return false;
        } while (accept_token(parser, ","));
    }
    return parse_token_in(parser, ")", "in argument list");
}

bool parse_assignments(Parser *parser, Arguments *arguments, OperandNames *values)
{
    if (!accept_token(parser, "("))
        return parser_fail(parser, parser_location(parser), "expected '('");
    if (accept_token(parser, ")"))
        return true;
    do {
        OperandName value;
        if (!parse_untyped_argument(parser, NULL, arguments) || !parse_token(parser, "=") ||
            !parse_operand(parser, &value))
            return false;
        vec_push_in(parser_arena(parser), values, value);
    } while (accept_token(parser, ","));
    return parse_list_end(parser, ")");
}

void set_last_types(Arguments arguments, TypeList types)
{
    for (size_t i = 0; i < types.count; i++)
        arguments.items[arguments.count - types.count + i].type = types.items[i];
}

void print_assignments(Printer *printer, const char *prefix, Values arguments, Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        print_text(printer, i == 0 ? prefix : ", ");
        print_value(printer, values_at(arguments, i));
        print_text(printer, " = ");
        print_value(printer, values_at(values, i));
    }
    if (values.count != 0)
        print_text(printer, ")");
}

bool parse_result_types(Parser *parser, OpDraft *draft)
{
    TypeList types;
    if (!parse_optional_arrow_types(parser, &types))
        return false;
    draft_add_results(draft, types);
    return true;
}

void print_result_tuple(Printer *printer, const Op *op)
{
    if (op->result_count == 0)
        return;
    print_text(printer, " -> (");
    print_value_types(printer, op_results(op));
    print_text(printer, ")");
}

bool parse_body(Parser *parser, OpDraft *draft, Region *region, Arguments arguments)
{
    if (!parse_region(parser, region, arguments))
        return false;
    draft_ensure_terminator(draft, region);
    return true;
}

void print_body(Printer *printer, const Op *op, size_t region)
{
    print_text(printer, " ");
    print_region(printer, op_region(op, region),
                 REGION_HIDE_ARGUMENTS | (op->result_count == 0 ? REGION_HIDE_TERMINATOR : 0));
}

bool parse_arrow_types(Parser *parser, OpDraft *draft)
{
    return parser_at(parser, "->") ? parse_result_types(parser, draft) : parse_token(parser, "->");
}
