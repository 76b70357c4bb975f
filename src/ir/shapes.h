/* What tensors and memrefs have in common: shapes in which some sizes are known only at run time,
 * and ops that turn one shaped value into another. */
#ifndef RRC_IR_SHAPES_H
#define RRC_IR_SHAPES_H

#include "ir/mixed.h"

/* A ranked type like `like`, with another shape. */
const Type *type_with_shape(const Type *like, IntList shape);

/* The context owns the lists that these return. */

/* DYNAMIC for each size that is a value. */
IntList static_shape(Context *context, MixedList sizes);
/* The sizes of a ranked type, given a value for each dynamic one. */
MixedList mixed_shape(const Type *type, Values dynamic_sizes);

/* Whether `reduced` is `full` without some dimensions of size 1. If so, and unless `dropped` is
 * NULL, sets dropped[i] for each dimension of `full`. Of several in a row, the outer ones go. */
bool shape_reduces_to(IntList full, IntList reduced, bool *dropped);

/* Whether a dim op is known to ask for a dimension that its operand has. */
bool dimension_exists(const Op *op);
/* The `fold` hook of a rank op. */
bool fold_rank(const Op *op, const Attr *const *constants, Folded *results);

/* Checks that `count` operands give the dynamic sizes of the result. */
bool verify_dynamic_sizes(const Op *op, size_t count);
/* Reports that the op cannot cast its operand's type to its result's, and returns false. */
bool fail_cast(const Op *op);

/* `{attrs} : type word type`, which ends the syntax of many such ops. The types are those of the
 * first operand, and of the result or else the second operand. */
MUST_USE bool parse_conversion(Parser *parser, OpDraft *draft, const char *word, const Type **from,
                               const Type **to);
void print_conversion(Printer *printer, const Op *op, const char *elided, const char *word);
/* The same for an op whose operands are `source` and some indices. Resolves those. */
MUST_USE bool parse_conversion_of(Parser *parser, OpDraft *draft, const char *word,
                                  OperandName source, OperandNames indices);
/* Ends a from_elements op of a static type, whose operands were written at `start`. */
MUST_USE bool resolve_elements(OpDraft *draft, OperandNames elements, Location start,
                               const Type *type);
void print_from_elements(Printer *printer, const Op *op);
/* A space and the op's first operand. */
void print_source(Printer *printer, const Op *op);

/* Fields of a definition, for an op whose result is printed under a fixed name. */
#define NAMED(name) .name_result = name_from_data, .data = (name)
void name_from_data(const Op *op, size_t index, Text *name);

/* The room that so many bits take in an array: a power of two. */
int64_t bytes_for_bits(int64_t bits);

#endif
