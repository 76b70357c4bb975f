/* The hooks that the vector dialect's op definitions refer to, and what they share. */
#ifndef RRC_DIALECT_VECTOR_HOOKS_H
#define RRC_DIALECT_VECTOR_HOOKS_H

#include "dialect/arith/constants.h"
#include "dialect/vector/vector.h"
#include "ir/interfaces/memory_access.h"
#include "ir/shapes.h"

typedef enum VectorIterator {
    VECTOR_ITERATOR_PARALLEL,
    VECTOR_ITERATOR_REDUCTION,
} VectorIterator;

extern const AttrDef vector_iterator_attr;
extern const AttrDef vector_punctuation_attr;

/* ---- syntax.c ---- */

bool vector_parse_contract(Parser *parser, OpDraft *draft);
bool vector_parse_extract(Parser *parser, OpDraft *draft);
bool vector_parse_from_elements(Parser *parser, OpDraft *draft);
bool vector_parse_insert(Parser *parser, OpDraft *draft);
bool vector_parse_mask(Parser *parser, OpDraft *draft);
bool vector_parse_outerproduct(Parser *parser, OpDraft *draft);
bool vector_parse_print(Parser *parser, OpDraft *draft);
bool vector_parse_shuffle(Parser *parser, OpDraft *draft);
bool vector_parse_to_elements(Parser *parser, OpDraft *draft);
bool vector_parse_transfer(Parser *parser, OpDraft *draft);
void vector_print_contract(Printer *printer, const Op *op);
void vector_print_extract(Printer *printer, const Op *op);
void vector_print_insert(Printer *printer, const Op *op);
void vector_print_mask(Printer *printer, const Op *op);
void vector_print_outerproduct(Printer *printer, const Op *op);
void vector_print_print(Printer *printer, const Op *op);
void vector_print_shuffle(Printer *printer, const Op *op);
void vector_print_to_elements(Printer *printer, const Op *op);
void vector_print_transfer(Printer *printer, const Op *op);

/* ---- verify*.c ---- */

bool vector_verify_bitcast(const Op *op);
bool vector_verify_broadcast(const Op *op);
bool vector_verify_constant_mask(const Op *op);
bool vector_verify_contract(const Op *op);
bool vector_verify_create_mask(const Op *op);
bool vector_verify_deinterleave(const Op *op);
bool vector_verify_extract(const Op *op);
bool vector_verify_extract_slice(const Op *op);
bool vector_verify_from_elements(const Op *op);
bool vector_verify_indexed_access(const Op *op);
bool vector_verify_insert(const Op *op);
bool vector_verify_insert_slice(const Op *op);
bool vector_verify_interleave(const Op *op);
bool vector_verify_load(const Op *op);
bool vector_verify_mask(const Op *op);
bool vector_verify_masked_access(const Op *op);
bool vector_verify_multi_reduction(const Op *op);
bool vector_verify_outerproduct(const Op *op);
bool vector_verify_reduction(const Op *op);
bool vector_verify_scalable_part(const Op *op);
bool vector_verify_scan(const Op *op);
bool vector_verify_shape_cast(const Op *op);
bool vector_verify_shuffle(const Op *op);
bool vector_verify_store(const Op *op);
bool vector_verify_to_elements(const Op *op);
bool vector_verify_transfer(const Op *op);
bool vector_verify_transpose(const Op *op);
bool vector_verify_type_cast(const Op *op);
/* `name` is what the message calls the operand. */
bool verify_same_element(const Op *op, size_t operand, const char *name);
/* Whether a load or a store of the vector may use this memref. */
bool can_hold_lanes(const Type *memref, const Type *vector);

/* ---- accesses.c ---- */

ElementAccess vector_describe_masked(const Op *op);
ElementAccess vector_describe_packed(const Op *op);
ElementAccess vector_describe_transfer(const Op *op);
Span vector_scatter_init(const Op *op);
bool vector_transfer_is_speculatable(const Op *op);

/* ---- Folds and patterns ---- */

FoldHook vector_fold_bitcast;
FoldHook vector_fold_broadcast;
FoldHook vector_fold_constant_mask;
FoldHook vector_fold_extract;
FoldHook vector_fold_extract_slice;
FoldHook vector_fold_from_elements;
FoldHook vector_fold_insert;
FoldHook vector_fold_insert_slice;
FoldHook vector_fold_mask;
FoldHook vector_fold_shape_cast;
FoldHook vector_fold_shuffle;
FoldHook vector_fold_to_elements;
FoldHook vector_fold_transfer_read;
FoldHook vector_fold_transfer_write;
FoldHook vector_fold_transpose;
bool vector_normalize_bitcast(Rewriter *rw, Op *op);
bool vector_normalize_broadcast(Rewriter *rw, Op *op);
bool vector_normalize_extract(Rewriter *rw, Op *op);
bool vector_normalize_extract_slice(Rewriter *rw, Op *op);
bool vector_normalize_insert(Rewriter *rw, Op *op);
bool vector_normalize_mask(Rewriter *rw, Op *op);
bool vector_normalize_shape_cast(Rewriter *rw, Op *op);
bool vector_normalize_transfer(Rewriter *rw, Op *op);

extern const Pattern vector_extract_patterns[];
extern const Pattern vector_element_patterns[];
extern const Pattern vector_shape_patterns[];
extern const Pattern vector_mask_patterns[];
extern const Pattern vector_slice_patterns[];
extern const Pattern vector_arithmetic_patterns[];
extern const Pattern vector_transfer_patterns[];

#endif
