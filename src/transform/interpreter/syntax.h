/* Pieces of syntax that several transform ops share. */
#ifndef RRC_TRANSFORM_INTERPRETER_SYNTAX_H
#define RRC_TRANSFORM_INTERPRETER_SYNTAX_H

#include "ir/parser.h"
#include "ir/printer.h"

/* Appends one `%name` to `names`. */
MUST_USE bool parse_one_operand(Parser *parser, OperandNames *names);

/* `{attributes} : (operand types) -> result types`, which also resolves the operands. */
MUST_USE bool parse_functional_tail(Parser *parser, OpDraft *draft, OperandNames operands);
/* The same from the colon on. */
MUST_USE bool parse_signature(Parser *parser, OpDraft *draft, OperandNames operands);
void print_functional_tail(Printer *printer, const Op *op, const char *elided);
void print_signature(Printer *printer, const Op *op);

/* ` %a, %b {attributes} : type, type`. The first blank stays even if there are no operands. */
void print_typed_operands(Printer *printer, const Op *op);

/* An optional ` -> type, type`. */
MUST_USE bool parse_result_list(Parser *parser, OpDraft *draft);
void print_result_list(Printer *printer, const Op *op);

/* ` { ... }, { ... }`, in which a bare `transform.yield` is left out. */
MUST_USE bool parse_bodies(Parser *parser, OpDraft *draft);
void print_bodies(Printer *printer, const Op *op);

/* A `name_result` hook that takes the names from the definition, as MLIR does for
 * several results. */
void name_after_part(const Op *op, size_t index, Text *name);

#endif
