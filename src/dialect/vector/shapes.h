/* Shapes of vectors, and positions in them, as plain values. */
#ifndef RRC_DIALECT_VECTOR_SHAPES_H
#define RRC_DIALECT_VECTOR_SHAPES_H

#include "ir/types.h"

/* One number for each dimension of a vector. LIST_OF(IntList, dims) views it. */
typedef struct Dims {
    size_t count;
    uint64_t scalable; /* In a shape, one bit for each dimension. */
    int64_t items[MAX_VECTOR_RANK];
} Dims;

static inline bool has_bit(uint64_t bits, size_t position)
{
    return position < 64 && ((bits >> position) & 1);
}

static inline void dims_push(Dims *dims, int64_t number)
{
    assert(dims->count < MAX_VECTOR_RANK);
    dims->items[dims->count++] = number;
}

Dims dims_of(IntList numbers);
/* `count` times the same number. */
Dims dims_filled(size_t count, int64_t number);
/* Adds zeros up to `count` numbers. */
Dims dims_padded(IntList numbers, size_t count);

/* The numbers at `positions`. */
Dims dims_at(IntList numbers, IntList positions);
/* The positions of the bits that are set, in order. */
Dims dims_of_bits(uint64_t bits);
/* Where a number first stands, or -1. */
int64_t dims_find(const Dims *dims, int64_t number);
/* Positions in a list, after the item at `dropped` has left that list. */
Dims positions_without(const Dims *positions, int64_t dropped);

/* 0 for a scalar. */
static inline size_t vector_rank(const Type *type)
{
    return type->kind == TYPE_VECTOR ? type->shape.count : 0;
}

/* 1 for a scalar. It counts a scalable dimension at its least, and saturates at INT64_MAX. */
int64_t lane_count(const Type *type);

static inline bool dimension_is_scalable(const Type *vector, size_t dimension)
{
    return has_bit(vector->flags, dimension);
}

size_t scalable_count(const Type *type);

/* Whether it has one lane on every machine. */
static inline bool dimension_is_unit(const Type *vector, size_t dimension)
{
    return vector->shape.items[dimension] == 1 && !dimension_is_scalable(vector, dimension);
}

/* Appends one dimension of a vector to a shape. */
void shape_append(Dims *shape, const Type *vector, size_t dimension);
/* The dimensions of a vector, but for those whose bit is set in `dropped`. */
Dims shape_without(const Type *vector, uint64_t dropped);
const Type *vector_of(const Dims *shape, const Type *element);
/* The same, but `element` itself for a shape of rank 0. */
const Type *vector_or_scalar_of(const Dims *shape, const Type *element);

/* What lies `depth` indices into a vector: a row, or an element. */
const Type *vector_part_type(const Type *vector, size_t depth);
/* With another size in its first dimension, which a vector of rank 0 gains. */
const Type *vector_with_rows(const Type *vector, size_t count);
const Type *vector_with_size(const Type *vector, size_t dimension, int64_t size);
const Type *permuted_vector(const Type *vector, IntList permutation);
const Type *outerproduct_type(const Type *lhs, const Type *rhs);
/* i1 in the same shape. */
const Type *mask_type_of(const Type *vector);
bool can_broadcast(const Type *source, const Type *vector);

/* Lanes are numbered in row-major order. A position that is too short continues with zeros. */
int64_t lane_at(IntList shape, IntList position);
Dims position_of_lane(IntList shape, int64_t lane);
/* Steps to the next position in row-major order. After the last it returns false. */
bool next_position(Dims *position, IntList shape);
/* Where the lane at `position` of an op's result lies in its source. For a slice, the source is the
 * larger vector, and `offsets` has its rank. */
Dims position_before_broadcast(const Type *source, const Dims *position);
Dims position_before_transpose(IntList permutation, const Dims *position);
Dims position_before_slice(const Dims *offsets, const Dims *position);

#endif
