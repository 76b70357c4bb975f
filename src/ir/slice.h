/* A strided box within a tensor or a memref, as the ops that take or fill one store it. */
#ifndef RRC_IR_SLICE_H
#define RRC_IR_SLICE_H

#include "ir/shapes.h"

/* One item of each list for each dimension. A memref.reinterpret_cast has just one offset. */
typedef struct Slice {
    MixedList offsets, sizes, strides;
} Slice;

/* For the op's definition. The operands come last. */
#define SLICE_OPERANDS "offsets: index..., sizes: index..., strides: index..."
#define SLICE_ATTRS "static_offsets: i64_array, static_sizes: i64_array, static_strides: i64_array"
#define SLICE_ATTR_NAMES "static_offsets static_sizes static_strides"

/* The context owns the lists of all slices. */
Slice op_slice(const Op *op);
void op_set_slice(Rewriter *rw, Op *op, Slice slice);
/* `def` is an op that takes a slice of its one other operand. */
Value *build_slice(Rewriter *rw, const OpDef *def, const Type *type, Value *source, Slice slice);
/* The slice of these sizes that starts at 0 and skips nothing. */
Slice slice_at_origin(Context *context, MixedList sizes);

/* Turns values that are constants into constants, where those are valid, but not a stride of 0.
 * Returns whether it did. */
bool slice_fold(Context *context, Slice *slice);
bool slices_equal(Slice a, Slice b);
/* Whether it is known to hold every element of that shape, in order. */
bool slice_is_whole(Slice slice, IntList shape);
/* Whether its constants do not show it to reach past the end of that shape. */
bool slice_may_fit(Slice slice, IntList shape);

/* Checks the lengths of the lists, and the signs of their constants. */
bool verify_slice_lists(const Op *op, size_t offset_count, size_t rank);
bool verify_slice_fits(const Op *op, IntList shape);

/* `[0, %i] [4, 4] [1, 1]`, or with labels `to offset: [0], sizes: [4], strides: [1]`. The parser
 * appends the names of the operands, which come after `leading` others. */
MUST_USE bool parse_slice_lists(Parser *parser, OpDraft *draft, size_t leading, bool has_labels,
                                OperandNames *names);
void print_slice_lists(Printer *printer, const Op *op, bool has_labels);
/* The hooks of an op that is written `%source[...] [...] [...] : type to type`. */
bool parse_slice_op(Parser *parser, OpDraft *draft);
void print_slice_op(Printer *printer, const Op *op);

#endif
