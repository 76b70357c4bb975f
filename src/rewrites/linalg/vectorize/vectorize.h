/* Vectorization of linalg and tensor ops: each operand is read as one vector, the op's work is done
 * on whole vectors, and each result is written at once. */
#ifndef RRC_REWRITES_LINALG_VECTORIZE_VECTORIZE_H
#define RRC_REWRITES_LINALG_VECTORIZE_VECTORIZE_H

#include "dialect/vector/shapes.h"
#include "rewrites/loops/editor.h"

typedef struct VectorizeOptions {
    /* One for each loop or dimension, or none to take them from the op's types. The author asserts
     * that no run-time size is larger. Lanes beyond the real size are masked off. */
    Dims sizes;
    bool fills_vectors;     /* The author asserts that each run-time size equals its vector's. */
    bool looks_up_any_rank; /* Otherwise a tensor.extract in the body needs a tensor of rank 1. */
    bool keeps_contraction; /* A named contraction becomes a vector.contract. */
    bool flattens_channels; /* A depthwise convolution merges its width and its channels. */
} VectorizeOptions;

/* Whether it is a structured op, a pad, a pack, an unpack or an insertion of a slice. */
bool op_has_vector_form(const Op *op);
/* Replaces such an op. */
MUST_USE bool vectorize_op(LoopEditor *editor, Op *op, const VectorizeOptions *options);

/* Fold a tensor.pad into the transfer or the insertion that uses it. */
extern const Pattern pad_into_transfer_patterns[];
/* Turn a memref.copy of a static shape into a read and a write. */
extern const Pattern copy_into_transfer_patterns[];
/* Turn a vector.step of a fixed length into a constant. */
extern const Pattern constant_step_patterns[];

#endif
