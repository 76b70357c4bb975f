/* A handle with a selection of positions: `%op[all]`, `%op[0, -1]` or `%op[except(0)]`. The op
 * keeps the numbers in the attribute that `list` names, and has the unit attributes `is_all` and
 * `is_inverted`. */
#ifndef RRC_TRANSFORM_CORE_POSITIONS_H
#define RRC_TRANSFORM_CORE_POSITIONS_H

#include "transform/interpreter/syntax.h"
#include "transform/interpreter/transform_op.h"

/* Appends the handle to `operands`. */
MUST_USE bool parse_selection(Parser *parser, OpDraft *draft, const char *list,
                              OperandNames *operands);
/* With the op's other attributes. */
void print_selection(Printer *printer, const Op *op, const char *list);
bool verify_selection(const Op *op, const char *list);

/* The positions that `self` selects among the `count` of `what` that `target` has. The list lasts
 * until the op has applied. */
Outcome select_positions(Interp *interp, const Op *self, const char *list, const Op *target,
                         size_t count, const char *what, IntList *selected);

#endif
