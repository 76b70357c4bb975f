/* What an op knows about its one result, which is a buffer or a boxed array. */
#ifndef RRC_IR_INTERFACES_BUFFER_H
#define RRC_IR_INTERFACES_BUFFER_H

#include "ir/mixed.h"

/* Any function may be NULL. */
typedef struct BufferResult {
    /* An operand that has the same extents. A view says so with VIEW_KEEPS_SUBSCRIPTS instead. */
    Value *(*shaped_like)(const Op *op);
    /* The sizes of the dimensions that its type gives as `?`, in order. */
    Values (*dynamic_sizes)(const Op *op);
    /* Or the sizes of all dimensions. */
    MixedList (*sizes)(const Op *op);
    /* A number of bytes that divides the address of its first element, or 0. */
    int64_t (*alignment)(const Op *op);
    /* The buffer covers all of its allocation, densely. So two whole buffers that overlap are
     * the same buffer. */
    bool is_whole;
} BufferResult;

DECLARE_INTERFACE(BufferResult);
#define BUFFER_RESULT(...) IMPLEMENTATION(BufferResult, __VA_ARGS__)

/* Of the op that defines the value. If nothing is known, every field is empty. */
const BufferResult *buffer_facts(const Value *buffer);

/* Whether the op yields an unranked memref whose descriptor it puts on the stack. */
bool op_makes_descriptor(const Op *op);
/* Whether the op uses stack memory, for such a descriptor or for an allocation. */
bool op_takes_stack(const Op *op);

#endif
