/* The builtin attributes, apart from numbers, affine maps and locations. */
#include "ir/parse/state.h"

static bool parse_array(Parser *parser, const Attr **attr)
{
    AttrVec elements = {0};
    parser_advance(parser);
    for (bool more = !parser_at(parser, "]"); more; more = accept_token(parser, ",")) {
        const Attr *element;
        if (!parse_attr(parser, &element))
            return false;
        vec_push_in(&parser->scratch, &elements, element);
    }
    *attr = attr_array(parser->context, LIST_OF(AttrList, elements));
    return parse_list_end(parser, "]");
}

/* ---- Dictionaries ---- */

static bool parse_key(Parser *parser, Map *seen, const char **key)
{
    Str name = parser->token.text;
    Location location = parser_location(parser);
    if (parser->token.kind == LEXEME_STRING)
        name = parser_decode(parser, name);
    else if (parser->token.kind != LEXEME_KEYWORD)
        return parser_fail_expected(parser, "expected attribute name");
    if (name.length == 0 || memchr(name.data, '\0', name.length))
        return parser_fail_plain(parser, location, "expected valid attribute name");
    *key = context_intern(parser->context, name);
    if (!map_add(seen, *key))
        return parser_fail_plain(parser, location, "duplicate key '%s' in dictionary attribute",
                                 *key);
    parser_advance(parser);
    return true;
}

static bool parse_entry(Parser *parser, Map *seen, NamedAttrVec *entries)
{
    NamedAttr entry = {.value = attr_unit(parser->context)};
    if (!parse_key(parser, seen, &entry.name) ||
        (accept_token(parser, "=") && !parse_attr(parser, &entry.value)))
        return false;
    vec_push_in(&parser->scratch, entries, entry);
    return true;
}

/* `{a = 1}`, appended to `entries`. */
static bool parse_dictionary_entries(Parser *parser, NamedAttrVec *entries)
{
    Map seen = {0};
    bool is_sound = parse_token_in(parser, "{", "in attribute dictionary");
    for (bool more = is_sound && !parser_at(parser, "}"); more;) {
        is_sound = parse_entry(parser, &seen, entries);
        more = is_sound && accept_token(parser, ",");
    }
    map_free(&seen);
    return is_sound && parse_token_in(parser, "}", "in attribute dictionary");
}

static bool parse_dictionary(Parser *parser, const Attr **attr)
{
    NamedAttrVec entries = {0};
    if (!parse_dictionary_entries(parser, &entries))
        return false;
    *attr = attr_dictionary(parser->context, LIST_OF(NamedAttrList, entries));
    return true;
}

/* Where MLIR generates the parser, it checks the inherent attributes as soon as
 * it has read them. */
bool check_inherent_attrs(const OpDraft *draft, size_t first, Location start)
{
    for (size_t i = first; i < draft->attrs.count; i++) {
        NamedAttr entry = draft->attrs.items[i];
        const Part *part = schema_find(draft->info->schema, PART_ATTR, str(entry.name));
        if (part && !attr_satisfies(entry.value, part->attr_constraint))
            return parser_fail(
                draft->parser, start, "'%s' op attribute '%s' failed to satisfy constraint: %s",
                draft->info->def->name, entry.name, part->attr_constraint->description);
    }
    return true;
}

bool parse_attr_dict(Parser *parser, OpDraft *draft)
{
    if (!parser_at(parser, "{"))
        return true;
    const Schema *schema = draft->info->schema;
    bool checks_now =
        parser->custom_op && (schema->format || schema->parts[PART_REGION].count == 0);
    Location start = parser_location(parser);
    size_t first = draft->attrs.count;
    return parse_dictionary_entries(parser, &draft->attrs) &&
           (!checks_now || check_inherent_attrs(draft, first, start));
}

