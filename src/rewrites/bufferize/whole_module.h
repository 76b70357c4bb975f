/* How rrc compiles tensors.
 *
 * A tensor crosses a function's boundary as a memref. A public function takes any strides, writes
 * to no argument that is not marked bufferization.writable, and returns new dense buffers, which
 * its caller frees. Inside the module all boundaries are dense. */
#ifndef RRC_REWRITES_BUFFERIZE_WHOLE_MODULE_H
#define RRC_REWRITES_BUFFERIZE_WHOLE_MODULE_H

#include "ir/rewriter.h"

/* On a result that was a tensor, and so is the caller's to free. On an argument that was a tensor
 * of a public function it is "read", or "read-write" if the function may update it. */
#define WAS_TENSOR_ATTR "rrc.tensor"

bool needs_bufferizing(const Op *module);

/* Call this before a schedule that may bufferize. The boundaries then stay as described above, and
 * bufferize_whole_module() frees the buffers that the schedule makes. */
void mark_tensor_boundaries(Rewriter *rw, Op *module);

/* Leaves no tensor and no op of the bufferization dialect, and frees every buffer that it
 * made, and those that the program is sure to leak. Returns false after reporting an error. */
MUST_USE bool bufferize_whole_module(Rewriter *rw, Op *module);

/* Lets each argument with that attribute have any strides. One that is not dense is copied. */
void accept_any_strides(Rewriter *rw, Op *module);

#endif
