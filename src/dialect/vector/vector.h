/* The vector dialect: moving vectors to and from memory and scalars. Their arithmetic is that of
 * the arith and math dialects. */
#ifndef RRC_DIALECT_VECTOR_VECTOR_H
#define RRC_DIALECT_VECTOR_VECTOR_H

#include "ir/mixed.h"

extern const Dialect vector_dialect;

#define OP DECLARE_OP
#include "dialect/vector/ops.def"
#undef OP

/* The attribute `kind` of vector.reduction. */
typedef enum CombiningKind {
    COMBINE_ADD,
    COMBINE_MUL,
    COMBINE_MINUI,
    COMBINE_MINSI,
    COMBINE_MINNUMF,
    COMBINE_MAXUI,
    COMBINE_MAXSI,
    COMBINE_MAXNUMF,
    COMBINE_AND,
    COMBINE_OR,
    COMBINE_XOR,
    COMBINE_MINIMUMF,
    COMBINE_MAXIMUMF,
} CombiningKind;

extern const AttrDef vector_kind_attr;

/* The arith op that combines two values of `type` in that way, or NULL; and the reverse. */
const OpDef *combining_op(CombiningKind kind, const Type *type);
MUST_USE bool combining_kind_of(const OpDef *def, CombiningKind *kind);

/* The position of a vector.extract or vector.insert. The context owns the list. */
MixedList vector_position(const Op *op);

Value *build_vector_load(Rewriter *rw, const Type *type, Value *memref, Values indices);
Op *build_vector_store(Rewriter *rw, Value *vector, Value *memref, Values indices);
Value *build_broadcast(Rewriter *rw, const Type *type, Value *source);
Value *build_extract(Rewriter *rw, Value *vector, MixedList position);
Value *build_insert(Rewriter *rw, Value *value, Value *vector, MixedList position);
Value *build_from_elements(Rewriter *rw, const Type *type, Values elements);
/* Of two vectors of rank 1, whose lanes `mask` numbers end to end. */
Value *build_shuffle(Rewriter *rw, Value *first, Value *second, IntList mask);
/* `start` may be NULL. */
Value *build_reduction(Rewriter *rw, CombiningKind kind, Value *vector, Value *start,
                       unsigned fastmath);

#endif
