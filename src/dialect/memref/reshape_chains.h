/* Simplifying a reshape of a reshape, for memrefs and tensors alike. */
#ifndef RRC_DIALECT_MEMREF_RESHAPE_CHAINS_H
#define RRC_DIALECT_MEMREF_RESHAPE_CHAINS_H

#include "ir/reshape.h"

/* The two reshapes of one dialect. */
typedef struct ReshapeOps {
    const OpDef *collapse, *expand;
} ReshapeOps;

/* The value that a reshape is equal to, because it changes nothing or undoes another; or NULL. */
Value *reshape_origin(const Op *op, ReshapeOps ops);
/* The pattern that replaces a reshape of a reshape by one. */
bool merge_reshapes(Rewriter *rw, Op *op, ReshapeOps ops);

#endif
