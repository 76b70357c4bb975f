/* What follows a `!` or a `#`: an alias, a dialect's own type or attribute, or an opaque one. */
#include "ir/parse/state.h"

enum {
    LARGEST_ALIAS = 1 << 26, /* In bytes, written out in full. */
};

/* ---- Aliases ---- */

static const char *noun_for(Str name)
{
    return name.data[0] == '!' ? "type" : "attribute";
}

bool parse_alias_definition(Parser *parser)
{
    Str name = parser->token.text;
    NameBinding *binding = parser_binding(parser, name);
    Location location = parser_location(parser);
    if (binding->alias)
        return parser_fail_plain(parser, location, "redefinition of %s alias id '%.*s'",
                                 noun_for(name), STR_ARG(str_drop(name, 1)));
    if (memchr(name.data, '.', name.length))
        return parser_fail_plain(parser, location,
                                 "%s names with a '.' are reserved for dialect-defined names",
                                 noun_for(name));
    parser_advance(parser);
    size_t expansion_outside = parser->expansion;
    parser->deepest = 0;
    parser->expansion = 0;
    const Type *type = NULL;
    const Attr *attr = NULL;
    bool is_type = name.data[0] == '!';
    if (!parse_token_in(parser, "=",
                        is_type ? "in type alias definition" : "in attribute alias definition") ||
        !(is_type ? parse_type(parser, &type) : parse_attr(parser, &attr)))
        return false;
    binding->alias = is_type ? attr_type(type) : attr;
    binding->alias_depth = parser->deepest - attr_is_location(binding->alias); /* Not its `loc(`. */
    binding->alias_size = parser->expansion + (size_t)(parser->previous_end - name.data);
    parser->expansion = expansion_outside;
    return binding->alias_size <= LARGEST_ALIAS ||
           parser_fail_plain(parser, location, "alias expands to more than the limit of %d MiB",
                             LARGEST_ALIAS >> 20);
}

static bool at_alias(const Parser *parser)
{
    Str name = parser->token.text;
    return !memchr(name.data, '.', name.length) && name.data[name.length] != '<';
}

static bool parse_alias_use(Parser *parser, const Attr **attr)
{
    Str name = parser->token.text;
    Location location = parser_location(parser);
    const NameBinding *binding = parser_binding(parser, name);
    parser_advance(parser);
    if (!binding->alias) {
        parser_fail_expected(parser, "undefined symbol alias id '%.*s'",
                             STR_ARG(str_drop(name, 1)));
        return hint_at_type(parser, name);
    }
    parser->deepest = MAX(parser->deepest, parser->depth - 1 + binding->alias_depth);
    parser->expansion += binding->alias_size;
    *attr = binding->alias;
    if (parser->expansion > SOURCE_MAX_BYTES)
        return parser_fail_plain(parser, location,
                                 "the aliases used so far expand to more than the limit of 1 GiB");
    return parser->deepest <= MAX_NESTING || parser_fail_too_deep(parser, location);
}

/* ---- Opaque ones ---- */

/* The end of the `<...>` that starts at `start`, or NULL after an error. */
static const char *skip_body(Parser *parser, const char *start)
{
    static const char openers[] = "<[({", closers[] = ">])}";
    Text *open = &parser->buffer;
    open->length = 0;
    for (const char *c = start; c < parser->end && *c; c++) {
        if (*c == '"') {
            Lexeme string = lex_mlir(c, parser->end);
            if (string.kind != LEXEME_STRING)
                break;
            c += string.text.length - 1;
        } else if (c[0] == '-' && c[1] == '>') {
            c++;
        } else if (strchr(openers, *c)) {
            text_append_char(open, *c);
        } else if (strchr(closers, *c)) {
            if (open->data[open->length - 1] != openers[strchr(closers, *c) - closers])
                break;
            if (--open->length == 0)
                return c + 1;
        }
    }
    parser_fail_plain(parser, parser_location(parser),
                      "unbalanced '%c' character in pretty dialect name",
                      open->data[open->length - 1]);
    return NULL;
}

