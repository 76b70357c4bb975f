#include "frontend/syntax/lexer.h"

enum {
    LARGEST_SCALAR = 0x10FFFF,
    DELETE = 0x7F,
    NO_BREAK_SPACE = 0xA0,
    MAX_LEXICAL_ERRORS = 10,
};

typedef struct Scanner {
    Session *session;
    Source *source;
    uint32_t at, end;
    Str previous; /* The spelling of the last token. */
    size_t open_braces;
    bool in_signature; /* Between `fn NAME` and the next body. */
} Scanner;

static bool is_scalar_value(uint32_t code)
{
    return code <= LARGEST_SCALAR && (code < 0xD800 || code > 0xDFFF);
}

size_t utf8_read(Str text, uint32_t *scalar)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned lead = (unsigned char)text.data[0];
    size_t length = lead < 0x80 ? 1 : lead < 0xC0 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (length == 0 || length > text.length || lead >= 0xF8)
        return 0;
    *scalar = length == 1 ? lead : lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        unsigned byte = (unsigned char)text.data[i];
        if ((byte & 0xC0) != 0x80)
            return 0;
        *scalar = (*scalar << 6) | (byte & 0x3F);
    }
    return *scalar >= smallest[length] && is_scalar_value(*scalar) ? length : 0;
}

bool is_source_name(Str text)
{
    bool is_name = text.length > 0 && !is_digit(text.data[0]) && !str_is(text, "_");
    while (is_name && text.length > 0) {
        uint32_t scalar = 0;
        size_t length = utf8_read(text, &scalar);
        is_name =
            length > 1 ||
            (length == 1 && (is_letter((int)scalar) || is_digit((int)scalar) || scalar == '_'));
        text = str_drop(text, length);
    }
    return is_name;
}

static void utf8_append(Text *text, uint32_t scalar)
{
    static const unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned more = scalar < 0x80 ? 0 : scalar < 0x800 ? 1 : scalar < 0x10000 ? 2 : 3;
    text_append_char(text, (char)(leads[more] | (scalar >> (6 * more))));
    while (more-- > 0)
        text_append_char(text, (char)(0x80 | ((scalar >> (6 * more)) & 0x3F)));
}

/* -1 past the end. */
static int peek(const Scanner *scanner, uint32_t ahead)
{
    uint32_t at = scanner->at + ahead;
    return at < scanner->end ? (unsigned char)scanner->source->text[at] : -1;
}

static Str rest(const Scanner *scanner)
{
    return (Str){scanner->source->text + scanner->at, scanner->end - scanner->at};
}

static bool take(Scanner *scanner, const char *text)
{
    if (!str_starts_with(rest(scanner), text))
        return false;
    scanner->at += (uint32_t)strlen(text);
    return true;
}

static Site since(const Scanner *scanner, uint32_t start)
{
    return (Site){scanner->source, start, scanner->at};
}

static bool is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* These characters are blank or invisible, so a name with one would look like a name without. */
static bool is_unicode_space(uint32_t code)
{
    return code == 0x85 || code == NO_BREAK_SPACE || code == 0x1680 ||
           (code >= 0x2000 && code <= 0x200B) || code == 0x2028 || code == 0x2029 ||
           code == 0x202F || code == 0x205F || code == 0x2060 || code == 0x3000 || code == 0xFEFF;
}

/* How many bytes the character at `ahead` takes if it may stand in a name, or else 0. */
static uint32_t name_character(const Scanner *scanner, uint32_t ahead)
{
    int c = peek(scanner, ahead);
    if (c < 0x80)
        return is_letter(c) || is_digit(c) || c == '_';
    uint32_t scalar = 0;
    size_t length = utf8_read(str_drop(rest(scanner), ahead), &scalar);
    return is_unicode_space(scalar) ? 0 : (uint32_t)length;
}

