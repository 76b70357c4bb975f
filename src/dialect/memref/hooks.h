/* The hooks that the memref dialect's op definitions refer to, and the helpers that
 * its files share. */
#ifndef RRC_DIALECT_MEMREF_HOOKS_H
#define RRC_DIALECT_MEMREF_HOOKS_H

#include "dialect/arith/constants.h"
#include "dialect/memref/memref.h"
#include "dialect/memref/reshape_chains.h"

#define MEMREF_RESHAPES ((ReshapeOps){MEMREF_COLLAPSE_SHAPE, MEMREF_EXPAND_SHAPE})

bool memref_parse_alloca_scope(Parser *parser, OpDraft *draft);
bool memref_parse_prefetch(Parser *parser, OpDraft *draft);
bool memref_parse_dma_start(Parser *parser, OpDraft *draft);
bool memref_parse_global(Parser *parser, OpDraft *draft);
bool memref_parse_distinct_objects(Parser *parser, OpDraft *draft);
bool memref_parse_reinterpret_cast(Parser *parser, OpDraft *draft);
bool memref_parse_transpose(Parser *parser, OpDraft *draft);

void memref_print_alloca_scope(Printer *printer, const Op *op);
void memref_print_prefetch(Printer *printer, const Op *op);
void memref_print_dma_start(Printer *printer, const Op *op);
void memref_print_global(Printer *printer, const Op *op);
void memref_print_distinct_objects(Printer *printer, const Op *op);
void memref_print_reinterpret_cast(Printer *printer, const Op *op);
void memref_print_transpose(Printer *printer, const Op *op);

bool memref_verify_alloc(const Op *op);
bool memref_verify_alloca(const Op *op);
bool memref_verify_realloc(const Op *op);
bool memref_verify_load(const Op *op);
bool memref_verify_store(const Op *op);
bool memref_verify_atomic_rmw(const Op *op);
bool memref_verify_generic_atomic(const Op *op);
bool memref_verify_atomic_yield(const Op *op);
bool memref_verify_dma_start(const Op *op);
bool memref_verify_dma_wait(const Op *op);
bool memref_verify_copy(const Op *op);
bool memref_verify_prefetch(const Op *op);
bool memref_verify_global(const Op *op);
bool memref_verify_extract_metadata(const Op *op);
bool memref_verify_cast(const Op *op);
bool memref_verify_memory_space_cast(const Op *op);
bool memref_verify_assume_alignment(const Op *op);
bool memref_verify_distinct_objects(const Op *op);
bool memref_verify_subview(const Op *op);
bool memref_verify_reinterpret_cast(const Op *op);
bool memref_verify_collapse_shape(const Op *op);
bool memref_verify_expand_shape(const Op *op);
bool memref_verify_reshape(const Op *op);
bool memref_verify_transpose(const Op *op);
bool memref_verify_view(const Op *op);
bool memref_verify_get_global(const Op *op, SymbolTables *tables);

FoldHook memref_fold_dim;
FoldHook memref_fold_cast;
FoldHook memref_fold_assume_alignment;
FoldHook memref_fold_subview;
FoldHook memref_fold_reinterpret_cast;
FoldHook memref_fold_reshape;
FoldHook memref_fold_transpose;
FoldHook memref_fold_view;

bool memref_normalize_cast(Rewriter *rw, Op *op);
bool memref_normalize_copy(Rewriter *rw, Op *op);
bool memref_normalize_dim(Rewriter *rw, Op *op);
bool memref_normalize_extract_metadata(Rewriter *rw, Op *op);
bool memref_normalize_memory_space_cast(Rewriter *rw, Op *op);
bool memref_normalize_reinterpret_cast(Rewriter *rw, Op *op);
bool memref_normalize_transpose(Rewriter *rw, Op *op);

Values memref_dynamic_sizes(const Op *op);
MixedList memref_slice_sizes(const Op *op);
int64_t memref_stated_alignment(const Op *op);
int64_t memref_matching_operand(const Op *op, size_t result);
void memref_subview_axes(const Op *op, ViewAxis *axes);
bool memref_stays_inside(const Op *op);

extern const Pattern memref_patterns[];

/* ---- Types ---- */

/* `like`, with another shape and layout. */
const Type *strided_type(const Type *like, IntList shape, Layout layout);

/* Sets dropped[i] for each dimension of `full` that `reduced` lacks. Fails if no choice of unit
 * dimensions fits. With `match_strides`, the strides of those that stay must fit too. */
MUST_USE bool find_dropped_dimensions(const Type *full, const Type *reduced, bool match_strides,
                                      bool *dropped);
const Type *without_dimensions(const Type *memref, const bool *dropped);

/* NULL if the layout has no strides. */
const Type *transposed_type(const Type *source, AffineMap permutation);

#endif
