/* Arithmetic on sizes and offsets. Each function builds one composed affine op, or none if the
 * result folds. */
#ifndef RRC_DIALECT_AFFINE_INDEX_MATH_H
#define RRC_DIALECT_AFFINE_INDEX_MATH_H

#include "dialect/affine/affine.h"

/* The value of an expression whose dimensions are `dim_count` of the operands, and whose symbols
 * are the rest. */
Mixed index_apply(Rewriter *rw, const AffineExpr *expr, size_t dim_count, MixedList operands);
Mixed index_binary(Rewriter *rw, AffineKind kind, Mixed a, Mixed b);
/* The same with both as symbols, as in a map over sizes alone. */
Mixed index_of_symbols(Rewriter *rw, AffineKind kind, Mixed a, Mixed b);
Mixed index_subtract(Rewriter *rw, Mixed a, Mixed b);
Mixed index_min(Rewriter *rw, Mixed a, Mixed b);
Mixed index_max(Rewriter *rw, Mixed a, Mixed b);

/* A list of zeros, which the context owns, for the caller to fill. */
Mixed *new_indices(Context *context, size_t count);

#endif
