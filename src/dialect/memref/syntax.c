/* The custom syntax of the memref ops. */
#include "dialect/memref/hooks.h"
#include "ir/printer.h"

/* ---- Views: `%source ... {attrs} : type to type` ---- */

bool memref_parse_reinterpret_cast(Parser *parser, OpDraft *draft)
{
    OperandName source;
    OperandNames names = {0};
    return parse_operand(parser, &source) && parse_slice_lists(parser, draft, 1, true, &names) &&
           parse_conversion_of(parser, draft, "to", source, names);
}

void memref_print_reinterpret_cast(Printer *printer, const Op *op)
{
    print_source(printer, op);
    print_slice_lists(printer, op, true);
    print_conversion(printer, op, SLICE_ATTR_NAMES, "to");
}

bool memref_parse_transpose(Parser *parser, OpDraft *draft)
{
    OperandName source;
    const Attr *permutation;
    if (!parse_operand(parser, &source) || !parse_bare_affine_map(parser, &permutation))
        return false;
    draft_add_attr(draft, "permutation", permutation);
    return parse_conversion_of(parser, draft, "to", source, (OperandNames){0});
}

void memref_print_transpose(Printer *printer, const Op *op)
{
    print_source(printer, op);
    print_text(printer, " ");
    print_bare_affine_map(printer, attr_map(op_attr(op, "permutation")));
    print_conversion(printer, op, "permutation", "to");
}

/* ---- The other ops ---- */

bool memref_parse_distinct_objects(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    TypeList types = {0};
    if (!parse_operands(parser, &names) || !parse_attr_dict(parser, draft) ||
        !parse_token(parser, ":") || !parse_types(parser, &types))
        return false;
    draft_add_results(draft, types);
    return resolve_operands(draft, names, types);
}

void memref_print_distinct_objects(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    print_value_types(printer, op_operands(op));
}

bool memref_parse_alloca_scope(Parser *parser, OpDraft *draft)
{
    TypeList types;
    Region *body = draft_add_region(draft);
    if (!parse_optional_arrow_types(parser, &types) || !parse_region(parser, body, NO_ARGUMENTS))
        return false;
    draft_add_results(draft, types);
    draft_ensure_terminator(draft, body);
    return parse_attr_dict(parser, draft);
}

void memref_print_alloca_scope(Printer *printer, const Op *op)
{
    print_text(printer, "  ");
    if (op->result_count != 0) {
        print_text(printer, "-> (");
        print_value_types(printer, op_results(op));
        print_text(printer, ") ");
    }
    print_region(printer, op_region(op, 0),
                 op->result_count == 0 ? REGION_HIDE_TERMINATOR : REGION_PLAIN);
    print_attr_dict(printer, op, NULL);
}

bool parse_prefetch_hints(Parser *parser, OpDraft *draft, const Type **type)
{
    Context *context = parser_context(parser);
    Str access;
    Str cache;
    const Attr *locality;
    if (!parse_token(parser, ",") || !parse_keyword(parser, &access) || !parse_token(parser, ",") ||
        !parse_token(parser, "locality") || !parse_token(parser, "<") ||
        !parse_attr_of_type(parser, type_integer(context, 32), &locality) ||
        !parse_token(parser, ">") || !parse_token(parser, ",") || !parse_keyword(parser, &cache) ||
        !parse_attr_dict(parser, draft) || !parse_token(parser, ":") ||
        !parse_type_of_kind(parser, TYPE_MEMREF, type))
        return false;
    if (!str_in_words(access, "read write"))
        return parser_fail(parser, draft->location, "rw specifier has to be 'read' or 'write'");
    if (!str_in_words(cache, "data instr"))
        return parser_fail(parser, draft->location, "cache type has to be 'data' or 'instr'");
    draft_add_attr(draft, "isWrite", attr_bool(context, str_is(access, "write")));
    draft_add_attr(draft, "localityHint", locality);
    draft_add_attr(draft, "isDataCache", attr_bool(context, str_is(cache, "data")));
    return true;
}

void print_prefetch_hints(Printer *printer, const Op *op, const char *elided)
{
    print_format(printer, ", %s, locality<%d>, %s",
                 attr_is_true(op_attr(op, "isWrite")) ? "write" : "read",
                 (int)op_int_attr(op, "localityHint"),
                 attr_is_true(op_attr(op, "isDataCache")) ? "data" : "instr");
    print_attr_dict(printer, op, elided);
    print_text(printer, " : ");
    print_type(printer, op_operand(op, 0)->type);
}

bool memref_parse_prefetch(Parser *parser, OpDraft *draft)
{
    OperandName memref;
    OperandNames indices = {0};
    const Type *type = NULL;
    return parse_operand(parser, &memref) && parse_operands_in(parser, "[", "]", &indices) &&
           parse_prefetch_hints(parser, draft, &type) && resolve_operand(draft, memref, type) &&
           resolve_operands_as(draft, indices, type_index(parser_context(parser)));
}

void memref_print_prefetch(Printer *printer, const Op *op)
{
    print_source(printer, op);
    print_text(printer, "[");
    print_values(printer, access_indices(op));
    print_text(printer, "]");
    print_prefetch_hints(printer, op, PREFETCH_ATTR_NAMES);
}

static bool parse_initial_value(Parser *parser, OpDraft *draft, const Type *type)
{
    const Attr *value = attr_unit(parser_context(parser));
    if (!accept_token(parser, "uninitialized")) {
        if (!parse_attr_of_type(parser, type_tensor(type->shape, type->element), &value))
            return false;
        if (!attr_is_elements(value))
            return parser_fail(parser, draft->location,
                               "initial value should be a unit or elements attribute");
    }
    draft_add_attr(draft, "initial_value", value);
    return true;
}

bool memref_parse_global(Parser *parser, OpDraft *draft)
{
    Context *context = parser_context(parser);
    Str text;
    const Type *type;
    if (parser_at_prefix(parser, '"')) {
        if (!parse_string(parser, &text))
            return false;
        draft_add_attr(draft, "sym_visibility", attr_string(context, text));
    }
    if (accept_token(parser, "constant"))
        draft_add_attr(draft, "constant", attr_unit(context));
    if (!parse_symbol_name(parser, &text) || !parse_colon_type(parser, &type))
        return false;
    if (type->kind != TYPE_MEMREF || type_dynamic_dimension_count(type) != 0)
        return parser_fail(parser, draft->location,
                           "type should be static shaped memref, but got '%s'", type_text(type));
    draft_add_attr(draft, "sym_name", attr_string(context, text));
    draft_add_attr(draft, "type", attr_type(type));
    return (!accept_token(parser, "=") || parse_initial_value(parser, draft, type)) &&
           parse_attr_dict(parser, draft);
}

void memref_print_global(Printer *printer, const Op *op)
{
    const Attr *initial = op_attr(op, "initial_value");
    print_text(printer, " ");
    if (op_has_attr(op, "sym_visibility")) {
        print_string(printer, op_attr(op, "sym_visibility")->text);
        print_text(printer, " ");
    }
    if (op_has_attr(op, "constant"))
        print_text(printer, "constant ");
    print_symbol_name(printer, op_attr(op, "sym_name")->text);
    print_text(printer, " : ");
    print_attr(printer, op_attr(op, "type"));
    if (initial) {
        print_text(printer, initial->kind == ATTR_UNIT ? " = uninitialized" : " = ");
        if (initial->kind != ATTR_UNIT)
            print_attr_without_type(printer, initial);
    }
    print_attr_dict(printer, op, "sym_visibility constant sym_name type initial_value");
}
