/* The custom syntax of the structured ops. */
#include "dialect/arith/arith.h"
#include "dialect/linalg/hooks.h"

/* ---- ins(...) outs(...) ---- */

typedef struct OperandGroup {
    OperandNames names;
    TypeList types;
    Location location; /* Where MLIR reports that the two lists differ in length. */
} OperandGroup;

static bool parse_operand_group(Parser *parser, const char *keyword, OperandGroup *operands)
{
    *operands = (OperandGroup){0};
    if (!accept_token(parser, keyword))
        return true;
    Location opening = parser_location(parser);
    if (!parse_token(parser, "("))
        return false;
    operands->location = strcmp(keyword, "outs") == 0 ? opening : parser_location(parser);
    return parse_operands(parser, &operands->names) && parse_token(parser, ":") &&
           parse_types(parser, &operands->types) && parse_token(parser, ")");
}

static bool resolve_operand_group(OpDraft *draft, OperandGroup operands)
{
    if (operands.names.count != operands.types.count)
        return parser_fail(draft->parser, operands.location,
                           "number of operands and types do not match: got %zu operands and %zu "
                           "types",
                           operands.names.count, operands.types.count);
    return resolve_operands(draft, operands.names, operands.types);
}

/* The segments count as one of the properties, if any are written. */
static bool add_properties(OpDraft *draft, const Attr *properties, IntList segments)
{
    bool has_segments = draft->info->schema->has_segments;
    if (has_segments && properties && properties->kind == ATTR_DICTIONARY)
        properties = dictionary_with(properties, OPERAND_SEGMENTS,
                                     attr_int_array(properties->context, 32, segments));
    else if (has_segments)
        draft_set_segments(draft, segments);
    return !properties || draft_add_properties(draft, properties);
}

/* `<{properties}> {attributes} ins(...) outs(...)`, all optional. Gives the types of the inits. */
static bool parse_ins_and_outs(Parser *parser, OpDraft *draft, TypeList *inits)
{
    const Attr *properties = NULL;
    if (accept_token(parser, "<") &&
        (!parse_attr(parser, &properties) || !parse_token(parser, ">")))
        return false;
    Location attrs = parser_location(parser);
    OperandGroup ins, outs;
    if (!parse_attr_dict(parser, draft) || !parse_operand_group(parser, "ins", &ins) ||
        !parse_operand_group(parser, "outs", &outs) || !resolve_operand_group(draft, ins) ||
        !resolve_operand_group(draft, outs))
        return false;
    *inits = outs.types;
    return add_properties(draft, properties,
                          INTS((int64_t)ins.names.count, (int64_t)outs.names.count)) &&
           check_inherent_attrs(draft, 0, attrs);
}

static void print_operand_group(Printer *printer, const char *opening, Values operands)
{
    if (operands.count == 0)
        return;
    print_text(printer, opening);
    print_values(printer, operands);
    print_text(printer, " : ");
    print_value_types(printer, operands);
    print_text(printer, ")");
}

static void print_ins_and_outs(Printer *printer, const Op *op)
{
    print_operand_group(printer, " ins(", structured_inputs(op));
    print_operand_group(printer, " outs(", op_inits(op));
}

static bool parse_results(Parser *parser, OpDraft *draft)
{
    TypeList results;
    if (!parse_optional_arrow_types(parser, &results))
        return false;
    draft_add_results(draft, results);
    return true;
}

static void print_results(Printer *printer, const Op *op)
{
    if (op->result_count == 1) /* The common case needs no list. */
        print_optional_arrow_types(printer, TYPES(op_result_type(op)));
    else
        print_optional_arrow_types(printer, values_types(op_results(op)));
}

static Rewriter draft_rewriter(const OpDraft *draft)
{
    return (Rewriter){.context = parser_context(draft->parser), .location = draft->location};
}

static Block *draft_add_body(OpDraft *draft)
{
    return linalg_add_body(draft_rewriter(draft), draft_add_region(draft),
                           VALUES_IN(draft->operands));
}

/* ---- linalg.generic, whose iterator kinds are written as strings ---- */

