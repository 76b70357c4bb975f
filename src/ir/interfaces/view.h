/* Ops that give another way to address the memory of an operand: slices, casts, and the addresses
 * of members. The analyses assume the worst about whatever an implementation leaves out. */
#ifndef RRC_IR_INTERFACES_VIEW_H
#define RRC_IR_INTERFACES_VIEW_H

#include "ir/mixed.h"

typedef enum ViewGuarantee {
    /* It reaches only elements that its source reaches. */
    VIEW_STAYS_INSIDE = 1 << 0,
    /* The offset in its layout counts from the same pointer as its source's does. */
    VIEW_KEEPS_POINTER = 1 << 1,
    /* It has its source's extents, and the same element at the same subscripts. */
    VIEW_KEEPS_SUBSCRIPTS = 1 << 2,
    VIEW_IS_IDENTITY = VIEW_STAYS_INSIDE | VIEW_KEEPS_POINTER | VIEW_KEEPS_SUBSCRIPTS,
    /* The program asserts that the op's results do not overlap each other. */
    VIEW_RESULTS_ARE_DISTINCT = 1 << 3,
} ViewGuarantee;

/* One subscript of the source: offset + stride * (the view's subscript in `dimension`). */
typedef struct ViewAxis {
    Mixed offset, stride;
    int64_t dimension; /* -1 if the view drops this dimension; the subscript is then the offset. */
} ViewAxis;

typedef struct BufferView {
    /* The operand that a result views, or -1 if that result is no view. Without this function, the
     * first result views the first operand. */
    int64_t (*source)(const Op *op, size_t result);
    /* Fills in one axis for each dimension of the source, which is a ranked memref. May be NULL. */
    void (*translate)(const Op *op, ViewAxis *axes);
    unsigned guarantees;
    /* For an op that has VIEW_STAYS_INSIDE only with some operands. */
    bool (*stays_inside)(const Op *op);
} BufferView;

DECLARE_INTERFACE(BufferView);
#define VIEW(...) IMPLEMENTATION(BufferView, __VA_ARGS__)

enum {
    /* How far to follow a chain of views, which in unreachable code may be a cycle. */
    MAX_VIEW_DEPTH = 32,
};

bool op_is_view(const Op *op);
/* Whether it is a view with all of `guarantees`. */
bool view_guarantees(const Op *op, unsigned guarantees);
/* Calls its `translate`; fails if it has none. */
MUST_USE bool view_translate(const Op *op, ViewAxis *axes);
/* What the value is a view of, or NULL. */
Value *view_source(const Value *value);
/* The result that views this operand; NULL unless there is exactly one. */
Value *view_made_by(const Use *use);
/* Looks through views to the value that they address. */
const Value *viewed_value(const Value *buffer);

#endif