bool parse_named_ints(Parser *parser, OpDraft *draft, const char *name)
{
    IntList list;
    if (!parse_token(parser, name) || !parse_token(parser, "=") ||
        !parse_integer_list(parser, &list))
        return false;
    draft_add_attr(draft, name, attr_int_array(parser_context(parser), 64, list));
    return true;
}

bool parse_attr_dict_with_keyword(Parser *parser, OpDraft *draft)
{
    Location start = parser_location(parser);
    size_t first = draft->attrs.count;
    return !accept_token(parser, "attributes") ||
           (parse_dictionary_entries(parser, &draft->attrs) &&
            (!draft->info->schema->format || check_inherent_attrs(draft, first, start)));
}

/* ---- Strings and symbols ---- */

static bool parse_string_attr(Parser *parser, const Type *type, const Attr **attr)
{
    Str text;
    if (!parse_string(parser, &text) ||
        (!type && accept_token(parser, ":") && !parse_type(parser, &type)))
        return false;
    if (type && type->kind == TYPE_NONE)
        type = NULL;
    *attr = attr_intern(parser->context, (Attr){ATTR_STRING, type, .text = text});
    return true;
}

static bool parse_symbol(Parser *parser, const Attr **attr)
{
    Str root, name;
    AttrVec nested = {0};
    if (!parse_symbol_name(parser, &root))
        return false;
    while (parser_at(parser, ":") && parser->token.text.data[1] == ':') {
        parser_resume_at(parser, parser->token.text.data + 2);
        if (!parser_at_prefix(parser, '@'))
            return parser_fail_plain(parser, parser_location(parser),
                                     "expected nested symbol reference identifier");
        if (!parse_symbol_name(parser, &name))
            return false;
        vec_push_in(&parser->scratch, &nested, attr_symbol(parser->context, name));
    }
    *attr = attr_intern(parser->context,
                        (Attr){ATTR_SYMBOL, .text = root, .elements = LIST_OF(AttrList, nested)});
    return true;
}

/* ---- Strided layouts ---- */

static bool parse_stride(Parser *parser, int64_t *stride)
{
    Location location = parser_location(parser);
    *stride = DYNAMIC;
    if (accept_token(parser, "?"))
        return true;
    bool is_negative = accept_token(parser, "-");
    uint64_t digits;
    if (parser->token.kind != LEXEME_INTEGER || !lexeme_integer(parser->token, &digits) ||
        digits > INT64_MAX)
        return parser_fail_plain(parser, location, "expected a 64-bit signed integer or '?'");
    *stride = is_negative ? -(int64_t)digits : (int64_t)digits;
    parser_advance(parser);
    return true;
}

static bool parse_strided(Parser *parser, const Attr **attr)
{
    IntVec strides = {0};
    int64_t offset = 0;
    parser_advance(parser);
    if (!parse_token_in(parser, "<", "after 'strided'") || !parse_token(parser, "["))
        return false;
    for (bool more = !parser_at(parser, "]"); more; more = accept_token(parser, ",")) {
        int64_t stride;
        if (!parse_stride(parser, &stride))
            return false;
        vec_push_in(&parser->scratch, &strides, stride);
    }
    if (!parse_token(parser, "]"))
        return false;
    if (!parser_at(parser, ">") &&
        !(parse_token(parser, ",") && parse_token_in(parser, "offset", "after comma") &&
          parse_token_in(parser, ":", "after 'offset'") && parse_stride(parser, &offset)))
        return false;
    *attr = attr_strided(parser->context, LIST_OF(IntList, strides), offset);
    return parse_token(parser, ">");
}

/* ---- distinct[0]<...> ---- */