/* Returns whether there was a comment. */
static bool skip_comment(Scanner *scanner)
{
    uint32_t start = scanner->at;
    if (take(scanner, "//")) {
        while (peek(scanner, 0) >= 0 && peek(scanner, 0) != '\n')
            scanner->at++;
        return true;
    }
    if (!take(scanner, "/*"))
        return false;
    for (; peek(scanner, 0) >= 0; scanner->at++) {
        if (take(scanner, "*/"))
            return true;
    }
    syntax_error(scanner->session, (Site){scanner->source, start, start + 2},
                 "this comment is never closed");
    return true;
}

static void skip_blanks(Scanner *scanner)
{
    do {
        while (is_space(peek(scanner, 0)))
            scanner->at++;
    } while (skip_comment(scanner));
}

/* ---- Numbers ---- */

static bool is_digit_of(int c, unsigned base)
{
    return c >= 0 && hex_digit_value(c) >= 0 && (unsigned)hex_digit_value(c) < base;
}

static void scan_digits(Scanner *scanner, unsigned base, SourceToken *token)
{
    for (int c = peek(scanner, 0); c == '_' || is_digit_of(c, base); c = peek(scanner, 0)) {
        scanner->at++;
        if (c == '_')
            continue;
        uint64_t digit = (uint64_t)hex_digit_value(c);
        token->overflows |= token->value > (UINT64_MAX - digit) / base;
        token->value = (token->value * base) + digit;
    }
}

/* Takes `0x`, `0o` or `0b` if a digit of that base follows. */
static unsigned scan_base(Scanner *scanner)
{
    int letter = peek(scanner, 0) == '0' ? peek(scanner, 1) | 0x20 : 0;
    unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    uint32_t ahead = 2;
    while (peek(scanner, ahead) == '_')
        ahead++;
    if (base == 10 || !is_digit_of(peek(scanner, ahead), base))
        return 10;
    scanner->at += 2;
    return base;
}

static Str without_underscores(Session *session, Str text)
{
    char *kept = arena_allocate(&session->arena, text.length + 1);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] != '_')
            kept[length++] = text.data[i];
    }
    return (Str){kept, length};
}

static void scan_number(Scanner *scanner, bool follows_dot, SourceToken *token)
{
    uint32_t start = scanner->at;
    unsigned base = scan_base(scanner);
    token->kind = TOKEN_INTEGER;
    scan_digits(scanner, base, token);
    if (base != 10 || follows_dot)
        return;
    if (peek(scanner, 0) == '.' && is_digit(peek(scanner, 1))) {
        token->kind = TOKEN_FLOAT;
        scanner->at++;
        scan_digits(scanner, base, token);
    }
    uint32_t marker = peek(scanner, 1) == '+' || peek(scanner, 1) == '-' ? 2 : 1;
    if ((peek(scanner, 0) | 0x20) == 'e' && is_digit(peek(scanner, marker))) {
        token->kind = TOKEN_FLOAT;
        scanner->at += marker;
        scan_digits(scanner, base, token);
    }
    if (token->kind == TOKEN_FLOAT)
        token->text = without_underscores(scanner->session, site_text(since(scanner, start)));
}

/* ---- Characters and strings ---- */

static size_t scan_hex(Scanner *scanner, size_t most, uint32_t *value)
{
    size_t count = 0;
    for (*value = 0; count < most && is_digit_of(peek(scanner, 0), 16); count++, scanner->at++)
        *value = (*value * 16) + (uint32_t)hex_digit_value(peek(scanner, 0));
    return count;
}

static bool scan_escape(Scanner *scanner, uint32_t *scalar)
{
    static const char letters[] = "nrt0\\'\"";
    static const char meanings[] = "\n\r\t\0\\'\"";
    const char *letter = peek(scanner, 0) > 0 ? strchr(letters, peek(scanner, 0)) : NULL;
    if (letter) {
        scanner->at++;
        *scalar = (unsigned char)meanings[letter - letters];
        return true;
    }
    if (take(scanner, "x"))
        return scan_hex(scanner, 2, scalar) == 2 && *scalar < 0x80;
    return take(scanner, "u{") && scan_hex(scanner, 6, scalar) > 0 && take(scanner, "}") &&
           is_scalar_value(*scalar);
}

