#include "ir/parse/lexer.h"

static inline bool continues_keyword(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || c == '.';
}

bool is_bare_identifier(Str text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (!continues_keyword(text.data[i]))
            return false;
    }
    return text.length != 0 && (is_letter(text.data[0]) || text.data[0] == '_');
}

static Lexeme lexeme(LexemeKind kind, const char *start, const char *stop)
{
    return (Lexeme){kind, {start, (size_t)(stop - start)}, NULL};
}

static Lexeme invalid(const char *at, const char *problem)
{
    return (Lexeme){LEXEME_INVALID, {at, 0}, problem};
}

static const char *skip_digits(const char *c)
{
    while (is_digit(*c))
        c++;
    return c;
}

static const char *skip_keyword(const char *c)
{
    while (continues_keyword(*c))
        c++;
    return c;
}

static Lexeme lex_number(const char *start)
{
    const char *c = start + 2;
    if (start[0] == '0' && start[1] == 'x' && hex_digit_value(*c) >= 0) {
        while (hex_digit_value(*c) >= 0)
            c++;
        return lexeme(LEXEME_INTEGER, start, c);
    }
    c = skip_digits(start);
    if (*c != '.')
        return lexeme(LEXEME_INTEGER, start, c);
    c = skip_digits(c + 1);
    if (*c == 'e' || *c == 'E') {
        const char *exponent = c + 1 + (c[1] == '+' || c[1] == '-');
        if (is_digit(*exponent))
            c = skip_digits(exponent);
    }
    return lexeme(LEXEME_FLOAT, start, c);
}

/* The token begins at `start`, and its opening quote is at `quote`. */
static Lexeme lex_string(LexemeKind kind, const char *start, const char *quote, const char *end)
{
    for (const char *c = quote + 1;; c++) {
        if (c >= end || *c == '\n' || *c == '\v' || *c == '\f')
            return invalid(c, "expected '\"' in string literal");
        if (*c == '"')
            return lexeme(kind, start, c + 1);
        if (*c != '\\')
            continue;
        if (c[1] == '"' || c[1] == '\\' || c[1] == 'n' || c[1] == 't')
            c++;
        else if (hex_digit_value(c[1]) < 0 || hex_digit_value(c[2]) < 0)
            return invalid(c, "unknown escape in string literal");
    }
}

static Lexeme lex_symbol(const char *start, const char *end)
{
    if (start[1] == '"')
        return lex_string(LEXEME_PREFIXED, start, start + 1, end);
    if (!is_letter(start[1]) && start[1] != '_')
        return invalid(start + 1, "@ identifier expected to start with letter or '_'");
    return lexeme(LEXEME_PREFIXED, start, skip_keyword(start + 1));
}

static inline Lexeme lex_prefixed(const char *start, const char *problem)
{
    const char *c = start + 1;
    if (is_digit(*c))
        return lexeme(LEXEME_PREFIXED, start, skip_digits(c));
    while (continues_keyword(*c) || *c == '-')
        c++;
    return c == start + 1 ? invalid(start, problem) : lexeme(LEXEME_PREFIXED, start, c);
}

static const char *skip_blanks(const char *c, const char *end)
{
    while (c < end) {
        if (*c > ' ' && *c != '/')
            return c;
        if (*c == ' ' || *c == '\n' || *c == '\t' || *c == '\r' || *c == '\0') {
            c++;
        } else if (c[0] == '/' && c[1] == '/') {
            const char *line_end = memchr(c, '\n', (size_t)(end - c));
            c = line_end ? line_end : end;
        } else {
            return c;
        }
    }
    return end;
}

Lexeme lex_mlir(const char *cursor, const char *end)
{
    const char *c = skip_blanks(cursor, end);
    if (c == end)
        return lexeme(LEXEME_END, c, c);
    if (is_letter(*c) || *c == '_')
        return lexeme(LEXEME_KEYWORD, c, skip_keyword(c));
    if (is_digit(*c))
        return lex_number(c);
    switch (*c) {
    case '%':
        return lex_prefixed(c, "invalid SSA name");
    case '^':
        return lex_prefixed(c, "invalid block name");
    case '{':
        return lexeme(LEXEME_PUNCTUATION, c, c + (c[1] == '-' && c[2] == '#' ? 3 : 1));
    case '#':
        if (c[1] == '-' && c[2] == '}')
            return lexeme(LEXEME_PUNCTUATION, c, c + 3);
        return lex_prefixed(c, "invalid attribute name");
    case '!':
        return lex_prefixed(c, "invalid type identifier");
    case '@':
        return lex_symbol(c, end);
    case '"':
        return lex_string(LEXEME_STRING, c, c, end);
    case '-':
        return lexeme(LEXEME_PUNCTUATION, c, c + (c[1] == '>' ? 2 : 1));
    case '.':
        return c[1] == '.' && c[2] == '.'
                   ? lexeme(LEXEME_PUNCTUATION, c, c + 3)
                   : invalid(c + 1, "expected three consecutive dots for an ellipsis");
    case '\xC2':
        return invalid(c, c[1] == '\xA0' ? "unexpected no-break space (U+00A0); use a plain space"
                                         : "unexpected character");
    case ':':
    case ',':
    case '=':
    case '[':
    case ']':
        return lexeme(LEXEME_PUNCTUATION, c, c + 1);
    default:
        return strchr("()}<>+*?|/", *c) ? lexeme(LEXEME_PUNCTUATION, c, c + 1)
                                        : invalid(c, "unexpected character");
    }
}

void lexeme_decode_string(Str quoted, Text *out)
{
    const char *end = quoted.data + quoted.length - 1;
    for (const char *c = quoted.data + 1; c < end; c++) {
        char decoded = *c;
        if (decoded == '\\') {
            decoded = *++c;
            if (decoded == 'n' || decoded == 't')
                decoded = decoded == 'n' ? '\n' : '\t';
            else if (decoded != '"' && decoded != '\\')
                decoded = (char)((hex_digit_value(decoded) * 16) + hex_digit_value(*++c));
        }
        text_append_char(out, decoded);
    }
}

bool lexeme_is_hex(Lexeme token)
{
    return token.kind == LEXEME_INTEGER && token.text.length > 2 && token.text.data[1] == 'x';
}

bool lexeme_integer(Lexeme token, uint64_t *value)
{
    bool is_hex = lexeme_is_hex(token);
    uint64_t base = is_hex ? 16 : 10;
    *value = 0;
    for (size_t i = is_hex ? 2 : 0; i < token.text.length; i++) {
        uint64_t digit = (uint64_t)hex_digit_value(token.text.data[i]);
        if (*value > (UINT64_MAX - digit) / base)
            return false;
        *value = (*value * base) + digit;
    }
    return true;
}
