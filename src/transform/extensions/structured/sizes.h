/* The sizes that a transform op is given, as in `[4, %param, %handle]`. A parameter stands for its
 * integer, and a handle for the one index that its op yields. */
#ifndef RRC_TRANSFORM_EXTENSIONS_STRUCTURED_SIZES_H
#define RRC_TRANSFORM_EXTENSIONS_STRUCTURED_SIZES_H

#include "ir/mixed.h"
#include "transform/interpreter/transform_op.h"

/* What one item of `handle` stands for. False if it is not an integer or an index. */
MUST_USE bool entity_size(const Value *handle, Entity entity, Mixed *size);

/* These give a list of constants and payload values, which lasts until the op has applied. */

/* `list` comes from op_mixed_list(), and each handle in it must hold one item. */
Outcome resolve_sizes(Interp *interp, const Op *self, MixedList list, MixedList *sizes);
/* A size for each item of the handle, as in `*(%handle)`. */
Outcome resolve_packed_sizes(Interp *interp, const Op *self, const Value *handle, MixedList *sizes);

/* The integers in `[4, 8]` or `array<i64: 4, 8>`. The context owns the list. */
IntList listed_ints(const Attr *array);

/* `[4, %n]`. Appends to `operands`, and adds the attribute `statics` to the draft. */
MUST_USE bool parse_sizes(Parser *parser, OpDraft *draft, OperandNames *operands,
                          const char *statics);
/* A silenceable failure if a constant is below `least`, or so large that sizes could overflow. */
Outcome require_sizes_from(Interp *interp, const Op *self, MixedList sizes, int64_t least);
/* A silenceable failure unless all are constants. */
Outcome require_constant_sizes(Interp *interp, const Op *self, MixedList sizes, IntList *constants);

/* `[4, [8], %n]`, in which inner brackets mark a multiple of vector.vscale. The parser appends to
 * `operands`, and adds the attributes with the two given names to the draft. */
MUST_USE bool parse_scalable_sizes(Parser *parser, OpDraft *draft, OperandNames *operands,
                                   const char *statics, const char *scalable);
void print_scalable_sizes(Printer *printer, MixedList sizes, IntList scalable);

#endif
