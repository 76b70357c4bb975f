/* The hooks that the vector dialect's op definitions refer to. */
#ifndef RRC_DIALECT_VECTOR_HOOKS_H
#define RRC_DIALECT_VECTOR_HOOKS_H

#include "dialect/arith/constants.h"
#include "dialect/vector/vector.h"

/* The position, or the entry of a mask, that stands for no lane and gives poison. */
enum {
    POISON_LANE = -1,
};

FoldHook vector_fold_broadcast;
FoldHook vector_fold_extract;
FoldHook vector_fold_insert;
FoldHook vector_fold_from_elements;
FoldHook vector_fold_shuffle;
bool vector_normalize_position(Rewriter *rw, Op *op);

extern const Pattern vector_patterns[];

/* What lies `depth` indices into a vector: a row, or an element. */
const Type *vector_part_type(const Type *vector, size_t depth);

#endif
