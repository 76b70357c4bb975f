/* The vectorizer of each kind of op, and what they share. Each decides first, and then replaces its
 * op. The insertion point is before that op. */
#ifndef RRC_REWRITES_LINALG_VECTORIZE_KINDS_H
#define RRC_REWRITES_LINALG_VECTORIZE_KINDS_H

#include "dialect/linalg/linalg.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/vector.h"
#include "rewrites/linalg/linalg_rewrites.h"
#include "rewrites/linalg/vectorize/vectorize.h"

typedef bool Vectorizer(LoopEditor *editor, Op *op, const VectorizeOptions *options);

Vectorizer vectorize_structured, vectorize_convolution;
Vectorizer vectorize_pad, vectorize_pack, vectorize_unpack, vectorize_insertion;

/* Refuses if `extent` is static and exceeds that dimension of the shape. */
MUST_USE bool require_enough_lanes(LoopEditor *editor, const Op *op, int64_t extent,
                                   const Dims *shape, size_t dim);
/* Finds the shape of a vector that covers `extents`: the given `sizes`, or else the extents. */
MUST_USE bool choose_vector_shape(LoopEditor *editor, const Op *op, IntList extents,
                                  const Dims *sizes, Dims *shape);

/* ---- Whole operands ---- */

/* How a transfer keeps off the lanes that lie beyond its operand. */
typedef enum Clipping {
    CLIP_BY_MASK,
    CLIP_BY_BOUNDS, /* A dimension that may not fit is not declared to be in bounds. */
} Clipping;

/* The context owns the list. */
Values build_origin(Rewriter *rw, size_t rank);
/* The mask of the lanes of `vector` that are within `shaped`; NULL if the shapes are the same. */
Value *build_extent_mask(Rewriter *rw, Value *shaped, const Type *vector);
/* Builds the transfer, under `mask` unless that is NULL. Returns its result, if it has one. */
Value *build_transfer_under(Rewriter *rw, Transfer transfer, Value *mask);
/* A NULL `padding` is poison. */
Value *build_whole_read(Rewriter *rw, Value *source, const Dims *shape, Value *padding,
                        Clipping clipping);
/* Returns the new tensor, or NULL for a buffer. */
Value *build_whole_write(Rewriter *rw, Value *vector, Value *dest, Clipping clipping);

/* ---- Slices ---- */

/* The write that puts `vector` where a tensor.insert_slice without strides puts its source. */
Transfer transfer_into_slice(Rewriter *rw, const Op *insertion, Value *vector);

#endif
