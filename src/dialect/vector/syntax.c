/* The syntax of the vector ops that a format cannot express. */
#include "dialect/vector/hooks.h"
#include "ir/printer.h"

/* ---- Moving lanes ---- */

static bool parse_vector_type(Parser *parser, const Type **type)
{
    return parse_type_of_kind(parser, TYPE_VECTOR, type);
}

/* `[1, %i] {attrs} : part word vector` */
static bool parse_position_and_types(Parser *parser, OpDraft *draft, const char *word,
                                     OperandNames *indices, const Type **part, const Type **vector)
{
    const Attr *position;
    if (!parse_mixed_list(parser, "[]", indices, &position))
        return false;
    draft_add_attr(draft, "static_position", position);
    return parse_attr_dict(parser, draft) && parse_colon_type(parser, part) &&
           parse_token(parser, word) && parse_vector_type(parser, vector);
}

static void print_position_and_types(Printer *printer, const Op *op, const Type *part,
                                     const char *word, const Type *vector)
{
    print_mixed_list(printer, "[]", vector_position(op));
    print_attr_dict(printer, op, "static_position");
    print_text(printer, " : ");
    print_type(printer, part);
    print_format(printer, " %s ", word);
    print_type(printer, vector);
}

bool vector_parse_extract(Parser *parser, OpDraft *draft)
{
    OperandName source;
    OperandNames indices = {0};
    const Type *part;
    const Type *vector;
    if (!parse_operand(parser, &source) ||
        !parse_position_and_types(parser, draft, "from", &indices, &part, &vector))
        return false;
    draft_add_results(draft, TYPES(part));
    return resolve_operand(draft, source, vector) &&
           resolve_operands_as(draft, indices, type_index(parser_context(parser)));
}

void vector_print_extract(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_position_and_types(printer, op, op_result(op, 0)->type, "from", op_operand(op, 0)->type);
}

bool vector_parse_insert(Parser *parser, OpDraft *draft)
{
    OperandName value;
    OperandName dest;
    OperandNames indices = {0};
    const Type *part;
    const Type *vector;
    if (!parse_operand(parser, &value) || !parse_token(parser, ",") ||
        !parse_operand(parser, &dest) ||
        !parse_position_and_types(parser, draft, "into", &indices, &part, &vector))
        return false;
    draft_add_results(draft, TYPES(vector));
    return resolve_operand(draft, value, part) && resolve_operand(draft, dest, vector) &&
           resolve_operands_as(draft, indices, type_index(parser_context(parser)));
}

void vector_print_insert(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, values_slice(op_operands(op), 0, 2));
    print_text(printer, " ");
    print_position_and_types(printer, op, op_operand(op, 0)->type, "into", op_operand(op, 1)->type);
}

bool vector_parse_from_elements(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    const Type *type;
    Location start = parser_location(parser);
    if (!parse_operands(parser, &names) || !parse_attr_dict(parser, draft) ||
        !parse_token(parser, ":") || !parse_vector_type(parser, &type))
        return false;
    if (type->flags != 0)
        return parser_fail(parser, draft->location,
                           "'dest' must be fixed-length vector of any type values, but got '%s'",
                           type_text(type));
    return resolve_elements(draft, names, start, type);
}

bool vector_parse_shuffle(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    IntList mask;
    TypeList types;
    if (!parse_operands(parser, &names) || !parse_integer_list(parser, &mask) ||
        !parse_attr_dict(parser, draft) || !parse_token(parser, ":") ||
        !parse_types(parser, &types))
        return false;
    if (types.items[0]->kind != TYPE_VECTOR)
        return parser_fail(parser, draft->location, "expected vectors to shuffle");
    draft_add_attr(draft, "mask", attr_int_array(parser_context(parser), 64, mask));
    draft_add_results(draft, TYPES(vector_with_rows(types.items[0], mask.count)));
    return resolve_operands(draft, names, types);
}

void vector_print_shuffle(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    print_text(printer, " ");
    print_integer_list(printer, op_ints_attr(op, "mask"));
    print_attr_dict(printer, op, "mask");
    print_text(printer, " : ");
    print_value_types(printer, op_operands(op));
}

bool vector_parse_to_elements(Parser *parser, OpDraft *draft)
{
    OperandName source;
    const Type *type;
    if (!parse_operand(parser, &source) || !parse_attr_dict(parser, draft) ||
        !parse_token(parser, ":") || !parse_vector_type(parser, &type))
        return false;
    int64_t count = type_element_count(type);
    if (count == DYNAMIC || count > MAX_VECTOR_LANES)
        return parser_fail(parser, draft->location, "would have more than %d results",
                           MAX_VECTOR_LANES);
    for (int64_t i = 0; i < count; i++)
        draft_add_results(draft, TYPES(type->element));
    return resolve_operand(draft, source, type);
}

