/* Ops that read or write some elements of one buffer, such as loads and stores.
 *
 * The marks of the op's signature say whether it reads or writes. This says where. An op that has a
 * marked operand and lacks the interface is taken to touch all of that operand. */
#ifndef RRC_IR_INTERFACES_MEMORY_ACCESS_H
#define RRC_IR_INTERFACES_MEMORY_ACCESS_H

#include "ir/index_expr.h"

typedef struct ElementAccess {
    size_t buffer_operand;

    /* The subscripts of the first lane, one for each dimension of the buffer: the results of `map`
     * for these operands, or without a map the operands themselves. */
    Values operands;
    const Attr *map;

    /* The vector type if several elements are accessed, or NULL. Along each of its dimensions, the
     * lanes are adjacent in one dimension of the buffer. */
    const Type *vector;
    /* A map from the buffer's dimensions to the vector's, in which a constant broadcasts one
     * element. If NULL, the vector lies along the buffer's last dimensions, in order. */
    const Attr *permutation;
    /* Masked-off lanes are not accessed, and may lie out of bounds. May be NULL. */
    const Value *mask;
    /* It may skip other lanes too, such as those that lie out of bounds. */
    bool is_partial;
    /* No lane runs past the end of a dimension, into the elements that follow in memory. */
    bool stays_in_row;
} ElementAccess;

typedef struct MemoryAccess {
    ElementAccess (*describe)(const Op *op);
    /* The op is only a prefetch hint. Its effect marks just keep it from being erased. */
    bool is_hint;
} MemoryAccess;

DECLARE_INTERFACE(MemoryAccess);
#define MEMORY_ACCESS(...) IMPLEMENTATION(MemoryAccess, __VA_ARGS__)

/* Whether it has the interface, is no hint, and acts on a buffer rather than on a tensor. */
bool op_accesses_elements(const Op *op);
bool op_is_access_hint(const Op *op);
/* Whether it accesses all its lanes, with no map or permutation. */
bool op_is_plain_access(const Op *op);

/* The rest are for an op that has the interface. */
ElementAccess describe_access(const Op *access);
Value *access_buffer(const Op *access);
/* For an access without a map. */
Values access_indices(const Op *access);
IndexExpr access_subscript(const ElementAccess *access, size_t dimension);
/* The vector dimension that lies along this dimension of the buffer, or -1. */
int64_t access_lane_dimension(const ElementAccess *access, size_t dimension);

#endif
