/* Source text to tokens. No word is reserved: keywords are names that the parser recognises. */
#ifndef RRC_FRONTEND_SYNTAX_LEXER_H
#define RRC_FRONTEND_SYNTAX_LEXER_H

#include "frontend/syntax/site.h"

typedef enum SourceTokenKind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_INTEGER,
    TOKEN_FLOAT,
    TOKEN_CHAR,
    TOKEN_STRING,
    TOKEN_RAW, /* `[{ ... }]` */
    TOKEN_PUNCTUATION,
} SourceTokenKind;

typedef struct SourceToken {
    SourceTokenKind kind;
    bool overflows;          /* An integer needs more than 64 bits. */
    bool may_open_arguments; /* Set on a `<` by pair_angle_brackets(). */
    Site site;
    /* For a name or a string, its interned contents. For a float, its spelling without the `_`s.
     * For any other token, its spelling. */
    Str text;
    uint64_t value; /* Of an integer or a character. */
} SourceToken;

typedef VEC(SourceToken) SourceTokenVec;

static inline bool token_is_number(const SourceToken *token)
{
    return token->kind == TOKEN_INTEGER || token->kind == TOKEN_FLOAT;
}

/* The tokens of `range`, the last of them TOKEN_END. Returns false after reporting errors. The
 * vector must be empty, and the caller frees it either way. */
MUST_USE bool lex_range(Session *session, Site range, SourceTokenVec *tokens);

/* Whether the text is made of letters, digits and `_`, as a name is. */
bool is_source_name(Str text);

/* Reads one Unicode scalar value and returns its length in bytes; 0 if the text is not UTF-8. */
size_t utf8_read(Str text, uint32_t *scalar);

#endif
