/* The result of a bufferization.to_tensor may share its buffer. An op that reads such a tensor then
 * reads memory, and has to stay before the next write to that buffer. */
#ifndef RRC_REWRITES_TENSOR_BUFFER_VIEWS_H
#define RRC_REWRITES_TENSOR_BUFFER_VIEWS_H

#include "analysis/memory/alias.h"
#include "passes/greedy.h"

/* An op that may write to or free the buffer of a tensor that `op` reads, after `op` and by the
 * time of `place`; or NULL. */
const Op *find_operand_writer(Analysis *analysis, const Op *op, const Op *place);

/* Like apply_patterns_greedily(), but no pattern can fold such a read into an op that comes after
 * the write. */
bool apply_patterns_keeping_reads(Rewriter *rw, Analysis *analysis, Op *root,
                                  const PatternSet *patterns, GreedyOptions options);

#endif
