/* The custom syntax of the tensor ops. */
#include "dialect/tensor/hooks.h"
#include "ir/format.h"
#include "ir/printer.h"

bool tensor_parse_from_elements(Parser *parser, OpDraft *draft)
{
    OperandNames elements = {0};
    const Type *type;
    Location start = parser_location(parser);
    if (!parse_operands(parser, &elements) || !parse_attr_dict(parser, draft) ||
        !parse_token(parser, ":") || !parse_type_of_kind(parser, TYPE_TENSOR, &type))
        return false;
    if (type_dynamic_dimension_count(type) != 0)
        return parser_fail(
            parser, draft->location,
            "'result' must be statically shaped tensor of any type values, but got '%s'",
            type_text(type));
    return resolve_elements(draft, elements, start, type);
}

/* MLIR prints both spaces even if there is no operand between them. */
void tensor_print_generate(Printer *printer, const Op *op)
{
    print_text(printer, op->operand_count == 0 ? " " : "");
    format_print(printer, op);
}

bool tensor_parse_insert_slice(Parser *parser, OpDraft *draft)
{
    OperandName source;
    OperandName dest;
    OperandNames indices = {0};
    const Type *part;
    const Type *whole;
    if (!parse_operand(parser, &source) || !parse_token(parser, "into") ||
        !parse_operand(parser, &dest) || !parse_slice_lists(parser, draft, 2, false, &indices) ||
        !parse_conversion(parser, draft, "into", &part, &whole))
        return false;
    if (draft->info->def == TENSOR_INSERT_SLICE)
        draft_add_results(draft, TYPES(whole));
    return resolve_operand(draft, source, part) && resolve_operand(draft, dest, whole) &&
           resolve_operands_as(draft, indices, type_index(parser_context(parser)));
}

void tensor_print_insert_slice(Printer *printer, const Op *op)
{
    print_source(printer, op);
    print_text(printer, " into ");
    print_value(printer, slice_whole(op));
    print_slice_lists(printer, op, false);
    print_conversion(printer, op, SLICE_ATTR_NAMES, "into");
}

bool tensor_parse_pad(Parser *parser, OpDraft *draft)
{
    OperandName source;
    OperandNames amounts = {0};
    const Attr *low;
    const Attr *high;
    if (!parse_operand(parser, &source))
        return false;
    if (accept_token(parser, "nofold"))
        draft_add_attr(draft, "nofold", attr_unit(parser_context(parser)));
    if (!parse_token(parser, "low") || !parse_mixed_list(parser, "[]", &amounts, &low))
        return false;
    int64_t low_count = (int64_t)amounts.count;
    Region *body = draft_add_region(draft);
    if (!parse_token(parser, "high") || !parse_mixed_list(parser, "[]", &amounts, &high) ||
        !parse_region(parser, body, NO_ARGUMENTS))
        return false;
    draft_ensure_terminator(draft, body);
    draft_add_attr(draft, "static_low", low);
    draft_add_attr(draft, "static_high", high);
    draft_set_segments(draft, INTS(1, low_count, (int64_t)amounts.count - low_count));
    return parse_conversion_of(parser, draft, "to", source, amounts);
}

void tensor_print_pad(Printer *printer, const Op *op)
{
    print_source(printer, op);
    print_text(printer, op_has_attr(op, "nofold") ? " nofold low" : " low");
    print_mixed_list(printer, "[]", pad_low(op));
    print_text(printer, " high");
    print_mixed_list(printer, "[]", pad_high(op));
    print_text(printer, " ");
    print_region(printer, op_region(op, 0), REGION_PLAIN);
    print_conversion(printer, op, "static_low static_high nofold", "to");
}