/* Whether the body is printed after a dot, as in `!dialect.body`: a word, and perhaps one `<...>`.
 * A body that ends in a minus sign is too, since a closing bracket after it would form an arrow. */
static bool is_simple_body(Parser *parser, Str body)
{
    if (str_ends_with(body, "-"))
        return true;
    size_t i = 0;
    while (i < body.length && (is_letter(body.data[i]) || is_digit(body.data[i]) ||
                               body.data[i] == '.' || body.data[i] == '_'))
        i++;
    return i != 0 && is_letter(body.data[0]) &&
           (i == body.length ||
            (body.data[i] == '<' && skip_body(parser, body.data + i) == body.data + body.length));
}

/* Gives all that follows the sigil, in the spelling that MLIR prints. */
static bool parse_opaque(Parser *parser, Str *text)
{
    Str token = parser->token.text, rest = str_drop(token, 1);
    Str dialect = str_split(&rest, '.');
    const char *token_end = token.data + token.length;
    const char *end = *token_end == '<' ? skip_body(parser, token_end) : token_end;
    if (!end)
        return false;
    const char *null = memchr(token_end, '\0', (size_t)(end - token_end));
    if (null)
        return parser_fail_plain(parser, parser_location_of(parser, null),
                                 "null character not allowed in an unregistered dialect's %s",
                                 noun_for(token));
    bool is_dotted = dialect.length + 1 < token.length;
    const char *start = dialect.data + dialect.length + 1;
    Str body = {start, (size_t)(end - start) - !is_dotted};
    bool is_type = token.data[0] == '!';
    if (!context_settings(parser->context)->allow_unregistered_dialects)
        return parser_fail_plain(
            parser, parser_location_of(parser, is_dotted ? start : token.data),
            "%s\"%.*s\"<\"%.*s\">%s %s created with unregistered dialect. If this is intended, "
            "please call allowUnregisteredDialects() on the MLIRContext, or use "
            "-allow-unregistered-dialect with the MLIR opt tool used",
            is_type ? "`!" : "#", STR_ARG(dialect), STR_ARG(body), is_type ? "`" : " : 'none'",
            noun_for(token));
    if (!is_bare_identifier(dialect))
        return parser_fail_plain(parser, parser_location_of(parser, is_dotted ? start : token.data),
                                 "invalid dialect namespace '%.*s'", STR_ARG(dialect));
    *text = str(arena_format(&parser->scratch,
                             is_simple_body(parser, body) ? "%.*s.%.*s" : "%.*s<%.*s>",
                             STR_ARG(dialect), STR_ARG(body)));
    parser_resume_at(parser, end);
    return true;
}

/* ---- A dialect's own ---- */

/* Whether the next token names a definition, as `!dialect.name` or as `!dialect<name`. */
static bool at_definition(Parser *parser, const Dialect *dialect)
{
    Str token = parser->token.text, name = str_drop(token, 1);
    const char *end = token.data + token.length;
    if (name.length == strlen(dialect->name) && *end == '<')
        name = str(arena_format(&parser->scratch, "%s.%.*s", dialect->name,
                                (int)strcspn(end + 1, " <>"), end + 1));
    return context_find(parser->context, token.data[0] == '!' ? REGISTRY_TYPES : REGISTRY_ATTRS,
                        name) != NULL;
}

static bool at_registered_dialect(Parser *parser)
{
    Str name = str_drop(parser->token.text, 1);
    const Dialect *dialect = context_find_dialect(parser->context, str_split(&name, '.'));
    return dialect && (!dialect->is_partial ||
                       !context_settings(parser->context)->allow_unregistered_dialects ||
                       at_definition(parser, dialect));
}

/* Reads `!dialect.name`, or the start of the long form `!dialect<name...>`. Returns the TypeDef or
 * AttrDef, or NULL after an error. */