static const Attr *iterator_named(Parser *parser, const Attr *name, Location location)
{
    if (name->def == &linalg_iterator_attr)
        return name;
    for (const EnumCase *kind = linalg_iterator_kinds.cases; kind->keyword; kind++) {
        if (name->kind == ATTR_STRING && str_is(name->text, kind->keyword))
            return iterator_attr(name->context, (IteratorKind)kind->value);
    }
    parser_fail(parser, location, "unexpected iterator_type (%s)",
                name->kind == ATTR_STRING ? name->text.data : attr_text(name));
    return NULL;
}

static bool parse_generic_attrs(Parser *parser, OpDraft *draft)
{
    Location start = parser_location(parser);
    const Attr *attrs;
    if (!parse_attr(parser, &attrs))
        return false;
    if (attrs->kind != ATTR_DICTIONARY)
        return parser_fail(parser, start, "invalid kind of attribute specified");
    const Attr *names = dictionary_get(attrs, "iterator_types");
    if (!names || names->kind != ATTR_ARRAY)
        return parser_fail(parser, start, "expected \"iterator_types\" array attribute");
    const Attr **kinds = ARENA_ARRAY(parser_arena(parser), const Attr *, names->elements.count);
    for (size_t i = 0; i < names->elements.count; i++) {
        kinds[i] = iterator_named(parser, names->elements.items[i], parser_location(parser));
        if (!kinds[i])
            return false;
    }
    for (size_t i = 0; i < attrs->entries.count; i++) {
        NamedAttr entry = attrs->entries.items[i];
        if (strcmp(entry.name, "iterator_types") == 0)
            entry.value = attr_array(attrs->context, (AttrList){kinds, names->elements.count});
        draft_add_attr(draft, entry.name, entry.value);
    }
    return true;
}

bool linalg_parse_generic(Parser *parser, OpDraft *draft)
{
    TypeList inits;
    if (!parse_generic_attrs(parser, draft) || !parse_ins_and_outs(parser, draft, &inits))
        return false;
    if (accept_token(parser, "attrs") &&
        (!parse_token(parser, "=") || !parse_attr_dict(parser, draft)))
        return false;
    return parse_region(parser, draft_add_region(draft), NO_ARGUMENTS) &&
           parse_results(parser, draft);
}

static void print_if_present(Printer *printer, const char *before, const Attr *attr,
                             const char *after)
{
    if (!attr)
        return;
    print_text(printer, before);
    print_attr(printer, attr);
    print_text(printer, after);
}

void linalg_print_generic(Printer *printer, const Op *op)
{
    const Attr *doc = op_attr(op, "doc"), *call = op_attr(op, "library_call");
    print_text(printer, " {");
    print_if_present(printer, "doc = ", doc, ", ");
    print_if_present(printer, "indexing_maps = ", op_attr(op, "indexing_maps"), ", ");
    print_text(printer, "iterator_types = [");
    AttrList kinds = structured_iterators(op);
    for (size_t i = 0; i < kinds.count; i++) {
        print_text(printer, i == 0 ? "\"" : ", \"");
        print_enum(printer, &linalg_iterator_kinds, kinds.items[i]->bits);
        print_text(printer, "\"");
    }
    print_text(printer, "]");
    print_if_present(printer, ", library_call = ", call, "");
    print_text(printer, "}");
    print_ins_and_outs(printer, op);
    /* It always has its maps, its iterator kinds and its segments. */
    if (op->attrs->entries.count > 3U + (doc != NULL) + (call != NULL)) {
        print_text(printer, " attrs = ");
        print_attr_dict(printer, op, "doc indexing_maps iterator_types library_call");
    }
    print_text(printer, " ");
    print_region(printer, op_region(op, 0), REGION_PLAIN);
    print_results(printer, op);
}

/* ---- Named ops ---- */

static const Attr *declared_draft_attr(const OpDraft *draft, const char *name)
{
    const Attr *attr = draft_attr(draft, name);
    return attr && schema_is_inherent(draft->info->schema, name) ? attr : NULL;
}

