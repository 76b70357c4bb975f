/* The custom syntax of the affine ops that compute indices. */
#include "dialect/affine/hooks.h"
#include "ir/printer.h"

/* ---- affine.apply, affine.min and affine.max ---- */

bool parse_map_operands(Parser *parser, OpDraft *draft, size_t *dims, size_t *symbols)
{
    OperandNames names = {0};
    if (!parse_operands_in(parser, "(", ")", &names))
        return false;
    *dims = names.count;
    if (parser_at(parser, "[") && !parse_operands_in(parser, "[", "]", &names))
        return false;
    *symbols = names.count - *dims;
    return resolve_operands_as(draft, names, type_index(parser_context(parser)));
}

void print_map_operands(Printer *printer, AppliedMap applied)
{
    size_t dim_count = applied.map.dim_count;
    print_text(printer, "(");
    print_values(printer, values_slice(applied.operands, 0, dim_count));
    print_text(printer, ")");
    if (applied.operands.count > dim_count) {
        print_text(printer, "[");
        print_values(printer, values_drop(applied.operands, dim_count));
        print_text(printer, "]");
    }
}

bool affine_parse_application(Parser *parser, OpDraft *draft)
{
    const Attr *attr;
    Location start = parser_location(parser);
    if (!parse_attr(parser, &attr))
        return false;
    if (attr->kind != ATTR_AFFINE_MAP)
        return parser_fail(parser, start, "invalid kind of attribute specified");
    draft_add_attr(draft, "map", attr);
    AffineMap map = attr_map(attr);
    for (size_t i = 0; i < (draft->info->def == AFFINE_APPLY ? map.results.count : 1); i++)
        draft_add_results(draft, TYPES(type_index(parser_context(parser))));

    size_t dims, symbols;
    if (!parse_map_operands(parser, draft, &dims, &symbols) || !parse_attr_dict(parser, draft))
        return false;
    if (draft->info->def == AFFINE_APPLY && (map.dim_count != dims || map.symbol_count != symbols))
        return parser_fail(parser, draft->location, "dimension or symbol index mismatch");
    return true;
}

void affine_print_application(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_attr(printer, op_attr(op, "map"));
    print_map_operands(printer, op_applied_map(op));
    print_attr_dict(printer, op, "map");
}

/* ---- affine.delinearize_index and affine.linearize_index ---- */

/* `(4, %n) {attrs} : types`. `names` holds the operands that came before. */
static bool parse_basis(Parser *parser, OpDraft *draft, OperandNames names)
{
    const Attr *basis;
    const Type *joined;
    TypeList types = {&joined, 1};
    if (!parse_mixed_list(parser, "()", &names, &basis) || !parse_attr_dict(parser, draft) ||
        !parse_token(parser, ":") ||
        !(draft->info->def == AFFINE_LINEARIZE_INDEX
              ? parse_type_of_kind(parser, TYPE_INDEX, &joined)
              : parse_types(parser, &types)))
        return false;
    draft_add_attr(draft, "static_basis", basis);
    draft_add_results(draft, types);
    return resolve_operands_as(draft, names, type_index(parser_context(parser)));
}

static void print_basis(Printer *printer, const Op *op, const char *elided)
{
    print_mixed_list(printer, "()", op_mixed_list(op, "static_basis", "dynamic_basis"));
    print_attr_dict(printer, op, elided);
    print_text(printer, " : ");
    print_value_types(printer, op_results(op));
}

bool affine_parse_delinearize(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    OperandName linear;
    if (!parse_operand(parser, &linear))
        return false;
    vec_push_in(parser_arena(parser), &names, linear);
    return parse_token(parser, "into") && parse_basis(parser, draft, names);
}

void affine_print_delinearize(Printer *printer, const Op *op)
{
    print_source(printer, op);
    print_text(printer, " into ");
    print_basis(printer, op, "static_basis");
}

bool affine_parse_linearize(Parser *parser, OpDraft *draft)
{
    OperandNames digits = {0};
    if (accept_token(parser, "disjoint"))
        draft_add_attr(draft, "disjoint", attr_unit(parser_context(parser)));
    if (!parse_token(parser, "[") || !parse_operands(parser, &digits) ||
        !parse_token(parser, "]") || !parse_token(parser, "by") ||
        !parse_basis(parser, draft, digits))
        return false;
    draft_set_segments(
        draft, INTS((int64_t)digits.count, (int64_t)(draft->operands.count - digits.count)));
    return true;
}

void affine_print_linearize(Printer *printer, const Op *op)
{
    print_text(printer, linearize_is_disjoint(op) ? " disjoint [" : " [");
    print_values(printer, op_named_operands(op, "multi_index"));
    print_text(printer, "] by ");
    print_basis(printer, op, "static_basis disjoint");
}
