#include "dialect/reussir/op_syntax.h"

#include "dialect/reussir/reussir.h"
#include "ir/parser.h"
#include "ir/printer.h"

/* `(%a, %b : i64, f32)`, read but not yet looked up. */
typedef struct TypedOperands {
    OperandNames names;
    TypeList types;
} TypedOperands;

static bool parse_typed(Parser *parser, TypedOperands *operands)
{
    return parse_token(parser, "(") && parse_operands(parser, &operands->names) &&
           parse_token(parser, ":") && parse_types(parser, &operands->types) &&
           parse_token(parser, ")");
}

static bool parse_typed_operands(Parser *parser, OpDraft *draft)
{
    TypedOperands operands = {0};
    return parse_typed(parser, &operands) &&
           resolve_operands(draft, operands.names, operands.types);
}

/* Nothing for no values. */
static void print_typed(Printer *printer, const char *keyword, Values values)
{
    if (values.count == 0)
        return;
    print_format(printer, "%s(", keyword);
    print_values(printer, values);
    print_text(printer, " : ");
    print_value_types(printer, values);
    print_text(printer, ")");
}

/* `: type attr-dict` */
static bool parse_result(Parser *parser, OpDraft *draft, const TypeDef *def)
{
    const Type *type;
    if (!parse_token(parser, ":") || !parse_short_type(parser, def, &type))
        return false;
    draft_add_results(draft, TYPES(type));
    return parse_attr_dict(parser, draft);
}

static void print_result(Printer *printer, const Op *op, const char *elided)
{
    print_text(printer, " : ");
    print_value_types(printer, op_results(op));
    print_attr_dict(printer, op, elided);
}

/* ---- Constructors ---- */

static bool parse_create_clause(Parser *parser, OpDraft *draft, TypedOperands *parts)
{
    Context *context = parser_context(parser);
    Str vtable;
    if (accept_token(parser, "skip_rc")) {
        draft_add_attr(draft, "skip_rc", attr_unit(context));
        return true;
    }
    if (accept_token(parser, "vtable")) {
        if (!parse_token(parser, "(") || !parse_symbol_name(parser, &vtable))
            return false;
        draft_add_attr(draft, "vtable", attr_symbol(context, vtable));
        return parse_token(parser, ")");
    }
    if (accept_token(parser, "token"))
        return parse_typed(parser, &parts[1]);
    if (accept_token(parser, "region"))
        return parse_typed(parser, &parts[2]);
    if (accept_token(parser, "extents"))
        return parse_typed(parser, &parts[3]);
    return parser_fail(parser, parser_location(parser),
                       "expected 'token', 'region', 'extents', 'vtable', 'skip_rc' or ':'");
}

bool reussir_parse_create(Parser *parser, OpDraft *draft)
{
    TypedOperands parts[4] = {0};
    int64_t sizes[COUNT_OF(parts)];
    bool is_read = parse_token(parser, "value") && parse_typed(parser, &parts[0]);
    while (is_read && !parser_at(parser, ":"))
        is_read = parse_create_clause(parser, draft, parts);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        is_read = is_read && resolve_operands(draft, parts[i].names, parts[i].types);
        sizes[i] = (int64_t)parts[i].names.count;
    }
    draft_set_segments(draft, (IntList){sizes, COUNT_OF(sizes)});
    return is_read && parse_result(parser, draft, REUSSIR_RC_TYPE);
}

void reussir_print_create(Printer *printer, const Op *op)
{
    print_typed(printer, " value", op_named_operands(op, "value"));
    print_typed(printer, " token", op_named_operands(op, "token"));
    print_typed(printer, " region", op_named_operands(op, "region"));
    print_typed(printer, " extents", op_named_operands(op, "extents"));
    if (op_has_attr(op, "vtable"))
        print_format(printer, " vtable(%s)", attr_text(op_attr(op, "vtable")));
    print_text(printer, op_has_attr(op, "skip_rc") ? " skip_rc" : "");
    print_result(printer, op, "vtable skip_rc");
}

bool reussir_parse_compound(Parser *parser, OpDraft *draft)
{
    return (!parser_at(parser, "(") || parse_typed_operands(parser, draft)) &&
           parse_result(parser, draft, REUSSIR_RECORD_TYPE);
}

