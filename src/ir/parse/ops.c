/* Ops, in generic and in custom form. */
#include "ir/format.h"
#include "ir/parse/state.h"

/* ---- Drafts ---- */

void draft_add_results(OpDraft *draft, TypeList types)
{
    for (size_t i = 0; i < types.count; i++)
        vec_push_in(&draft->parser->scratch, &draft->results, types.items[i]);
}

void draft_add_attr(OpDraft *draft, const char *name, const Attr *value)
{
    if (value)
        vec_push_in(&draft->parser->scratch, &draft->attrs, (NamedAttr){name, value});
}

const Attr *draft_attr(const OpDraft *draft, const char *name)
{
    for (size_t i = draft->attrs.count; i-- > 0;) {
        if (strcmp(draft->attrs.items[i].name, name) == 0)
            return draft->attrs.items[i].value;
    }
    return NULL;
}

void draft_set_segments(OpDraft *draft, IntList sizes)
{
    draft_add_attr(draft, OPERAND_SEGMENTS, attr_int_array(draft->parser->context, 32, sizes));
}

Region *draft_add_region(OpDraft *draft)
{
    Region *region = ARENA_NEW(&draft->parser->scratch, Region);
    vec_push_in(&draft->parser->scratch, &draft->regions, region);
    return region;
}

void draft_ensure_terminator(OpDraft *draft, Region *region)
{
    Rewriter rw = {draft->parser->context, region->last, .location = draft->location};
    if (!region->last)
        build_block(&rw, region, NULL, NO_TYPES);
    const OpDef *terminator = draft->info->def->terminator;
    if (!terminator || block_terminator(rw.block))
        return;
    Op *op = build_from_def(&rw, terminator, (OpParts){0});
    for (size_t i = 0; i < op->region_count; i++)
        build_block(&rw, op_region(op, i), NULL, NO_TYPES);
}

static Op *build_draft(const OpDraft *draft, Block *block)
{
    Rewriter rw = {draft->parser->context, block, .location = draft->location};
    Op *op = build_from_info(
        &rw, draft->info,
        (OpParts){
            .operands = VALUES_IN(draft->operands),
            .results = LIST_OF(TypeList, draft->results),
            .attrs = LIST_OF(NamedAttrList, draft->attrs),
            .successors = LIST_OF(BlockList, draft->successors),
            .region_count = draft->regions.count ? draft->regions.count : NO_REGIONS,
        });
    for (size_t i = 0; i < draft->regions.count; i++)
        rewriter_move_blocks(&rw, draft->regions.items[i], op_region(op, i), NULL);
    return op;
}

/* ---- Generic form ---- */

static bool parse_generic_name(Parser *parser, OpDraft *draft)
{
    Str name = parser_decode(parser, parser->token.text), rest = name;
    if (name.length == 0)
        return parser_fail_plain(parser, draft->location, "empty operation name is invalid");
    if (memchr(name.data, '\0', name.length))
        return parser_fail_plain(parser, draft->location,
                                 "null character not allowed in operation name");
    parser_advance(parser);
    draft->info = op_info_find(parser->context, name);
    if (draft->info)
        return true;
    draft->info = op_info_unregistered(parser->context, name);
    return context_settings(parser->context)->allow_unregistered_dialects ||
           context_find_dialect(parser->context, str_split(&rest, '.')) ||
           parser_fail_plain(parser, parser_location(parser),
                             "operation being parsed with an unregistered dialect. If this is "
                             "intended, please use -allow-unregistered-dialect with the MLIR tool "
                             "used");
}

static bool parse_generic_successors(Parser *parser, OpDraft *draft)
{
    if (!parser_at(parser, "["))
        return true;
    if (draft->info->dialect && !(draft->info->traits & TERMINATOR))
        return parser_fail_plain(parser, parser_location(parser), "successors in non-terminator");
    do {
        parser_advance(parser);
        if (!parse_successor(parser, draft))
            return false;
    } while (parser_at(parser, ","));
    return parse_list_end(parser, "]");
}