/* One character of a literal, escaped or not. */
static uint32_t scan_scalar(Scanner *scanner)
{
    uint32_t start = scanner->at;
    uint32_t scalar = 0;
    if (!take(scanner, "\\")) {
        scanner->at += (uint32_t)utf8_read(rest(scanner), &scalar);
    } else if (!scan_escape(scanner, &scalar)) {
        syntax_error(scanner->session, since(scanner, start), "this is not a valid escape");
        scalar = '?';
    }
    return scalar;
}

static void scan_char(Scanner *scanner, SourceToken *token)
{
    uint32_t start = scanner->at++;
    size_t count = 0;
    for (; peek(scanner, 0) >= 0 && peek(scanner, 0) != '\'' && peek(scanner, 0) != '\n'; count++)
        token->value = scan_scalar(scanner);
    token->kind = TOKEN_CHAR;
    if (!take(scanner, "'") || count != 1)
        syntax_error(scanner->session, since(scanner, start),
                     "expected exactly one character between single quotes");
}

static void scan_string(Scanner *scanner, SourceToken *token)
{
    uint32_t start = scanner->at++;
    Text bytes = {0};
    while (peek(scanner, 0) >= 0 && peek(scanner, 0) != '"') {
        if (!take(scanner, "\\\n")) {
            utf8_append(&bytes, scan_scalar(scanner));
            continue;
        }
        while (is_space(peek(scanner, 0)))
            scanner->at++;
    }
    if (!take(scanner, "\""))
        syntax_error(scanner->session, (Site){scanner->source, start, start + 1},
                     "this string is never closed");
    token->kind = TOKEN_STRING;
    token->text = (Str){context_intern(scanner->session->context, text_str(&bytes)), bytes.length};
    text_free(&bytes);
}

/* ---- Raw blocks ---- */

/* After its opening quote. Returns whether it is closed before its line ends. */
static bool skip_raw_string(Scanner *scanner)
{
    while (peek(scanner, 0) >= 0 && peek(scanner, 0) != '\n') {
        if (take(scanner, "\""))
            return true;
        scanner->at += peek(scanner, 0) == '\\' && peek(scanner, 1) >= 0 ? 2 : 1;
    }
    return false;
}

/* Skips to just past the `}` that closes a raw block, and returns whether there is one. Sets
 * `open_string` to the first string that is still open at the end of its line, since that may have
 * thrown off the count of braces. */
static bool skip_raw_text(Scanner *scanner, Site *open_string)
{
    size_t depth = 1;
    while (depth > 0 && peek(scanner, 0) >= 0) {
        if (skip_comment(scanner))
            continue;
        int c = peek(scanner, 0);
        uint32_t start = scanner->at++;
        if (c == '"' && !skip_raw_string(scanner) && !open_string->source)
            *open_string = (Site){scanner->source, start, start + 1};
        depth += c == '{';
        depth -= c == '}';
    }
    return depth == 0;
}

static void scan_raw(Scanner *scanner, SourceToken *token)
{
    Site opening = {scanner->source, scanner->at, scanner->at + 2}, open_string = {0};
    scanner->at += 2;
    token->kind = TOKEN_RAW;
    bool is_closed = skip_raw_text(scanner, &open_string);
    if (is_closed && take(scanner, "]"))
        return;
    Diag *error = is_closed
                      ? site_error(scanner->session, since(scanner, scanner->at - 1),
                                   "MLIR literal block must end with `}]`")
                      : site_error(scanner->session, opening, "unterminated MLIR literal block");
    if (open_string.source)
        diag_note(error, site_place(open_string),
                  "inside `[{ }]` a string ends with its line; write a line break as `\\n`");
    scanner->at = scanner->end; /* What follows is MLIR, and would only add noise. */
}

/* ---- Tokens ---- */

