/* The tokens of MLIR text. */
#ifndef RRC_IR_PARSE_LEXER_H
#define RRC_IR_PARSE_LEXER_H

#include "support/text.h"

typedef enum LexemeKind {
    LEXEME_END,
    LEXEME_INVALID,
    LEXEME_PUNCTUATION,
    LEXEME_KEYWORD,  /* Any bare identifier. */
    LEXEME_PREFIXED, /* After one of % ^ # ! @ */
    LEXEME_INTEGER,
    LEXEME_FLOAT,
    LEXEME_STRING, /* With its quotes and escapes. */
} LexemeKind;

typedef struct Lexeme {
    LexemeKind kind;
    Str text;
    const char *problem; /* Why it is invalid. `text` then starts at the fault. */
} Lexeme;

/* The first token at or after `cursor`. The text goes on to a NUL at or past `end`. */
Lexeme lex_mlir(const char *cursor, const char *end);

bool lexeme_is_hex(Lexeme token);
/* The value of an integer token, if it fits. */
MUST_USE bool lexeme_integer(Lexeme token, uint64_t *value);
/* Appends what a string token stands for. */
void lexeme_decode_string(Str quoted, Text *out);

bool is_bare_identifier(Str text);

#endif