static bool check_segments_property(const OpDraft *draft, const Attr *properties, const Attr *sizes)
{
    size_t expected = draft->info->schema->parts[PART_OPERAND].count;
    if (sizes->kind != ATTR_DENSE_ARRAY || sizes->type != type_i32(sizes->context))
        return parser_fail_plain(
            draft->parser, draft->location,
            "invalid properties %s for op %s: expected DenseI32ArrayAttr for key `value`",
            attr_text(properties), draft->info->def->name);
    return sizes->ints.count == expected ||
           parser_fail_plain(
               draft->parser, draft->location,
               "invalid properties %s for op %s: size mismatch in attribute conversion: %zu vs %zu",
               attr_text(properties), draft->info->def->name, sizes->ints.count, expected);
}

/* MLIR stores a property by its kind, so it refuses the wrong kind before it verifies anything. */
static bool add_property(OpDraft *draft, const Attr *properties, NamedAttr entry)
{
    const Part *part = schema_find(draft->info->schema, PART_ATTR, str(entry.name));
    const AttrConstraint *constraint = part ? part->attr_constraint : NULL;
    if (constraint && !(constraint->enumeration ? attr_satisfies(entry.value, constraint)
                                                : attr_has_kind_of(entry.value, constraint)))
        return parser_fail_plain(draft->parser, draft->location,
                                 "invalid properties %s for op %s: Invalid attribute `%s` in "
                                 "property conversion: %s",
                                 attr_text(properties), draft->info->def->name, entry.name,
                                 attr_text(entry.value));
    if (draft->info->schema->has_segments && strcmp(entry.name, OPERAND_SEGMENTS) == 0 &&
        !check_segments_property(draft, properties, entry.value))
        return false;
    if (schema_is_inherent(draft->info->schema, entry.name))
        draft_add_attr(draft, entry.name, entry.value);
    else
        vec_push_in(&draft->parser->scratch, &draft->other_properties, entry);
    return true;
}

/* A property that we do not know may change what the op means, so it cannot be dropped. */
static bool check_other_properties(const OpDraft *draft, const Op *op)
{
    for (size_t i = 0; i < draft->other_properties.count; i++) {
        NamedAttr entry = draft->other_properties.items[i];
        const Attr *implied =
            op_def(op)->implied_properties ? op_def(op)->implied_properties(op) : NULL;
        bool is_empty = entry.value->kind == ATTR_ARRAY && entry.value->elements.count == 0;
        if (!is_empty && dictionary_get(implied, entry.name) != entry.value)
            return parser_fail_plain(draft->parser, draft->location,
                                     "'%s' op has the property '%s' = %s, which is not supported",
                                     op_name(op), entry.name, attr_text(entry.value));
    }
    return true;
}

bool draft_add_properties(OpDraft *draft, const Attr *properties)
{
    if (properties->kind != ATTR_DICTIONARY)
        return parser_fail_plain(draft->parser, draft->location,
                                 "invalid properties %s for op %s: expected DictionaryAttr to set "
                                 "properties",
                                 attr_text(properties), draft->info->def->name);
    for (size_t i = 0; i < properties->entries.count; i++) {
        if (!add_property(draft, properties, properties->entries.items[i]))
            return false;
    }
    return true;
}

static bool parse_properties(Parser *parser, OpDraft *draft)
{
    const Attr *properties;
    if (!accept_token(parser, "<"))
        return true;
    if (!parse_attr(parser, &properties) || !parse_token_in(parser, ">", "to close properties"))
        return false;
    if (!draft->info->dialect) {
        draft_add_attr(draft, OPAQUE_PROPERTIES, properties);
        return true;
    }
    return draft_add_properties(draft, properties);
}

