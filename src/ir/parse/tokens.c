/* The parser's steps over single tokens, and its errors. Only the first error is reported: later
 * ones may be spurious. */
#include "ir/parse/state.h"

Context *parser_context(const Parser *parser)
{
    return parser->context;
}

Arena *parser_arena(Parser *parser)
{
    return &parser->scratch;
}

TypeVec *parser_open_types(Parser *parser)
{
    return &parser->open_types;
}

/* ---- Errors ---- */

Location parser_location_of(const Parser *parser, const char *position)
{
    if (parser->source->id == 0)
        return UNKNOWN_LOCATION;
    return location_in(parser->source, (uint32_t)(position - parser->source->text));
}

Location parser_location(const Parser *parser)
{
    return parser_location_of(parser, parser->token.text.data);
}

/* NULL if this is not the first error. */
PRINTF_LIKE(4, 0)
static Diag *report(Parser *parser, Location location, const char *op_name, const char *format,
                    va_list arguments)
{
    parser->fresh_error = NULL;
    if (parser->has_failed)
        return NULL;
    parser->has_failed = true;
    Diag *error = parser->fresh_error = error_at(parser->context, location, "%s", "");
    if (op_name)
        text_format(&error->message, "custom op '%s' ", op_name);
    text_format_list(&error->message, format, arguments);
    return error;
}

bool parser_fail(Parser *parser, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(parser, location, parser->custom_op, format, arguments);
    va_end(arguments);
    return false;
}

bool parser_fail_plain(Parser *parser, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(parser, location, NULL, format, arguments);
    va_end(arguments);
    return false;
}

bool parser_fail_expected(Parser *parser, const char *format, ...)
{
    const char *position = parser->previous_end ? parser->previous_end : parser->token.text.data;
    if (position == parser->end && position > parser->source->text)
        position--;
    va_list arguments;
    va_start(arguments, format);
    report(parser, parser_location_of(parser, position), NULL, format, arguments);
    va_end(arguments);
    return false;
}

bool parser_fail_with_note(Parser *parser, Location location, Location note_location,
                           const char *note, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *error = report(parser, location, NULL, format, arguments);
    va_end(arguments);
    if (error)
        diag_note(error, location_place(parser->context, note_location), "%s", note);
    return false;
}

bool parser_fail_too_deep(Parser *parser, Location location)
{
    return parser_fail_plain(parser, location, "nesting is deeper than the limit of %d",
                             MAX_NESTING);
}

bool parser_enter(Parser *parser)
{
    if (parser->depth >= MAX_NESTING)
        return parser_fail_too_deep(parser, parser_location(parser));
    parser->depth++;
    parser->deepest = MAX(parser->deepest, parser->depth);
    return true;
}

bool parser_leave(Parser *parser, bool result)
{
    parser->depth--;
    return result;
}

/* ---- Moving on ---- */

void parser_resume_at(Parser *parser, const char *position)
{
    parser->previous_end = position;
    parser->token = lex_mlir(position, parser->end);
    if (parser->token.kind != LEXEME_INVALID)
        return;
    parser_fail_plain(parser, parser_location(parser), "%s", parser->token.problem);
    hint_at_character(parser, parser->token.text.data[0]);
}

void parser_advance(Parser *parser)
{
    parser_resume_at(parser, parser->token.text.data + parser->token.text.length);
}

bool parser_at(const Parser *parser, const char *token)
{
    Str text = parser->token.text;
    if (text.data[0] != token[0])
        return false;
    size_t same = 0;
    while (same < text.length && text.data[same] == token[same] && token[same] != '\0')
        same++;
    return same == text.length && same != 0 && token[same] == '\0';
}

bool parser_at_prefix(const Parser *parser, char prefix)
{
    return parser->token.text.length != 0 && parser->token.text.data[0] == prefix;
}

static Lexeme token_after(const Parser *parser, Lexeme token)
{
    return lex_mlir(token.text.data + token.text.length, parser->end);
}

bool parser_at_results(const Parser *parser)
{
    Lexeme next = token_after(parser, parser->token);
    return str_is(next.text, "=") || str_is(next.text, ",") ||
           (str_is(next.text, ":") && token_after(parser, next).kind == LEXEME_INTEGER);
}

bool parser_at_integer(const Parser *parser)
{
    return parser->token.kind == LEXEME_INTEGER || parser_at(parser, "-");
}

bool accept_token(Parser *parser, const char *token)
{
    if (!parser_at(parser, token))
        return false;
    parser_advance(parser);
    return true;
}

bool accept_keyword(Parser *parser, Str *keyword)
{
    if (parser->token.kind != LEXEME_KEYWORD)
        return false;
    *keyword = parser->token.text;
    parser_advance(parser);
    return true;
}

