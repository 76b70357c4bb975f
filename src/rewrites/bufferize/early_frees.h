/* A tensor that was read from a buffer stays valid after that buffer is freed. Bufferization has
 * the tensor share the buffer, which must then live as long as the tensor does. */
#ifndef RRC_REWRITES_BUFFERIZE_EARLY_FREES_H
#define RRC_REWRITES_BUFFERIZE_EARLY_FREES_H

#include "ir/rewriter.h"

/* Before bufferizing: whether the op is a memref.dealloc of a buffer that a tensor is read from. */
bool frees_tensor_source(const Op *op);
/* Afterwards: erases it if the buffer is still used after it. deallocate_buffers() then finds the
 * right place. */
void drop_free_if_early(Rewriter *rw, Op *dealloc);

#endif
