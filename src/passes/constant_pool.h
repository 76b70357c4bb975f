/* Keeps one op for each constant, at the start of the nearest isolated op. */
#ifndef RRC_PASSES_CONSTANT_POOL_H
#define RRC_PASSES_CONSTANT_POOL_H

#include "ir/rewriter.h"

/* Start with `{.root = root}`. No constant moves out of that op. */
typedef struct ConstantPool {
    const Op *root;
    HashSet constants;
} ConstantPool;

/* Replaces a CONSTANT_LIKE op by the pool's equal one, or else adopts it and moves it there.
 * Returns the op that stays. */
Op *constant_pool_add(ConstantPool *pool, Rewriter *rw, Op *constant);
void constant_pool_free(ConstantPool *pool);

#endif