void vector_print_to_elements(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    print_type(printer, op_operand(op, 0)->type);
}

/* ---- Transfers ---- */

typedef struct TransferText {
    OperandName value, base, padding, mask;
    OperandNames indices;
    bool has_mask;
    Location types_at;
    const Type *base_type, *vector;
} TransferText;

static bool parse_transfer_operands(Parser *parser, bool writes, TransferText *text)
{
    if ((writes && !(parse_operand(parser, &text->value) && parse_token(parser, ","))) ||
        !parse_operand(parser, &text->base) ||
        !parse_operands_in(parser, "[", "]", &text->indices) ||
        (!writes && !(parse_token(parser, ",") && parse_operand(parser, &text->padding))))
        return false;
    text->has_mask = accept_token(parser, ",");
    return !text->has_mask || parse_operand(parser, &text->mask);
}

static bool parse_transfer_types(Parser *parser, bool writes, TransferText *text)
{
    TypeList types;
    text->types_at = parser_location(parser);
    if (!parse_token(parser, ":") || !parse_types(parser, &types))
        return false;
    if (types.count != 2)
        return parser_fail(parser, text->types_at, "requires two types");
    text->base_type = types.items[writes];
    text->vector = types.items[!writes];
    bool is_ranked = text->base_type->kind == TYPE_MEMREF || text->base_type->kind == TYPE_TENSOR;
    if (text->vector->kind != TYPE_VECTOR && (writes || is_ranked))
        return parser_fail(parser, text->types_at, "requires vector type");
    return is_ranked ||
           parser_fail(parser, text->types_at, "requires memref or ranked tensor type");
}

/* Supplies the attributes that the text leaves out. */
static bool complete_transfer(OpDraft *draft, const TransferText *text)
{
    const Attr *map = draft_attr(draft, "permutation_map");
    if (!map) {
        map = default_transfer_map(text->base_type, text->vector);
        if (!map)
            return parser_fail(draft->parser, text->types_at,
                               "expected a custom permutation_map when rank(source) != "
                               "rank(destination)");
        draft_add_attr(draft, "permutation_map", map);
    }
    if (!draft_attr(draft, "in_bounds"))
        draft_add_attr(draft, "in_bounds",
                       in_bounds_attr(map->context, attr_map(map).results.count, 0));
    return true;
}

static bool resolve_transfer_mask(OpDraft *draft, const TransferText *text)
{
    AffineMap map = attr_map(draft_attr(draft, "permutation_map"));
    if (text->base_type->element->kind == TYPE_VECTOR)
        return parser_fail(draft->parser, text->mask.location,
                           "does not support masks with vector element type");
    if (text->vector->shape.count != map.results.count)
        return parser_fail(draft->parser, text->types_at,
                           "expected the same rank for the vector and the results of the "
                           "permutation map");
    return resolve_operand(draft, text->mask, transfer_mask_type(text->vector, map));
}

bool vector_parse_transfer(Parser *parser, OpDraft *draft)
{
    bool writes = draft->info->def == VECTOR_TRANSFER_WRITE;
    TransferText text = {0};
    if (!parse_transfer_operands(parser, writes, &text) || !parse_attr_dict(parser, draft) ||
        !parse_transfer_types(parser, writes, &text) || !complete_transfer(draft, &text))
        return false;
    int64_t rank = (int64_t)text.indices.count;
    draft_set_segments(draft, INTS(1, writes ? 1 : rank, writes ? rank : 1, text.has_mask));
    if (!writes || text.base_type->kind == TYPE_TENSOR)
        draft_add_results(draft, TYPES(writes ? text.base_type : text.vector));
    return (!writes || resolve_operand(draft, text.value, text.vector)) &&
           resolve_operand(draft, text.base, text.base_type) &&
           resolve_operands_as(draft, text.indices, type_index(parser_context(parser))) &&
           (writes || resolve_operand(draft, text.padding, text.base_type->element)) &&
           (!text.has_mask || resolve_transfer_mask(draft, &text));
}

