/* A vector of any rank as its rows: the vectors of rank 1 along its last dimension.
 *
 * A lowering takes its operands apart with rows_of(), computes on the rows, and puts its result
 * together with join_rows(), which is a chain of vector.insert. rows_of() looks through such a
 * chain, so once every op is lowered the chains are dead. */
#ifndef RRC_REWRITES_VECTOR_ROWS_H
#define RRC_REWRITES_VECTOR_ROWS_H

#include "dialect/arith/arith.h"
#include "dialect/vector/vector.h"
#include "ir/fold.h"

typedef struct Rows {
    const Type *type; /* Of the whole. A vector of rank 0 has one row, of one lane. */
    Value **items;    /* In row-major order. The context owns the array. */
    size_t count;
} Rows;

const Type *row_type(const Type *vector);
int64_t row_length(const Type *vector);
int64_t row_count(const Type *vector);
/* All dimensions but the last. */
IntList outer_shape(const Type *vector);
/* Where row `index` lies in those dimensions. */
Dims row_position(const Type *vector, size_t index);

/* With room for the rows, and none filled in. */
Rows rows_create(const Type *type);
Rows rows_filled(const Type *type, Value *row);
Rows rows_of(Rewriter *rw, Value *vector);
/* No rows if `vector` is NULL. */
Rows rows_if_any(Rewriter *rw, Value *vector);
/* One row, if an insert in the chain that makes `vector` gives it; else NULL. */
Value *inserted_row(Value *vector, IntList position);
/* The rows of the part at a position that is shorter than the rank. They stay the whole's. */
Rows rows_within(Rows whole, IntList position);
Value *join_rows(Rewriter *rw, Rows rows);
/* Returns true. If a vector.mask holds the op, it replaces that. */
bool replace_with_rows(Rewriter *rw, Op *op, Rows rows);

/* Moves the insertion point before the op, or before the vector.mask around it, and returns which.
 */
Op *rewriter_before_maskable(Rewriter *rw, Op *op);

Value *build_lane(Rewriter *rw, Value *row, int64_t lane);

/* ---- Rearranging lanes, by shuffles ---- */

typedef struct Pick {
    Value *row;
    int64_t lane;
} Pick;

/* A position has one index for each dimension. */
Pick pick_at(Rows rows, const Dims *position);
/* Lanes are numbered in row-major order. */
Pick pick_lane(Rows rows, int64_t lane);
/* A row of these lanes. */
Value *build_picked(Rewriter *rw, const Pick *picks, size_t count);

/* Says which lane goes to a position of the result. */
typedef Pick LaneSource(const void *data, const Dims *position);
Rows rows_rearranged(Rewriter *rw, const Type *type, LaneSource *source, const void *data);

Rows rows_transposed(Rewriter *rw, Rows rows, IntList permutation);
Rows rows_reshaped(Rewriter *rw, Rows rows, const Type *type);
Rows rows_broadcast(Rewriter *rw, Rows rows, const Type *type);

#endif
