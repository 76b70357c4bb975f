/* The hooks that the tensor dialect's op definitions refer to, and the helpers that its files
 * share. */
#ifndef RRC_DIALECT_TENSOR_HOOKS_H
#define RRC_DIALECT_TENSOR_HOOKS_H

#include "dialect/arith/constants.h"
#include "dialect/tensor/tensor.h"

bool tensor_parse_from_elements(Parser *parser, OpDraft *draft);
bool tensor_parse_insert_slice(Parser *parser, OpDraft *draft);
bool tensor_parse_pad(Parser *parser, OpDraft *draft);

void tensor_print_from_elements(Printer *printer, const Op *op);
void tensor_print_insert_slice(Printer *printer, const Op *op);
void tensor_print_pad(Printer *printer, const Op *op);

bool tensor_verify_bitcast(const Op *op);
bool tensor_verify_cast(const Op *op);
bool tensor_verify_collapse_shape(const Op *op);
bool tensor_verify_concat(const Op *op);
bool tensor_verify_empty(const Op *op);
bool tensor_verify_expand_shape(const Op *op);
bool tensor_verify_extract(const Op *op);
bool tensor_verify_from_elements(const Op *op);
bool tensor_verify_gather(const Op *op);
bool tensor_verify_generate(const Op *op);
bool tensor_verify_generate_body(const Op *op);
bool tensor_verify_insert(const Op *op);
bool tensor_verify_pad(const Op *op);
bool tensor_verify_pad_body(const Op *op);
bool tensor_verify_reshape(const Op *op);
bool tensor_verify_scatter(const Op *op);
bool tensor_verify_slice(const Op *op);
bool tensor_verify_splat(const Op *op);

typedef Mixed SizeHook(Rewriter *rw, const Op *op, size_t result, size_t dimension);

SizeHook tensor_size_from_operands;
SizeHook tensor_collapsed_size;
SizeHook tensor_concat_size;
SizeHook tensor_dest_size;
SizeHook tensor_expanded_size;
SizeHook tensor_padded_size;
SizeHook tensor_slice_size;

static inline Value *source_of(const Op *op)
{
    return op_operand(op, 0);
}

/* The operands that give the dynamic sizes of an empty, a generate or a splat. */
static inline Values dynamic_sizes_of(const Op *op)
{
    return values_drop(op_operands(op), op_is(op, TENSOR_SPLAT));
}

bool tensor_cast_is_valid(const Type *from, const Type *to);
/* The most that the operands of a tensor.concat say about its shape. Fails, and gives the dimension
 * in `conflict`, if they disagree. */
MUST_USE bool infer_concat_shape(const Op *concat, IntList *shape, size_t *conflict);

#endif
