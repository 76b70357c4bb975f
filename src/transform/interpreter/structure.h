/* Checks that the ops with regions or callees share. */
#ifndef RRC_TRANSFORM_INTERPRETER_STRUCTURE_H
#define RRC_TRANSFORM_INTERPRETER_STRUCTURE_H

#include "transform/interpreter/dialect.h"

/* For an op whose region gets the interpreter's own arguments if the op has no operands. */
MUST_USE bool verify_possible_top_level(const Op *op);
/* Whether a block's terminator yields exactly `results`. */
MUST_USE bool verify_yield(const Block *block, TypeList results);
/* Whether each argument of a named sequence that is called says if it is consumed. */
MUST_USE bool verify_callee_marks(const Op *sequence);
/* Whether no handle that the op's body defines has two consumers. */
MUST_USE bool verify_single_consumers(const Op *op, SymbolTables *tables);
bool argument_is_marked(const Op *sequence, size_t index, const char *mark);
/* The named sequence that `reference` names; NULL if it names something else or nothing. */
Op *resolve_sequence(SymbolTables *tables, const Op *user, const Attr *reference);

/* The dialect's `verify_attribute` and `explain_unknown_op`. */
bool verify_transform_attribute(const Op *op, NamedAttr attribute);
void explain_unknown_transform_op(Diag *error, Str name);
void explain_missing_transform_types(Diag *error, const OpDef *def);

#endif