static bool parse_named_with_inputs(Parser *parser, OpDraft *draft, size_t input_count)
{
    Location start = parser_location(parser);
    TypeList inits;
    if (!parse_ins_and_outs(parser, draft, &inits) || !parse_attr_dict(parser, draft) ||
        !check_inherent_attrs(draft, 0, start) || !parse_results(parser, draft))
        return false;
    if (draft->operands.count != input_count + 1)
        return parser_fail(parser, parser_location(parser),
                           "[parseNamedStructuredOpRegion] ods-gen generated region expects %zu "
                           "args, got %zu",
                           input_count + 1, draft->operands.count);
    const char *refusal =
        linalg_build_body(draft_rewriter(draft), draft_add_body(draft), draft->info->def,
                          declared_draft_attr(draft, "kind"), declared_draft_attr(draft, "cast"));
    return !refusal || parser_fail(parser, start, "%s", refusal);
}

bool linalg_parse_named(Parser *parser, OpDraft *draft)
{
    return parse_named_with_inputs(parser, draft, structured_def(draft->info->def)->input_count);
}

static void print_named_without(Printer *printer, const Op *op, const char *elided)
{
    print_attr_dict(printer, op, elided);
    print_ins_and_outs(printer, op);
    print_results(printer, op);
}

void linalg_print_named(Printer *printer, const Op *op)
{
    print_named_without(printer, op, MEMOIZED_MAPS_ATTR);
}

/* ---- Named ops that may state their maps ---- */

/* `[#map, ...]`, with a message at the first item that is no map. */
static bool parse_map_list(Parser *parser, const Attr **array)
{
    AttrVec maps = {0};
    if (!parse_token(parser, "["))
        return false;
    do {
        const Attr *map;
        if (!parse_attr(parser, &map))
            return false;
        if (map->kind != ATTR_AFFINE_MAP)
            return parser_fail(parser, parser_location(parser), "expected affine map attribute");
        vec_push_in(parser_arena(parser), &maps, map);
    } while (accept_token(parser, ","));
    *array = attr_array(parser_context(parser), LIST_OF(AttrList, maps));
    return parse_token(parser, "]");
}

/* The same as any attribute, which may also be an alias. */
static bool parse_map_array(Parser *parser, const Attr **array)
{
    Location start = parser_location(parser);
    if (!parse_attr(parser, array))
        return false;
    if ((*array)->kind != ATTR_ARRAY)
        return parser_fail(parser, start, "invalid kind of attribute specified");
    for (size_t i = 0; i < (*array)->elements.count; i++) {
        if ((*array)->elements.items[i]->kind != ATTR_AFFINE_MAP)
            return parser_fail(parser, parser_location(parser),
                               "element of indexing_maps array is not an affine_map");
    }
    return true;
}

static bool parse_optional_maps(Parser *parser, OpDraft *draft)
{
    if (!accept_token(parser, "indexing_maps"))
        return true;
    const Attr *maps = NULL;
    bool takes_alias = draft->info->def == LINALG_MATMUL || draft->info->def == LINALG_CONTRACT;
    if (!parse_token(parser, "=") ||
        !(takes_alias ? parse_map_array : parse_map_list)(parser, &maps))
        return false;
    draft_add_attr(draft, "indexing_maps", maps);
    return true;
}

static void print_maps_unless(Printer *printer, const Op *op, const Attr *implied)
{
    const Attr *maps = op_attr(op, "indexing_maps");
    if (maps != implied)
        print_if_present(printer, " indexing_maps = ", maps, "");
}

bool linalg_parse_contraction(Parser *parser, OpDraft *draft)
{
    const OpDef *def = draft->info->def;
    if (def == LINALG_CONTRACT && !parser_at(parser, "indexing_maps"))
        return parser_fail(parser, parser_location(parser), "expected 'indexing_maps' attribute");
    if (!parse_optional_maps(parser, draft) || !linalg_parse_named(parser, draft))
        return false;
    if (!draft_attr(draft, "indexing_maps"))
        draft_add_attr(draft, "indexing_maps", linalg_default_maps(parser_context(parser), def));
    return true;
}

void linalg_print_contraction(Printer *printer, const Op *op)
{
    print_maps_unless(printer, op,
                      op_is(op, LINALG_CONTRACT) ? NULL
                                                 : linalg_default_maps(op_context(op), op_def(op)));
    print_named_without(printer, op, "indexing_maps " MEMOIZED_MAPS_ATTR);
}

