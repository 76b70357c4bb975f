/* loc(...) */
#include "ir/context_state.h"
#include "ir/parse/state.h"

static bool parse_location(Parser *parser, const Attr **location);

static const Attr *unknown(Parser *parser)
{
    return location_to_attr(parser->context, UNKNOWN_LOCATION);
}

static bool parse_position(Parser *parser, const char *what, int64_t *value)
{
    uint64_t digits;
    if (parser->token.kind != LEXEME_INTEGER || !lexeme_integer(parser->token, &digits) ||
        digits > UINT32_MAX)
        return parser_fail_expected(parser, "expected integer %s number in FileLineColRange", what);
    *value = (int64_t)digits;
    parser_advance(parser);
    return true;
}

/* `1`, `1:2`, `1:2 to :9` or `1:2 to 3:4` */
static bool parse_file_range(Parser *parser, Str file, const Attr **location)
{
    int64_t line = 0, column = 0;
    if (!parse_position(parser, "line", &line) ||
        (accept_token(parser, ":") && !parse_position(parser, "column", &column)))
        return false;
    int64_t last_line = line, last_column = column;
    if (accept_token(parser, "to") &&
        !((parser_at(parser, ":") || parse_position(parser, "line", &last_line)) &&
          parse_token(parser, ":") && parse_position(parser, "column", &last_column)))
        return false;
    *location =
        attr_intern(parser->context, (Attr){ATTR_LOC_FILE, .text = file,
                                            .ints = INTS(line, column, last_line, last_column)});
    return true;
}

static bool parse_file_or_name(Parser *parser, const Attr **location)
{
    Str text;
    const Attr *child = unknown(parser);
    if (!parse_string(parser, &text))
        return false;
    if (accept_token(parser, ":"))
        return parse_file_range(parser, text, location);
    if (accept_token(parser, "(") &&
        !(parse_location(parser, &child) &&
          parse_token_in(parser, ")", "after child location of NameLoc")))
        return false;
    *location = attr_intern(parser->context,
                            (Attr){ATTR_LOC_NAME, .text = text, .elements = ATTR_LIST(child)});
    return true;
}

static bool parse_callsite(Parser *parser, const Attr **location)
{
    const char *where = "in callsite location";
    const Attr *callee, *caller;
    if (!parse_token_in(parser, "(", where) || !parse_location(parser, &callee) ||
        !parse_token_in(parser, "at", where) || !parse_location(parser, &caller) ||
        !parse_token_in(parser, ")", where))
        return false;
    *location = attr_intern(parser->context,
                            (Attr){ATTR_LOC_CALLSITE, .elements = ATTR_LIST(callee, caller)});
    return true;
}

/* Flattens a fusion with the same metadata, and leaves out unknown locations. */
static void add_fused(Parser *parser, AttrVec *parts, const Attr *part, const Attr *metadata)
{
    if (part->kind == ATTR_LOC_FUSED && dictionary_get(part, "metadata") == metadata) {
        for (size_t i = 0; i < part->elements.count; i++)
            add_fused(parser, parts, part->elements.items[i], metadata);
    } else if (part->kind != ATTR_LOC_UNKNOWN) {
        vec_push_in(&parser->scratch, parts, part);
    }
}

static void drop_repeats(AttrVec *parts)
{
    Map seen = {0};
    for (size_t i = 0; i < parts->count; i++) {
        if (map_add(&seen, parts->items[i]))
            parts->items[seen.count - 1] = parts->items[i];
    }
    parts->count = seen.count;
    map_free(&seen);
}

static bool parse_fused(Parser *parser, const Attr **location)
{
    NamedAttr metadata = {"metadata", NULL};
    AttrVec parts = {0};
    if (accept_token(parser, "<") &&
        !(parse_attr(parser, &metadata.value) &&
          parse_token_in(parser, ">", "after fused location metadata")))
        return false;
    if (!parse_token_in(parser, "[", "in fused location"))
        return false;
    for (bool more = !parser_at(parser, "]"); more; more = accept_token(parser, ",")) {
        const Attr *part;
        if (!parse_location(parser, &part))
            return false;
        add_fused(parser, &parts, part, metadata.value);
    }
    drop_repeats(&parts);
    if (parts.count == 0)
        vec_push_in(&parser->scratch, &parts, unknown(parser));
    *location = parts.count == 1 && !metadata.value
                    ? parts.items[0]
                    : attr_intern(parser->context,
                                  (Attr){ATTR_LOC_FUSED, .elements = LIST_OF(AttrList, parts),
                                         .entries = {&metadata, metadata.value != NULL}});
    return parse_token_in(parser, "]", "in fused location");
}

static bool parse_any_location(Parser *parser, const Attr **location)
{
    if (parser_at_prefix(parser, '#'))
        return parse_extended_attr(parser, NULL, location) &&
               (attr_is_location(*location) ||
                parser_fail_plain(parser, parser_location(parser),
                                  "expected location attribute, but got%s", attr_text(*location)));
    if (parser_at_prefix(parser, '"'))
        return parse_file_or_name(parser, location);
    if (accept_token(parser, "callsite"))
        return parse_callsite(parser, location);
    if (accept_token(parser, "fused"))
        return parse_fused(parser, location);
    *location = unknown(parser);
    return accept_token(parser, "unknown") ||
           parser_fail_expected(parser, "expected location instance");
}

static bool parse_location(Parser *parser, const Attr **location)
{
    return parser_enter(parser) && parser_leave(parser, parse_any_location(parser, location));
}

bool parse_location_attr(Parser *parser, const Attr **attr)
{
    parser->context->has_aliased_attrs = true;
    parser_advance(parser);
    return parse_token_in(parser, "(", "in inline location") && parse_location(parser, attr) &&
           parse_token_in(parser, ")", "in inline location");
}

/* ---- After an op or argument. The printer puts most aliases at the end of the file,
 * so a mention of one is held as an opaque attribute, with its offset in `bits`, until
 * all have been read. ---- */

bool parse_trailing_location(Parser *parser, const Attr **written)
{
    *written = NULL;
    if (!accept_token(parser, "loc"))
        return true;
    if (!parse_token_in(parser, "(", "in location"))
        return false;
    Str token = parser->token.text;
    if (parser_at_prefix(parser, '#') && !memchr(token.data, '.', token.length)) {
        *written = attr_intern(parser->context, (Attr){ATTR_OPAQUE, .text = token,
                                                       .bits = parser_location(parser).offset});
        parser_advance(parser);
    } else if (!parse_location(parser, written)) {
        return false;
    }
    return parse_token_in(parser, ")", "in location");
}

void parser_apply_location(Parser *parser, const Attr *written, Location *target)
{
    if (written && attr_is_location(written))
        *target = location_from_attr(written);
    else if (written)
        vec_push(&parser->deferred_locations, (DeferredLocation){target, written});
}

bool parser_resolve_locations(Parser *parser)
{
    for (size_t i = 0; i < parser->deferred_locations.count; i++) {
        DeferredLocation deferred = parser->deferred_locations.items[i];
        const Attr *alias = parser_binding(parser, deferred.mention->text)->alias;
        Location mention = location_in(parser->source, (uint32_t)deferred.mention->bits);
        if (!alias)
            return parser_fail_plain(parser, mention, "operation location alias was never defined");
        if (!attr_is_location(alias))
            return parser_fail_plain(parser, mention, "expected location, but found '%s'",
                                     attr_text(alias));
        *deferred.target = location_from_attr(alias);
    }
    return true;
}