void vector_print_transfer(Printer *printer, const Op *op)
{
    static const char *const elided[2][2] = {{NULL, "in_bounds"},
                                             {"permutation_map", "permutation_map in_bounds"}};
    Transfer transfer = op_transfer(op);
    size_t leading = transfer.value ? 2 : 1;
    print_text(printer, " ");
    print_values(printer, values_slice(op_operands(op), 0, leading));
    print_text(printer, "[");
    print_values(printer, transfer.indices);
    print_text(printer, transfer.padding || transfer.mask ? "], " : "]");
    print_values(printer, values_drop(op_operands(op), leading + transfer.indices.count));
    print_attr_dict(printer, op,
                    elided[transfer_is_minor_identity(&transfer)][transfer.in_bounds == 0]);
    print_text(printer, " : ");
    print_types(printer, transfer.value ? TYPES(transfer.vector, transfer.base->type)
                                        : TYPES(transfer.base->type, transfer.vector));
}

/* ---- Products ---- */

bool vector_parse_outerproduct(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    const Type *lhs, *rhs;
    if (!parse_operands(parser, &names) || !parse_attr_dict(parser, draft) ||
        !parse_colon_type(parser, &lhs) || !parse_token(parser, ",") || !parse_type(parser, &rhs))
        return false;
    if (names.count < 2)
        return parser_fail(parser, draft->location, "expected at least 2 operands");
    if (lhs->kind != TYPE_VECTOR)
        return parser_fail(parser, draft->location, "expected vector type for operand #1");
    const Type *result = outerproduct_type(lhs, rhs);
    draft_add_results(draft, TYPES(result));
    return resolve_operands(draft, names,
                            names.count == 2 ? TYPES(lhs, rhs) : TYPES(lhs, rhs, result));
}

/* The attributes that `op` stores, and its `kind` even where that is the default. */
static const Attr *attrs_with_kind(const Op *op)
{
    return dictionary_with(op->attrs, "kind", op_attr(op, "kind"));
}

void vector_print_outerproduct(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    if (op->operand_count == 3) {
        print_text(printer, " ");
        print_attr(printer, attrs_with_kind(op));
    }
    print_text(printer, " : ");
    print_value_types(printer, values_slice(op_operands(op), 0, 2));
}

/* The custom form writes each iterator type as a string. NULL after an error. */
static const Attr *read_iterator_types(Parser *parser, Location where, const Attr *written)
{
    AttrVec types = {0};
    for (size_t i = 0; i < written->elements.count; i++) {
        const Attr *type = written->elements.items[i];
        const EnumCase *known = vector_iterator_attr.enumeration->cases;
        while (known->keyword &&
               strcmp(known->keyword, type->kind == ATTR_STRING ? type->text.data : "") != 0)
            known++;
        if (!known->keyword) {
            parser_fail(parser, where, "unexpected iterator_type (%s)",
                        type->kind == ATTR_STRING ? type->text.data : attr_text(type));
            return NULL;
        }
        vec_push_in(parser_arena(parser), &types,
                    attr_enum(written->context, &vector_iterator_attr, known->value));
    }
    return attr_array(written->context, LIST_OF(AttrList, types));
}

static bool parse_contraction_traits(Parser *parser, OpDraft *draft)
{
    const Attr *traits;
    Location start = parser_location(parser);
    if (!parse_attr(parser, &traits))
        return false;
    if (traits->kind != ATTR_DICTIONARY)
        return parser_fail(parser, start, "invalid kind of attribute specified");
    const Attr *types = dictionary_get(traits, "iterator_types");
    if (!types || types->kind != ATTR_ARRAY)
        return parser_fail(parser, start, "expected \"iterator_types\" array attribute");
    types = read_iterator_types(parser, start, types);
    NamedAttrList entries = dictionary_with(traits, "iterator_types", types)->entries;
    for (size_t i = 0; i < entries.count; i++)
        draft_add_attr(draft, entries.items[i].name, entries.items[i].value);
    return types != NULL;
}

static bool check_contraction_kind(const OpDraft *draft)
{
    const Attr *kind = draft_attr(draft, "kind");
    return !kind || kind->def == &vector_kind_attr ||
           parser_fail_plain(
               draft->parser, draft->location,
               "'%s' op expected 'kind' attribute of type CombiningKind (e.g. 'vector.kind<add>')",
               draft->info->def->name);
}

bool vector_parse_contract(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    TypeList types;
    const Type *result;
    if (!parse_contraction_traits(parser, draft) || !parse_operands(parser, &names) ||
        !parse_attr_dict(parser, draft) || !parse_token(parser, ":") ||
        !parse_types(parser, &types) || !parse_token(parser, "into") ||
        !parse_type(parser, &result))
        return false;
    if (types.count < 2)
        return parser_fail(parser, draft->location, "requires two types");
    draft_add_results(draft, TYPES(result));
    return resolve_operands(draft, names, TYPES(types.items[0], types.items[1], result)) &&
           check_contraction_kind(draft);
}

