/* The result of a bufferization.to_tensor may share its buffer. An op that reads such a tensor then
 * reads memory, and has to stay before the next write to that buffer. */
#ifndef RRC_PASSES_BUFFER_VIEWS_H
#define RRC_PASSES_BUFFER_VIEWS_H

#include "analysis/memory/alias.h"
#include "ir/rewriter.h"

/* An op that may write to or free the tensor's buffer, after `op` and by the time of `place`; or
 * NULL. */
const Op *find_tensor_writer(Analysis *analysis, const Value *tensor, const Op *op,
                             const Op *place);
/* The same for any tensor that `op` reads. */
const Op *find_operand_writer(Analysis *analysis, const Op *op, const Op *place);

/* Puts a copy between the result of each such read and its users after a write. No pattern looks
 * through one, so none can fold the read into those users. Release them when the patterns are done.
 */
OpVec take_snapshots(Rewriter rw, Analysis *analysis, Op *root);
void release_snapshots(Rewriter *rw, OpVec snapshots);

#endif