void reussir_print_compound(Printer *printer, const Op *op)
{
    print_typed(printer, "", op_operands(op));
    print_result(printer, op, NULL);
}

bool reussir_parse_nullable_create(Parser *parser, OpDraft *draft)
{
    return (!parser_at(parser, "(") || parse_typed_operands(parser, draft)) &&
           parse_result(parser, draft, REUSSIR_NULLABLE_TYPE);
}

void reussir_print_nullable_create(Printer *printer, const Op *op)
{
    print_typed(printer, "", op_operands(op));
    print_text(printer, " : ");
    print_short_type(printer, op_result(op, 0)->type);
    print_attr_dict(printer, op, NULL);
}

/* ---- Ops with labelled regions ---- */

static bool parse_head(Parser *parser, OpDraft *draft)
{
    TypeList results;
    if (!parse_optional_arrow_types(parser, &results))
        return false;
    draft_add_results(draft, results);
    return parse_token(parser, "{");
}

static void print_head(Printer *printer, const Op *op)
{
    print_typed(printer, "", op_operands(op));
    print_optional_arrow_types(printer, values_types(op_results(op)));
    print_text(printer, " {");
}

static void print_tail(Printer *printer, const Op *op)
{
    print_newline(printer);
    print_text(printer, "}");
    print_attr_dict(printer, op, "tagSets");
}

static void print_labelled(Printer *printer, const char *label, const Region *region)
{
    print_newline(printer);
    print_text(printer, label);
    print_region(printer, region, REGION_PLAIN);
}

bool reussir_parse_record_dispatch(Parser *parser, OpDraft *draft)
{
    Context *context = parser_context(parser);
    AttrVec sets = {0};
    if (!parse_typed_operands(parser, draft) || !parse_head(parser, draft))
        return false;
    while (!accept_token(parser, "}")) {
        IntList tags;
        if (!parse_integer_list(parser, &tags) || !parse_token(parser, "->"))
            return false;
        vec_push_in(parser_arena(parser), &sets, attr_int_array(context, 64, tags));
        if (!parse_region(parser, draft_add_region(draft), NO_ARGUMENTS))
            return false;
    }
    draft_add_attr(draft, "tagSets", attr_array(context, LIST_OF(AttrList, sets)));
    return parse_attr_dict(parser, draft);
}

void reussir_print_record_dispatch(Printer *printer, const Op *op)
{
    print_head(printer, op);
    for (size_t i = 0; i < op->region_count; i++) {
        print_newline(printer);
        print_integer_list(printer, op_attr(op, "tagSets")->elements.items[i]->ints);
        print_text(printer, " -> ");
        print_region(printer, op_region(op, i), REGION_PLAIN);
    }
    print_tail(printer, op);
}

bool reussir_parse_nullable_dispatch(Parser *parser, OpDraft *draft)
{
    Region *if_present = draft_add_region(draft);
    Region *if_null = draft_add_region(draft);
    return parse_typed_operands(parser, draft) && parse_head(parser, draft) &&
           parse_token(parser, "nonnull") && parse_token(parser, "->") &&
           parse_region(parser, if_present, NO_ARGUMENTS) && parse_token(parser, "null") &&
           parse_token(parser, "->") && parse_region(parser, if_null, NO_ARGUMENTS) &&
           parse_token(parser, "}") && parse_attr_dict(parser, draft);
}

void reussir_print_nullable_dispatch(Printer *printer, const Op *op)
{
    print_head(printer, op);
    print_labelled(printer, "nonnull -> ", op_region(op, 0));
    print_labelled(printer, "null -> ", op_region(op, 1));
    print_tail(printer, op);
}

bool reussir_parse_closure_create(Parser *parser, OpDraft *draft)
{
    return parse_head(parser, draft) && parse_token(parser, "body") &&
           parse_region(parser, draft_add_region(draft), NO_ARGUMENTS) &&
           parse_token(parser, "}") && parse_attr_dict(parser, draft);
}

void reussir_print_closure_create(Printer *printer, const Op *op)
{
    print_head(printer, op);
    print_labelled(printer, "body ", op_region(op, 0));
    print_tail(printer, op);
}