static void scan_punctuation(Scanner *scanner, SourceToken *token)
{
    static const char *const pairs[] = {
        "::", "->", "=>", ":=", "==", "!=", "<=", ">=", "&&", "||", ".."};
    token->kind = TOKEN_PUNCTUATION;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (peek(scanner, 0) == pairs[i][0] && take(scanner, pairs[i]))
            return;
    }
    uint32_t start = scanner->at, c = 0;
    scanner->at += (uint32_t)utf8_read(rest(scanner), &c);
    if (is_unicode_space(c))
        syntax_error(scanner->session, since(scanner, start),
                     "this is a %s space (U+%04X); use a plain space",
                     c == NO_BREAK_SPACE ? "no-break" : "Unicode", (unsigned)c);
    else if (c < ' ' || c == DELETE)
        syntax_error(scanner->session, since(scanner, start),
                     "this is a control character (U+%04X); remove it", (unsigned)c);
    else if (!strchr("(){}[]<>:;,.=+-*/%!|&^#_?", (int)c))
        syntax_error(scanner->session, since(scanner, start), "this character has no meaning here");
}

static void scan_name(Scanner *scanner, SourceToken *token)
{
    uint32_t start = scanner->at;
    for (uint32_t length; (length = name_character(scanner, 0)) > 0;)
        scanner->at += length;
    Str name = site_text(since(scanner, start));
    token->kind = TOKEN_NAME;
    token->text = (Str){context_intern(scanner->session->context, name), name.length};
}

/* Inside a function, `[{` is instead an array or an index that starts with a block. */
static bool at_raw_block(const Scanner *scanner)
{
    return peek(scanner, 0) == '[' && peek(scanner, 1) == '{' &&
           (scanner->open_braces == 0 || scanner->in_signature ||
            str_is(scanner->previous, "transform"));
}

/* `first` is the token's first character. */
static void remember(Scanner *scanner, const SourceToken *token, int first)
{
    if (token->kind == TOKEN_NAME && str_is(scanner->previous, "fn"))
        scanner->in_signature = true;
    else if (first == '{' || token->kind == TOKEN_RAW)
        scanner->in_signature = false;
    scanner->open_braces += first == '{';
    scanner->open_braces -= first == '}' && scanner->open_braces > 0;
    scanner->previous = site_text(token->site);
}

static SourceToken scan_token(Scanner *scanner)
{
    SourceToken token = {0};
    uint32_t start = scanner->at;
    int c = peek(scanner, 0);
    if (is_digit(c))
        scan_number(scanner, str_is(scanner->previous, "."), &token);
    else if (name_character(scanner, 0) && (c != '_' || name_character(scanner, 1)))
        scan_name(scanner, &token);
    else if (c == '\'')
        scan_char(scanner, &token);
    else if (c == '"')
        scan_string(scanner, &token);
    else if (at_raw_block(scanner))
        scan_raw(scanner, &token);
    else if (c >= 0)
        scan_punctuation(scanner, &token);
    token.site = since(scanner, start);
    if (!token.text.data)
        token.text = site_text(token.site);
    remember(scanner, &token, c);
    return token;
}

static bool check_encoding(Scanner scanner)
{
    while (scanner.at < scanner.end) {
        uint32_t scalar;
        size_t length = utf8_read(rest(&scanner), &scalar);
        if (length == 0) {
            syntax_error(scanner.session, since(&scanner, scanner.at), "the file is not UTF-8");
            return false;
        }
        scanner.at += (uint32_t)length;
    }
    return true;
}

bool lex_range(Session *session, Site range, SourceTokenVec *tokens)
{
    Scanner scanner = {
        .session = session, .source = range.source, .at = range.start, .end = range.end};
    size_t earlier_errors = session->error_count;
    if (!check_encoding(scanner))
        return false;
    SourceToken token = {0};
    do {
        skip_blanks(&scanner);
        token = scan_token(&scanner);
        vec_push(tokens, token);
    } while (token.kind != TOKEN_END && session->error_count < earlier_errors + MAX_LEXICAL_ERRORS);
    return session->error_count == earlier_errors;
}