static bool parse_distinct(Parser *parser, const Attr **attr)
{
    Location location = parser_location(parser);
    const Attr *referent = attr_unit(parser->context);
    uint64_t number;
    parser_advance(parser);
    if (!parse_token_in(parser, "[", "after 'distinct'"))
        return false;
    if (parser->token.kind != LEXEME_INTEGER || !lexeme_integer(parser->token, &number))
        return parser_fail_expected(parser, "expected distinct ID");
    parser_advance(parser);
    if (!parse_token_in(parser, "]", "to close distinct ID") ||
        !parse_token_in(parser, "<", "after distinct ID") ||
        (!parser_at(parser, ">") && !parse_attr(parser, &referent)))
        return false;
    *attr = attr_intern(parser->context,
                        (Attr){ATTR_DISTINCT, .bits = parser->identity,
                               .ints = INTS((int64_t)number), .elements = ATTR_LIST(referent)});
    const Attr *key = attr_i64(parser->context, (int64_t)number);
    const Attr *earlier = map_get(&parser->distinct_attrs, key);
    if (earlier && earlier != *attr)
        return parser_fail_plain(parser, location,
                                 "referenced attribute does not match previous definition: %s",
                                 attr_text(earlier->elements.items[0]));
    map_put(&parser->distinct_attrs, key, *attr);
    return parse_token_in(parser, ">", "to close distinct attribute");
}

/* ---- Any attribute ---- */

static bool parse_word_attr(Parser *parser, const Attr **attr)
{
    *attr = parser_at(parser, "unit") ? attr_unit(parser->context)
                                      : attr_bool(parser->context, parser_at(parser, "true"));
    parser_advance(parser);
    return true;
}

typedef bool (*AttrReader)(Parser *parser, const Attr **attr);

/* For the attributes that need no type. */
static AttrReader find_reader(const Parser *parser)
{
    static const struct {
        const char *token;
        AttrReader read;
    } readers[] = {
        {"[", parse_array},
        {"{", parse_dictionary},
        {"true", parse_word_attr},
        {"false", parse_word_attr},
        {"unit", parse_word_attr},
        {"array", parse_dense_array},
        {"strided", parse_strided},
        {"loc", parse_location_attr},
        {"affine_map", parse_affine_map},
        {"affine_set", parse_affine_set},
        {"distinct", parse_distinct},
    };
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (parser_at(parser, readers[i].token))
            return readers[i].read;
    }
    return parser_at_prefix(parser, '@') ? parse_symbol : NULL;
}

static bool at_number(const Parser *parser)
{
    return parser_at_integer(parser) || parser->token.kind == LEXEME_FLOAT;
}

bool parser_at_attr(const Parser *parser)
{
    return at_number(parser) || parser_at_prefix(parser, '"') || parser_at_prefix(parser, '#') ||
           parser_at(parser, "dense") || parser_at(parser, "sparse") ||
           parser_at(parser, "dense_resource") || find_reader(parser) || parser_at_type(parser);
}

static bool parse_any_attr(Parser *parser, const Type *type, const Attr **attr)
{
    if (at_number(parser))
        return parse_number(parser, type, attr);
    if (parser_at_prefix(parser, '"'))
        return parse_string_attr(parser, type, attr);
    if (parser_at_prefix(parser, '#'))
        return parse_extended_attr(parser, type, attr);
    if (parser_at(parser, "dense"))
        return parse_dense(parser, type, attr);
    if (parser_at(parser, "sparse"))
        return parse_sparse(parser, type, attr);
    if (parser_at(parser, "dense_resource"))
        return parse_resource(parser, type, attr);
    AttrReader read = find_reader(parser);
    if (read)
        return read(parser, attr);
    if (!parser_at_type(parser))
        return parser_fail_expected(parser, "expected attribute value");
    if (!parse_type(parser, &type))
        return false;
    *attr = attr_type(type);
    return true;
}

bool parse_attr_of_type(Parser *parser, const Type *type, const Attr **attr)
{
    return parser_enter(parser) && parser_leave(parser, parse_any_attr(parser, type, attr));
}

bool parse_attr(Parser *parser, const Attr **attr)
{
    return parse_attr_of_type(parser, NULL, attr);
}
