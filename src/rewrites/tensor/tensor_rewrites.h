/* Rewrites of tensor ops that canonicalization does not make, and the passes that apply them. */
#ifndef RRC_REWRITES_TENSOR_TENSOR_REWRITES_H
#define RRC_REWRITES_TENSOR_TENSOR_REWRITES_H

#include "rewrites/loops/editor.h"

/* Let a vector transfer address the tensor that a slice lies in. */
extern const Pattern slice_into_transfer_patterns[];
/* Skip a tensor that is filled only to be inserted into another. */
extern const Pattern nested_insertion_patterns[];
/* Compute a size of an op's result from the op's operands. */
extern const Pattern result_size_patterns[];
/* Merge two extractions, or two insertions of which the first only adds dimensions of size 1. */
extern const Pattern consecutive_slice_patterns[];
/* Fold an insertion, or a reshape, that only changes dimensions of size 1 into the slice next to
 * it. */
extern const Pattern rank_expansion_patterns[];
extern const Pattern reshape_into_slice_patterns[];
/* Turn a tensor.concat into insertions. */
extern const Pattern concat_decomposition_patterns[];
/* Make a tensor.empty, or a constant, in the shape that its user would give it. The `unshared`
 * tables leave one that has several uses, which would then be stored twice. */
extern const Pattern empty_tensor_patterns[], unshared_empty_tensor_patterns[];
extern const Pattern constant_tensor_patterns[], unshared_constant_tensor_patterns[];

/* Whether `size` is known to be that of a dimension of `tensor`. */
bool is_size_of(Mixed size, const Value *tensor, size_t dimension);

/* Turns a gather, a scatter or a ranked bitcast into ops that bufferize. Leaves any other op. */
void decompose_tensor_op(Rewriter *rw, Op *op);

/* Replaces a tensor.empty or a tensor.pad by a slice of one whose sizes come from outside `loop`.
 * Returns the slice, or the op itself if its sizes already do. */
Op *make_tensor_size_invariant(LoopEditor *editor, Op *op, const Op *loop);

void register_tensor_passes(Context *context);

#endif