bool linalg_parse_elementwise(Parser *parser, OpDraft *draft)
{
    const Attr *kind;
    if (!parse_token(parser, "kind") || !parse_token(parser, "=") || !parse_attr(parser, &kind))
        return false;
    if (kind->def != &linalg_elementwise_kind_attr)
        return parser_fail(parser, parser_location(parser), "expected ElementwiseKind attribute");
    draft_add_attr(draft, "kind", kind);
    if (!parse_optional_maps(parser, draft) ||
        !parse_named_with_inputs(parser, draft, function_arity((ScalarFunction)kind->bits)))
        return false;
    if (draft_attr(draft, "indexing_maps"))
        return true;
    const Type *init = vec_last(&draft->operands)->type;
    if (!type_is_shaped(init))
        return parser_fail(parser, parser_location(parser), "return type needs to be shaped type");
    draft_add_attr(draft, "indexing_maps",
                   linalg_identity_maps(init->context, draft->operands.count, init->shape.count));
    return true;
}

void linalg_print_elementwise(Printer *printer, const Op *op)
{
    print_if_present(printer, " kind=", op_attr(op, "kind"), "");
    print_maps_unless(
        printer, op,
        linalg_identity_maps(op_context(op), op->operand_count, structured_loop_count(op)));
    print_named_without(printer, op, "kind indexing_maps");
}

/* ---- Ops whose results are implied, and that may have one list of integers ---- */

/* The name of that list, or NULL. */
static const char *list_name(const OpInfo *info)
{
    const PartList *attrs = &info->schema->parts[PART_ATTR];
    return attrs->count != 0 ? attrs->items[0].name : NULL;
}

static bool parse_operands_and_list(Parser *parser, OpDraft *draft)
{
    TypeList inits;
    if (!parse_ins_and_outs(parser, draft, &inits))
        return false;
    for (size_t i = 0; i < inits.count; i++) {
        if (inits.items[i]->kind == TYPE_TENSOR)
            draft_add_results(draft, TYPES(inits.items[i]));
    }
    const char *name = list_name(draft->info);
    if (name) {
        IntList list;
        if (!parse_token(parser, name) || !parse_token(parser, "=") ||
            !parse_integer_list(parser, &list))
            return false;
        draft_add_attr(draft, name, attr_int_array(parser_context(parser), 64, list));
    }
    return parse_attr_dict(parser, draft);
}

void linalg_print_rearrangement(Printer *printer, const Op *op)
{
    const char *name = list_name(op->info);
    print_ins_and_outs(printer, op);
    if (name) {
        print_format(printer, " %s = ", name);
        print_integer_list(printer, op_ints_attr(op, name));
        print_text(printer, " ");
    }
    print_attr_dict(printer, op, name);
}

bool linalg_parse_rearrangement(Parser *parser, OpDraft *draft)
{
    if (!parse_operands_and_list(parser, draft))
        return false;
    Block *body = draft_add_body(draft);
    return body->arguments.count == 0 ||
           !linalg_build_body(draft_rewriter(draft), body, draft->info->def, NULL, NULL);
}

/* ---- linalg.map and linalg.reduce, whose body may be written as the name of its one op ---- */

/* That op takes the inputs' elements. In a reduction, the init's comes before them. */
static ValueVec payload_operands(const OpDef *def, const Block *body)
{
    ValueVec operands = {0};
    if (def == LINALG_REDUCE)
        vec_push(&operands, vec_last(&body->arguments));
    values_append(&operands, values_slice(block_arguments(body), 0, body->arguments.count - 1));
    return operands;
}

static bool parse_payload(Parser *parser, const OpInfo **info, const Attr **attrs)
{
    Str name;
    if (!accept_keyword(parser, &name))
        return parser_fail_plain(parser, parser_location(parser),
                                 "expected bare identifier or keyword");
    *info = op_info_find(parser_context(parser), name);
    if (!*info)
        *info = op_info_unregistered(parser_context(parser), name);
    return (!parser_at(parser, "{") || parse_attr(parser, attrs)) && parse_token(parser, "}");
}

