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

/* Turns a gather, a scatter or a ranked bitcast into ops that bufferize. Leaves any other op. */
void decompose_tensor_op(Rewriter *rw, Op *op);

/* Replaces a tensor.empty or a tensor.pad by a slice of one whose sizes come from outside `loop`.
 * Returns the slice, or the op itself if its sizes already do. */
Op *make_tensor_size_invariant(LoopEditor *editor, Op *op, const Op *loop);

void register_tensor_passes(Context *context);

#endif