void vector_print_contract(Printer *printer, const Op *op)
{
    AttrList types = op_attr(op, "iterator_types")->elements;
    print_text(printer, " {indexing_maps = ");
    print_attr(printer, op_attr(op, "indexing_maps"));
    print_text(printer, ", iterator_types = [");
    for (size_t i = 0; i < types.count; i++)
        print_format(printer, "%s\"%s\"", i == 0 ? "" : ", ",
                     enum_keyword(vector_iterator_attr.enumeration, types.items[i]->bits));
    print_text(printer, "], kind = ");
    print_attr(printer, op_attr(op, "kind"));
    print_text(printer, "} ");
    print_values(printer, op_operands(op));
    print_attr_dict(printer, op, "indexing_maps iterator_types kind");
    print_text(printer, " : ");
    print_value_types(printer, values_slice(op_operands(op), 0, 2));
    print_text(printer, " into ");
    print_type(printer, op_result_type(op));
}

/* ---- vector.mask ---- */

/* A yield that is left out passes on the results of the op before it. */
static void complete_mask_body(OpDraft *draft, Region *region)
{
    Op *only =
        region->first && region->first->first == region->first->last ? region->first->first : NULL;
    if (only && !op_is(only, VECTOR_YIELD)) {
        Rewriter rw = {parser_context(draft->parser), region->first, .location = draft->location};
        build_op(&rw, VECTOR_YIELD, .operands = op_results(only));
    }
    draft_ensure_terminator(draft, region);
}

bool vector_parse_mask(Parser *parser, OpDraft *draft)
{
    OperandName mask, passthru;
    const Type *mask_type;
    TypeList results;
    Region *region = draft_add_region(draft);
    if (!parse_operand(parser, &mask))
        return false;
    bool has_passthru = accept_token(parser, ",");
    if ((has_passthru && !parse_operand(parser, &passthru)) ||
        !parse_region(parser, region, NO_ARGUMENTS) || !parse_attr_dict(parser, draft) ||
        !parse_colon_type(parser, &mask_type) || !parse_optional_arrow_types(parser, &results) ||
        !resolve_operand(draft, mask, mask_type))
        return false;
    complete_mask_body(draft, region);
    draft_add_results(draft, results);
    if (has_passthru && results.count == 0)
        return parser_fail(parser, draft->location,
                           "expects a result if passthru operand is provided");
    return !has_passthru || resolve_operand(draft, passthru, results.items[0]);
}

void vector_print_mask(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    print_text(printer, " { ");
    print_op_without_results(printer, op_body(op, 0)->first);
    print_text(printer, " }");
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    print_type(printer, op_operand(op, 0)->type);
    print_optional_arrow_types(printer, values_types(op_results(op)));
}

/* ---- vector.print ---- */

static bool parse_print_clause(Parser *parser, OpDraft *draft, Location start, bool is_string)
{
    const char *name = is_string ? "stringLiteral" : "punctuation";
    const Attr *value;
    if (draft_attr(draft, name))
        return fail_on_repeated_clause(parser, start, is_string ? "str" : "punctuation");
    if (!(is_string ? parse_attr_of_type(parser, type_none(parser_context(parser)), &value)
                    : parse_short_attr(parser, &vector_punctuation_attr, &value)))
        return false;
    draft_add_attr(draft, name,
                   value->kind == ATTR_STRING ? attr_string(value->context, value->text) : value);
    return true;
}

bool vector_parse_print(Parser *parser, OpDraft *draft)
{
    OperandName source;
    const Type *type;
    if (parser_at_prefix(parser, '%') && !parser_at_results(parser) &&
        !(parse_operand(parser, &source) && parse_colon_type(parser, &type) &&
          resolve_operand(draft, source, type)))
        return false;
    for (;;) {
        bool is_string = accept_token(parser, "str");
        if (!is_string && !accept_token(parser, "punctuation"))
            return parse_attr_dict(parser, draft);
        if (!parse_print_clause(parser, draft, draft->location, is_string))
            return false;
    }
}

void vector_print_print(Printer *printer, const Op *op)
{
    if (op->operand_count != 0) {
        print_text(printer, " ");
        print_value(printer, op_operand(op, 0));
        print_text(printer, " : ");
        print_type(printer, op_operand(op, 0)->type);
    }
    if (op_has_attr(op, "stringLiteral")) {
        print_text(printer, " str ");
        print_attr(printer, op_attr(op, "stringLiteral"));
    }
    if (op_int_attr(op, "punctuation") != PUNCTUATION_NEWLINE) {
        print_text(printer, " punctuation ");
        print_short_attr(printer, op_attr(op, "punctuation"));
    }
    print_attr_dict(printer, op, "stringLiteral punctuation");
}
