/* The collapse_shape and expand_shape ops of tensors and memrefs. Their attribute `reassociation`
 * lists, for each dimension of the shorter shape, the dimensions of the longer one that make it up.
 */
#ifndef RRC_IR_RESHAPE_H
#define RRC_IR_RESHAPE_H

#include "ir/shapes.h"

/* One entry of a reassociation, or of that of an op. */
Span reassociation_group(const Attr *reassociation, size_t index);
Span reshape_group(const Op *reshape, size_t index);
/* The index of the group that holds a dimension of the longer shape. */
size_t reassociation_group_of(const Attr *reassociation, size_t dimension);
/* The reassociation whose groups have these lengths. */
const Attr *reassociation_of(Context *context, IntList lengths);

/* The context owns the lists that these return. */
IntList collapsed_shape(IntList expanded, const Attr *reassociation);
/* The sizes of an expand_shape's result. Where its type has a size, that counts, whatever the op
 * lists. */
MixedList expand_output_shape(const Op *expand);

/* The hooks of an expand_shape. */
Mixed expanded_size(Rewriter *rw, const Op *op, size_t result, size_t dimension);
bool parse_expand_shape(Parser *parser, OpDraft *draft);
void print_expand_shape(Printer *printer, const Op *op);
/* Checks the length of its list of sizes, which the message calls by that noun. */
bool verify_output_shape(const Op *op, const char *noun);

#endif