static const void *parse_definition_name(Parser *parser, bool *is_long_form)
{
    Str token = parser->token.text, name = str_drop(token, 1);
    Str dialect = str_split(&name, '.');
    *is_long_form = dialect.length + 1 == token.length;
    parser_advance(parser);
    if (*is_long_form && !(parse_token(parser, "<") && parse_keyword(parser, &name)))
        return NULL;
    const char *full_name =
        arena_format(&parser->scratch, "%.*s.%.*s", STR_ARG(dialect), STR_ARG(name));
    const void *def = context_find(
        parser->context, token.data[0] == '!' ? REGISTRY_TYPES : REGISTRY_ATTRS, str(full_name));
    if (!def)
        parser_fail_plain(parser, parser_location_of(parser, dialect.data + dialect.length + 1),
                          "unknown %s `%.*s` in dialect `%.*s`", noun_for(token), STR_ARG(name),
                          STR_ARG(dialect));
    return def;
}

static const Type *parse_type_body(Parser *parser, const TypeDef *def)
{
    return def->parse ? def->parse(parser)
                      : type_intern(parser->context, (Type){TYPE_DIALECT, .def = def});
}

static const Attr *parse_attr_body(Parser *parser, const AttrDef *def)
{
    uint64_t value = 0;
    if (def->parse)
        return def->parse(parser);
    if (def->enumeration &&
        !(parse_token(parser, "<") && parse_enum(parser, def->enumeration, &value) &&
          parse_token(parser, ">")))
        return NULL;
    return attr_enum(parser->context, def, value);
}

/* Gives a type or an attribute. Errors in here are not those of the op being read. */
static const void *parse_registered(Parser *parser)
{
    const char *custom_op = parser->custom_op;
    bool is_type = parser_at_prefix(parser, '!'), is_long_form;
    parser->custom_op = NULL;
    const void *def = parse_definition_name(parser, &is_long_form);
    const void *parsed = !def      ? NULL
                         : is_type ? (const void *)parse_type_body(parser, def)
                                   : (const void *)parse_attr_body(parser, def);
    parser->custom_op = custom_op;
    return parsed && (!is_long_form || parse_token(parser, ">")) ? parsed : NULL;
}

bool parse_extended_type(Parser *parser, const Type **type)
{
    const Attr *alias = NULL;
    Str text = {0};
    if (at_alias(parser))
        *type = parse_alias_use(parser, &alias) ? alias->type : NULL;
    else if (at_registered_dialect(parser))
        *type = parse_registered(parser);
    else if (parse_opaque(parser, &text))
        *type = type_intern(parser->context, (Type){TYPE_OPAQUE, .name = text.data});
    else
        *type = NULL;
    return *type != NULL;
}

bool parse_extended_attr(Parser *parser, const Type *type, const Attr **attr)
{
    if (at_alias(parser))
        return parse_alias_use(parser, attr);
    if (at_registered_dialect(parser)) {
        *attr = parse_registered(parser);
        return *attr != NULL;
    }
    Str text;
    if (!parse_opaque(parser, &text) || (accept_token(parser, ":") && !parse_type(parser, &type)))
        return false;
    *attr = attr_intern(parser->context, (Attr){ATTR_OPAQUE, type, .text = text});
    return true;
}

bool parse_short_type(Parser *parser, const TypeDef *def, const Type **type)
{
    Location location = parser_location(parser);
    if (parser_at(parser, "<")) {
        if (!parser_enter(parser))
            return false;
        *type = parse_type_body(parser, def);
        return parser_leave(parser, *type != NULL);
    }
    return parse_type(parser, type) &&
           (type_is(*type, def) ||
            parser_fail(parser, location,
                        "invalid kind of type specified: expected %s, but found "
                        "'%s'",
                        def->name, type_text(*type)));
}

bool parse_short_attr(Parser *parser, const AttrDef *def, const Attr **attr)
{
    Location location = parser_location(parser);
    if (!parser_at_prefix(parser, '#')) {
        if (!parser_enter(parser))
            return false;
        *attr = parse_attr_body(parser, def);
        return parser_leave(parser, *attr != NULL);
    }
    return parse_attr(parser, attr) &&
           ((*attr)->def == def ||
            parser_fail(parser, location, "invalid kind of attribute specified"));
}
