/* Ops of the form `%loop keyword 8` or `%loop keyword [0, %size]`, in which any number may be a
 * parameter. The attribute `numbers` holds DYNAMIC for each that is. */
#ifndef RRC_TRANSFORM_EXTENSIONS_NUMBERED_H
#define RRC_TRANSFORM_EXTENSIONS_NUMBERED_H

#include "transform/interpreter/transform_op.h"

typedef struct Numbered {
    const char *preposition; /* If set, this word and a second handle follow the first. */
    const char *keyword;
    bool is_list;
    bool is_optional; /* The keyword may be left out, along with its number, which is then 1. */
    const char *flag; /* A unit attribute that may follow as a keyword, or NULL. */
    size_t (*count_results)(IntList numbers); /* NULL if that does not depend on them. */
} Numbered;

#define NUMBERS_ATTR "numbers: i64_array"
/* The syntax of such an op, from the fields of its Numbered. */
#define NUMBERED_SYNTAX(...) \
    .data = &(const Numbered){__VA_ARGS__}, .parse = parse_numbered, .print = print_numbered
/* The same with the operands of an op that consumes its loops. */
#define NUMBERED_REWRITE(...) \
    .operands = "target: consumed op_handle, params: param...", NUMBERED_SYNTAX(__VA_ARGS__)

bool parse_numbered(Parser *parser, OpDraft *draft);
void print_numbered(Printer *printer, const Op *op);
bool verify_numbers(const Op *op);

/* Returns false after a silenceable failure, such as for a number below `least`. */
MUST_USE bool read_numbers(Interp *interp, const Op *self, int64_t least, IntList *numbers);

#endif