static bool parse_generic_regions(Parser *parser, OpDraft *draft)
{
    if (!accept_token(parser, "("))
        return true;
    do {
        if (!parse_region(parser, draft_add_region(draft), NO_ARGUMENTS))
            return false;
    } while (accept_token(parser, ","));
    return parse_token_in(parser, ")", "to end region list");
}

static bool parse_generic_type(Parser *parser, OpDraft *draft, OperandNames names)
{
    if (!parse_token_in(parser, ":", "followed by operation type"))
        return false;
    Location location = parser_location(parser);
    const Type *type;
    if (!parse_type(parser, &type))
        return false;
    if (type->kind != TYPE_FUNCTION)
        return parser_fail_plain(parser, location, "expected function type");
    if (type->members.count != names.count)
        return parser_fail_plain(parser, location, "expected %zu operand type%s but had %zu",
                                 names.count, names.count == 1 ? "" : "s", type->members.count);
    draft_add_results(draft, type->results);
    return resolve_operands(draft, names, type->members);
}

static bool parse_generic(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    return parse_generic_name(parser, draft) &&
           parse_token_in(parser, "(", "to start operand list") && parse_operands(parser, &names) &&
           parse_token_in(parser, ")", "to end operand list") &&
           parse_generic_successors(parser, draft) && parse_properties(parser, draft) &&
           parse_generic_regions(parser, draft) && parse_attr_dict(parser, draft) &&
           parse_generic_type(parser, draft, names);
}

/* ---- Custom form ---- */

static bool fail_unknown_op(Parser *parser, Str written, Str tried)
{
    Str rest = tried, prefix = str_split(&rest, '.');
    const Dialect *dialect = context_find_dialect(parser->context, prefix);
    const char *aside =
        written.length == tried.length
            ? ""
            : arena_format(&parser->scratch, " (tried '%.*s' as well)", STR_ARG(tried));
    if (dialect)
        parser_fail_plain(parser, parser_location(parser), "custom op '%.*s' is unknown%s",
                          STR_ARG(written), aside);
    else
        parser_fail_plain(parser, parser_location(parser),
                          "Dialect `%.*s' not found for custom op '%.*s' %s", STR_ARG(prefix),
                          STR_ARG(written), aside);
    if (dialect && dialect->explain_unknown_op)
        dialect->explain_unknown_op(vec_last(&context_sink(parser->context)->diags), tried);
    return hint_at_op(parser, written);
}

static bool parse_custom_name(Parser *parser, OpDraft *draft)
{
    Str written = parser->token.text, name = written;
    if (!memchr(written.data, '.', written.length)) {
        parser->buffer.length = 0;
        text_append(&parser->buffer, parser->default_dialect ? parser->default_dialect : "");
        text_append_char(&parser->buffer, '.');
        text_append_str(&parser->buffer, written);
        name = text_str(&parser->buffer);
    }
    draft->info = op_info_find(parser->context, name);
    if (!draft->info)
        return fail_unknown_op(parser, written, name);
    parser_advance(parser);
    return true;
}

static bool check_unique_attrs(Parser *parser, const OpDraft *draft)
{
    Map seen = {0};
    const char *repeated = NULL;
    for (size_t i = 0; draft->attrs.count > 1 && i < draft->attrs.count && !repeated; i++) {
        const char *name = context_intern(parser->context, str(draft->attrs.items[i].name));
        repeated = map_add(&seen, name) ? NULL : name;
    }
    map_free(&seen);
    return !repeated ||
           parser_fail(parser, draft->location,
                       "attribute '%s' occurs more than once in the attribute list", repeated);
}

static bool parse_custom(Parser *parser, OpDraft *draft)
{
    if (!parse_custom_name(parser, draft))
        return false;
    const OpDef *def = draft->info->def;
    const char *outer_dialect = parser->default_dialect;
    parser->default_dialect = def->default_dialect;
    parser->custom_op = def->name;
    bool is_sound = def->parse ? def->parse(parser, draft)
                    : draft->info->schema->format
                        ? format_parse(parser, draft)
                        : parser_fail(parser, draft->location, "has no custom assembly form");
    parser->default_dialect = outer_dialect;
    return is_sound ? check_unique_attrs(parser, draft) : hint_with_example(parser, def);
}

