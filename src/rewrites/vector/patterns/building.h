/* What the vector patterns share. */
#ifndef RRC_REWRITES_VECTOR_PATTERNS_BUILDING_H
#define RRC_REWRITES_VECTOR_PATTERNS_BUILDING_H

#include "dialect/ub/ub.h"
#include "dialect/vector/folding.h"
#include "ir/permutation.h"
#include "rewrites/vector/patterns/patterns.h"
#include "rewrites/vector/rows.h"

/* Charges that many parts of `op` to the schedule's budget, or else refuses. */
MUST_USE bool may_build_parts(const VectorOptions *options, const Op *op, int64_t count);
/* The same for one part at each position of a vector's first dimension. It declines, without a
 * refusal, if that dimension is scalable. */
MUST_USE bool may_unroll(const VectorOptions *options, const Op *op, const Type *vector);

/* Whether it computes one vector lane by lane. */
bool is_lanewise(const Op *op);
/* An op with the name and the attributes of `op`. Its result has the shape of `like`. */
Value *build_lanewise(Rewriter *rw, const Op *op, Values operands, const Type *like);
/* NULL if `vector` is. */
Value *build_part(Rewriter *rw, Value *vector, int64_t index);
/* The same lanes in another shape. Builds nothing if `vector` has that shape or is NULL. */
Value *build_reshaped(Rewriter *rw, Value *vector, const Type *like);
/* Broadcasts to new dimensions in front. */
Value *build_repeated(Rewriter *rw, Value *vector, Dims leading);
/* The first part, `depth` indices in. */
Value *build_first_part(Rewriter *rw, Value *vector, size_t depth);
/* Builds nothing if `vector` is NULL or the order is the identity. */
Value *build_reordered(Rewriter *rw, Value *vector, const Dims *order);

/* The transfer of these dimensions of the vector. Its value and its mask are still the original's.
 */
Transfer transfer_of_dimensions(const Transfer *transfer, const Dims *dimensions);
/* The same for those from `first` on. */
Transfer transfer_from_dimension(const Transfer *transfer, size_t first);
/* Whether it is a minor identity, except that some dimensions may be broadcast. */
bool transfer_is_in_place(const Transfer *transfer);
/* Returns true. */
bool replace_with_transfer(Rewriter *rw, Op *op, Transfer transfer);

#endif
