/* The pieces of syntax that the loops and conditionals of several dialects share. */
#ifndef RRC_IR_FLOW_SYNTAX_H
#define RRC_IR_FLOW_SYNTAX_H

#include "ir/parser.h"
#include "ir/printer.h"

/* `%i`, which gets `type`. */
MUST_USE bool parse_untyped_argument(Parser *parser, const Type *type, Arguments *arguments);
/* `(%i, %j)` */
MUST_USE bool parse_inductions(Parser *parser, Arguments *arguments);

/* `(%a = %x, %b = %y)`. The caller gives the arguments their types with set_last_types(). */
MUST_USE bool parse_assignments(Parser *parser, Arguments *arguments, OperandNames *values);
void set_last_types(Arguments arguments, TypeList types);
/* `prefix` ends with the opening parenthesis. Prints nothing if there are no values. */
void print_assignments(Printer *printer, const char *prefix, Values arguments, Values values);

/* Both read `-> types` as the results. For the first, it is optional. */
MUST_USE bool parse_result_types(Parser *parser, OpDraft *draft);
MUST_USE bool parse_arrow_types(Parser *parser, OpDraft *draft);
/* Unlike elsewhere, even a single type stands in parentheses. */
void print_result_tuple(Printer *printer, const Op *op);

/* A region whose terminator is left out if the op has no results. */
MUST_USE bool parse_body(Parser *parser, OpDraft *draft, Region *region, Arguments arguments);
void print_body(Printer *printer, const Op *op, size_t region);

#endif
