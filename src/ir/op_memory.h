/* The allocation of ops, and the reuse of an erased op's memory. Only this folder uses it. */
#ifndef RRC_IR_OP_MEMORY_H
#define RRC_IR_OP_MEMORY_H

#include "ir/op.h"

/* Allocates a detached op like `model`, of which only the counts, the info, the attributes and the
 * location are read. The caller fills in the types and uses. */
Op *op_allocate(const Op *model);
/* Makes an erased op's memory available to later ops. Nothing may read the op afterwards. */
void op_release(Op *op);

#endif