/* ---- Results ---- */

/* `%a, %b:2 =`. Each name's `number` is how many results it stands for. */
static bool parse_result_names(Parser *parser, OperandNames *names)
{
    if (!parser_at_prefix(parser, '%'))
        return true;
    do {
        if (!parser_at_prefix(parser, '%'))
            return parser_fail_expected(parser, "expected valid ssa identifier");
        OperandName name = {parser->token.text, 1, parser_location(parser)};
        parser_advance(parser);
        if (accept_token(parser, ":")) {
            uint64_t count;
            if (parser->token.kind != LEXEME_INTEGER)
                return parser_fail_expected(parser, "expected integer number of results");
            if (!lexeme_integer(parser->token, &count) || count < 1 || count > UINT32_MAX)
                return parser_fail_plain(parser, parser_location(parser),
                                         "expected named operation to have at least 1 result");
            name.number = (uint32_t)count;
            parser_advance(parser);
        }
        vec_push_in(&parser->scratch, names, name);
    } while (accept_token(parser, ","));
    return parse_token_in(parser, "=", "after SSA name");
}

static size_t count_named_results(OperandNames names)
{
    size_t total = 0;
    for (size_t i = 0; i < names.count; i++)
        total += names.items[i].number;
    return total;
}

static bool bind_results(Parser *parser, OperandNames names, const Op *op)
{
    size_t total = count_named_results(names);
    bool omits_last = total == 0 || (total < op->result_count && op_has_trait(op, OPTIONAL_TYPES));
    if (total != 0 && op->result_count == 0)
        return parser_fail_plain(parser, names.items[0].location,
                                 "cannot name an operation with no results");
    if (!omits_last && total != op->result_count)
        return parser_fail_plain(parser, names.items[0].location,
                                 "operation defines %u results but was provided %zu to bind",
                                 op->result_count, total);
    for (size_t i = 0, start = 0; i < names.count; start += names.items[i++].number) {
        if (!parser_define_values(parser, names.items[i],
                                  values_slice(op_results(op), start, names.items[i].number)))
            return false;
    }
    return true;
}

static bool fail_without_op(Parser *parser)
{
    parser_fail_expected(parser, "expected operation name in quotes");
    return hint_at_statement(parser);
}

static bool parse_whole_op(Parser *parser, Block *block)
{
    OperandNames names = {0};
    if (!parse_result_names(parser, &names))
        return false;
    OpDraft draft = {parser, .location = parser_location(parser),
                     .named_results = count_named_results(names)};
    const Attr *written_at;
    bool is_sound = parser->token.kind == LEXEME_KEYWORD  ? parse_custom(parser, &draft)
                    : parser->token.kind == LEXEME_STRING ? parse_generic(parser, &draft)
                                                          : fail_without_op(parser);
    if (!is_sound || parser->has_failed || !parse_trailing_location(parser, &written_at))
        return false;
    Op *op = build_draft(&draft, block);
    parser_apply_location(parser, written_at, &op->location);
    return check_other_properties(&draft, op) && parser_restore_names(parser, op) &&
           bind_results(parser, names, op);
}

bool parse_op(Parser *parser, Block *block)
{
    Arena mark = parser->scratch;
    const char *outer_op = parser->custom_op, *outer_holder = parser->holder;
    parser->holder = outer_op ? outer_op : outer_holder;
    parser->custom_op = NULL;
    bool is_sound = parse_whole_op(parser, block);
    parser->custom_op = outer_op;
    parser->holder = outer_holder;
    parser->open_types = (TypeVec){0};
    arena_rewind(&parser->scratch, mark);
    return is_sound;
}
