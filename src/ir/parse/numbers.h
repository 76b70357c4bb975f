/* A literal comes before its type, so it is kept as a token until the type is known. */
#ifndef RRC_IR_PARSE_NUMBERS_H
#define RRC_IR_PARSE_NUMBERS_H

#include "ir/parse/state.h"

#define WIDE_FLOAT_LIMIT \
    "f80 and f128 constants are limited to decimal literals in the range of f64"

typedef struct Literal {
    Lexeme token;
    bool is_negative;
} Literal;

/* Takes a number or a boolean if one is there. */
bool accept_literal(Parser *parser, Literal *literal);
/* Of an integer, index or float type. NULL after an error. */
const Attr *literal_as_element(Parser *parser, Literal literal, const Type *type);

#endif
