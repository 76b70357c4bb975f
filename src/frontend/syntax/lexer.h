/* Source text to tokens. No word is reserved: keywords are names that the parser recognises. */
#ifndef RRC_FRONTEND_SYNTAX_LEXER_H
#define RRC_FRONTEND_SYNTAX_LEXER_H

#include "frontend/syntax/site.h"

typedef enum LexemeKind {
    LEXEME_END,
    LEXEME_NAME,
    LEXEME_INTEGER,
    LEXEME_FLOAT,
    LEXEME_CHAR,
    LEXEME_STRING,
    LEXEME_RAW, /* `[{ ... }]` */
    LEXEME_PUNCTUATION,
} LexemeKind;

typedef struct Lexeme {
    LexemeKind kind;
    bool overflows;          /* An integer needs more than 64 bits. */
    bool may_open_arguments; /* Set on a `<` by pair_angle_brackets(). */
    Site site;
    /* For a name or a string, its interned contents. For a float, its spelling without the `_`s.
     * For any other token, its spelling. */
    Str text;
    uint64_t value; /* Of an integer or a character. */
} Lexeme;

typedef VEC(Lexeme) LexemeVec;

/* The tokens of `range`, the last of them LEXEME_END. Returns false after reporting errors. The
 * vector must be empty, and the caller frees it either way. */
MUST_USE bool lex_range(Session *session, Site range, LexemeVec *lexemes);

/* Reads one Unicode scalar value and returns its length in bytes; 0 if the text is not UTF-8. */
size_t utf8_read(Str text, uint32_t *scalar);

#endif
