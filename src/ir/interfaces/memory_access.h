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

    /* The type that holds the elements if there are several, or NULL. Along each of its dimensions
     * they are neighbours in one dimension of the buffer. */
    const Type *vector;
    /* Which one: a map from the buffer's dimensions to the vector's, where a constant repeats one
     * element. Without it, they are the buffer's last dimensions, in order. */
    const Attr *permutation;
    /* The lanes that it leaves out are not touched, and may lie out of bounds. May be NULL. */
    const Value *mask;
} ElementAccess;

typedef struct MemoryAccess {
    ElementAccess (*describe)(const Op *op);
    /* It only tells the machine of a coming access. Its marks just keep it from being erased. */
    bool is_hint;
} MemoryAccess;

DECLARE_INTERFACE(MemoryAccess);
#define MEMORY_ACCESS(...) IMPLEMENTATION(MemoryAccess, __VA_ARGS__)

/* Whether it has the interface, and is no hint. */
bool op_accesses_elements(const Op *op);
bool op_is_access_hint(const Op *op);
/* Whether it accesses elements with no map, permutation or mask. */
bool op_is_plain_access(const Op *op);

/* The rest are for an op that has the interface. */
ElementAccess describe_access(const Op *access);
Value *access_buffer(const Op *access);
/* For one without a map. */
Values access_indices(const Op *access);
IndexExpr access_subscript(const ElementAccess *access, size_t dimension);
/* The dimension of the vector whose lanes lie along that of the buffer, or -1. */
int64_t access_lane_dimension(const ElementAccess *access, size_t dimension);

#endif
