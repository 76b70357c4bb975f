/* Parts: the boxes of elements that vector transfers and slices of tensors address. */
#ifndef RRC_REWRITES_VECTOR_PARTS_H
#define RRC_REWRITES_VECTOR_PARTS_H

#include "analysis/memory/accesses.h"

/* A transfer_read or an extract_slice; and a transfer_write or an insert_slice. The second kind
 * takes the part as operand 0. */
bool op_takes_part(const Op *op);
bool op_puts_part(const Op *op);
/* The position of the operand that the part lies in. */
size_t whole_position(const Op *op);

static inline Value *part_whole(const Op *op)
{
    return op_operand(op, whole_position(op));
}

/* These two ignore which wholes the ops use, and take them to be one. */

/* Whether both address the same elements, as a value of the same type. */
bool parts_are_same(const Op *a, const Op *b);
/* Whether they provably share no element. The operands of `a` must be defined at `b`. */
bool parts_are_disjoint(Ranges *ranges, const Op *a, const Op *b);
/* Whether the op could run at `at` without reaching outside `whole`. */
bool part_is_safe_at(Ranges *ranges, const Op *op, const Value *whole, const Op *at);

/* Appends the accesses of `root`, as collect_accesses() does. An op of an unknown dialect is taken
 * to read and write the buffers that it is given, and no others. */
void collect_buffer_accesses(Analysis *analysis, const Op *root, const Op *start,
                             AccessVec *accesses);
/* The access of a transfer to its whole buffer. */
Access transfer_access(Analysis *analysis, const Op *transfer, const Op *start);
/* Whether both ops are transfers on one buffer, and keep to disjoint parts of it. */
bool transfers_are_apart(Ranges *ranges, const Op *a, const Op *b);

#endif