bool parse_token(Parser *parser, const char *token)
{
    if (accept_token(parser, token))
        return true;
    if (is_letter(token[0]))
        return parser_fail(parser, parser_location(parser), "expected '%s'", token);
    parser_fail_expected(parser, "expected '%s'", token);
    return hint_at_token(parser, token);
}

bool parse_token_in(Parser *parser, const char *token, const char *where)
{
    return accept_token(parser, token) ||
           parser_fail_expected(parser, "expected '%s' %s", token, where);
}

bool parse_list_end(Parser *parser, const char *close)
{
    return accept_token(parser, close) ||
           parser_fail_expected(parser, "expected ',' or '%s'", close);
}

bool parse_keyword(Parser *parser, Str *keyword)
{
    return accept_keyword(parser, keyword) ||
           parser_fail(parser, parser_location(parser), "expected valid keyword");
}

/* ---- Literals ---- */

bool parse_integer(Parser *parser, int64_t *value)
{
    Location location = parser_location(parser);
    bool is_negative = accept_token(parser, "-");
    uint64_t digits;
    if (parser->token.kind != LEXEME_INTEGER)
        return parser_fail(parser, location, "expected integer value");
    if (!lexeme_integer(parser->token, &digits) || digits > (uint64_t)INT64_MAX + is_negative)
        return parser_fail(parser, location, "integer value too large");
    *value = (int64_t)(is_negative ? 0 - digits : digits);
    parser_advance(parser);
    return true;
}

bool parse_integer_list(Parser *parser, IntList *values)
{
    IntVec items = {0};
    if (!parse_token(parser, "["))
        return false;
    for (bool more = !parser_at(parser, "]"); more; more = accept_token(parser, ",")) {
        int64_t value = 0;
        if (!parse_integer(parser, &value))
            return false;
        vec_push_in(&parser->scratch, &items, value);
    }
    *values = LIST_OF(IntList, items);
    return parse_token(parser, "]");
}

static Str interned(Parser *parser, Str text)
{
    return (Str){context_intern(parser->context, text), text.length};
}

Str parser_decode(Parser *parser, Str quoted)
{
    parser->buffer.length = 0;
    lexeme_decode_string(quoted, &parser->buffer);
    return interned(parser, text_str(&parser->buffer));
}

bool parse_string(Parser *parser, Str *text)
{
    if (parser->token.kind != LEXEME_STRING)
        return parser_fail(parser, parser_location(parser), "expected string");
    *text = parser_decode(parser, parser->token.text);
    parser_advance(parser);
    return true;
}

bool parse_quoted_name(Parser *parser, Str *name)
{
    Location location = parser_location(parser);
    return parse_string(parser, name) &&
           (strlen(name->data) == name->length ||
            parser_fail_plain(parser, location, "null character not allowed in a name"));
}

bool parse_symbol_name(Parser *parser, Str *name)
{
    if (!parser_at_prefix(parser, '@'))
        return parser_fail(parser, parser_location(parser),
                           "expected valid '@'-identifier for symbol name");
    Str spelling = str_drop(parser->token.text, 1);
    *name = spelling.data[0] == '"' ? parser_decode(parser, spelling) : interned(parser, spelling);
    parser_advance(parser);
    return true;
}

/* ---- Enumerations ---- */

bool accept_enum_case(Parser *parser, const EnumDef *enumeration, uint64_t *value)
{
    Str word = parser->token.text;
    if (parser->token.kind == LEXEME_STRING)
        word = parser_decode(parser, word);
    for (const EnumCase *item = enumeration->cases; item->keyword; item++) {
        if (str_is(word, item->keyword)) {
            *value = item->value;
            parser_advance(parser);
            return true;
        }
    }
    return false;
}

const char *enum_keywords(Parser *parser, const EnumDef *enumeration)
{
    parser->buffer.length = 0;
    for (const EnumCase *item = enumeration->cases; item->keyword; item++)
        text_format(&parser->buffer, "%s%s", item == enumeration->cases ? "" : ", ", item->keyword);
    return text_string(&parser->buffer);
}

bool parse_enum(Parser *parser, const EnumDef *enumeration, uint64_t *value)
{
    const char *separator =
        enumeration->separator && strchr(enumeration->separator, '|') ? "|" : ",";
    *value = 0;
    do {
        uint64_t bits;
        if (parser->token.kind != LEXEME_KEYWORD && parser->token.kind != LEXEME_STRING)
            return parser_fail(parser, parser_location(parser), "expected valid keyword or string");
        if (!accept_enum_case(parser, enumeration, &bits))
            return parser_fail(parser, parser_location(parser), "expected %s to be one of: %s",
                               enumeration->title ? enumeration->title : "the keyword",
                               enum_keywords(parser, enumeration));
        *value |= bits;
    } while (enumeration->separator && accept_token(parser, separator));
    return true;
}
