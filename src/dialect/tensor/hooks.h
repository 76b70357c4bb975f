/* The hooks that the tensor dialect's op definitions refer to, and the helpers that its files
 * share. */
#ifndef RRC_DIALECT_TENSOR_HOOKS_H
#define RRC_DIALECT_TENSOR_HOOKS_H

#include "dialect/arith/constants.h"
#include "dialect/memref/reshape_chains.h"
#include "dialect/tensor/tensor.h"
#include "ir/dominance.h"

#define TENSOR_RESHAPES ((ReshapeOps){TENSOR_COLLAPSE_SHAPE, TENSOR_EXPAND_SHAPE})

bool tensor_parse_from_elements(Parser *parser, OpDraft *draft);
bool tensor_parse_insert_slice(Parser *parser, OpDraft *draft);
bool tensor_parse_pad(Parser *parser, OpDraft *draft);

void tensor_print_generate(Printer *printer, const Op *op);
void tensor_print_insert_slice(Printer *printer, const Op *op);
void tensor_print_pad(Printer *printer, const Op *op);

bool tensor_verify_bitcast(const Op *op);
bool tensor_verify_cast(const Op *op);
bool tensor_verify_collapse_shape(const Op *op);
bool tensor_verify_concat(const Op *op);
bool tensor_verify_expand_shape(const Op *op);
bool tensor_verify_extract(const Op *op);
bool tensor_verify_from_elements(const Op *op);
bool tensor_verify_gather(const Op *op);
bool tensor_verify_generate_body(const Op *op);
bool tensor_verify_insert(const Op *op);
bool tensor_verify_pad(const Op *op);
bool tensor_verify_pad_body(const Op *op);
bool tensor_verify_reshape(const Op *op);
bool tensor_verify_scatter(const Op *op);
bool tensor_verify_sizes(const Op *op);
bool tensor_verify_slice(const Op *op);

FoldHook tensor_fold_dim;
FoldHook tensor_fold_extract;
FoldHook tensor_fold_extract_slice;
FoldHook tensor_fold_from_elements;
FoldHook tensor_fold_identity;
FoldHook tensor_fold_insert;
FoldHook tensor_fold_insert_slice;
FoldHook tensor_fold_pad;
FoldHook tensor_fold_regrouping;
FoldHook tensor_fold_reshape;
FoldHook tensor_fold_splat;
FoldHook tensor_fold_splat_source;

bool tensor_skip_inner_reshape(Rewriter *rw, Op *op);
bool tensor_skip_overwritten_slice(Rewriter *rw, Op *op);
/* Replaces the first operand by its tensor_precise_source(), if it has one. */
bool tensor_use_precise_source(Rewriter *rw, Op *op);

extern const Pattern tensor_patterns[];
extern const Pattern tensor_slice_patterns[];
extern const Pattern tensor_pad_patterns[];
extern const Pattern tensor_dialect_patterns[];

typedef Mixed SizeHook(Rewriter *rw, const Op *op, size_t result, size_t dimension);

SizeHook tensor_size_from_operands;
SizeHook tensor_collapsed_size;
SizeHook tensor_concat_size;
SizeHook tensor_dest_size;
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

bool element_counts_may_agree(const Type *a, const Type *b);
/* The most that the operands of a tensor.concat say about its shape. Fails, and gives the dimension
 * in `conflict`, if they disagree. */
MUST_USE bool infer_concat_shape(const Op *concat, IntList *shape, size_t *conflict);

#endif