static bool parse_short_form(Parser *parser, OpDraft *draft)
{
    const OpInfo *info = NULL;
    const Attr *attrs = NULL;
    if (!parse_payload(parser, &info, &attrs) || !parse_operands_and_list(parser, draft))
        return false;
    if (draft->operands.count == 0)
        return parser_fail(parser, draft->location, "expected at least one operand");
    Rewriter rw = draft_rewriter(draft);
    rewriter_at_end(&rw, draft_add_body(draft));
    ValueVec operands = payload_operands(draft->info->def, rw.block);
    Op *payload = build_from_info(&rw, info,
                                  (OpParts){.operands = VALUES_IN(operands),
                                            .results = TYPES(vec_last(&rw.block->arguments)->type),
                                            .dictionary = attrs,
                                            .region_count = NO_REGIONS});
    build_linalg_yield(&rw, op_results(payload));
    vec_free(&operands);
    return true;
}

static bool parse_body(Parser *parser, OpDraft *draft)
{
    Arguments arguments = {0};
    if (accept_token(parser, "(") && !accept_token(parser, ")")) {
        do {
            Argument argument;
            if (!parse_argument(parser, true, &argument))
                return false;
            vec_push_in(parser_arena(parser), &arguments, argument);
        } while (accept_token(parser, ","));
        if (!parse_token_in(parser, ")", "in argument list"))
            return false;
    }
    return parse_region(parser, draft_add_region(draft), arguments);
}

bool linalg_parse_with_payload(Parser *parser, OpDraft *draft)
{
    if (accept_token(parser, "{"))
        return parse_short_form(parser, draft);
    return parse_operands_and_list(parser, draft) && parse_body(parser, draft);
}

static bool has_short_form(const Op *op)
{
    const Block *body = structured_body(op);
    const Op *payload = body->first;
    if (payload->next != body->last || payload->operand_count == 0 || payload->region_count != 0 ||
        payload->result_count != 1 || body->last->attrs->entries.count != 0 ||
        !values_equal(op_operands(body->last), op_results(payload)))
        return false;
    ValueVec operands = payload_operands(op_def(op), body);
    bool is_plain = values_equal(op_operands(payload), VALUES_IN(operands));
    vec_free(&operands);
    return is_plain;
}

/* MLIR shows the defaults here, except that of `fastmath`. */
static void print_payload(Printer *printer, const Op *payload)
{
    const Attr *attrs = payload->attrs;
    const PartList *parts = &payload->info->schema->parts[PART_ATTR];
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = &parts->items[i];
        if (part->arity == ARITY_ONE && part->attr_constraint->def != &arith_fastmath_attr)
            attrs = dictionary_with(attrs, part->name, op_attr(payload, part->name));
    }
    print_format(printer, " { %s", op_name(payload));
    print_if_present(printer, " ", attrs->entries.count != 0 ? attrs : NULL, "");
    print_text(printer, " }");
}

static void print_body(Printer *printer, const Op *op)
{
    Values arguments = op_entry_arguments(op);
    printer_indent(printer);
    print_newline(printer);
    print_text(printer, "(");
    for (size_t i = 0; i < arguments.count; i++) {
        print_text(printer, i == 0 ? "" : ", ");
        print_argument(printer, values_at(arguments, i), NULL);
    }
    print_text(printer, ") ");
    print_region(printer, op_region(op, 0), REGION_HIDE_ARGUMENTS);
    printer_outdent(printer);
}

void linalg_print_with_payload(Printer *printer, const Op *op)
{
    bool is_short = has_short_form(op);
    if (is_short)
        print_payload(printer, structured_body(op)->first);
    linalg_print_rearrangement(printer, op);
    if (!is_short)
        print_body(printer, op);
}

/* ---- linalg.yield ---- */

bool linalg_parse_yield(Parser *parser, OpDraft *draft)
{
    OperandGroup values = {.location = parser_location(parser)};
    return parse_operands(parser, &values.names) && parse_attr_dict(parser, draft) &&
           (values.names.count == 0 ||
            (parse_token(parser, ":") && parse_types(parser, &values.types))) &&
           resolve_operand_group(draft, values);
}

void linalg_print_yield(Printer *printer, const Op *op)
{
    print_text(printer, op->operand_count != 0 ? " " : "");
    print_values(printer, op_operands(op));
    print_attr_dict(printer, op, NULL);
    print_text(printer, op->operand_count != 0 ? " : " : "");
    print_value_types(printer, op_operands(op));
}
