/* Where ops get their memory, and how an erased one gives it back. Only this folder uses it. */
#ifndef RRC_IR_OP_MEMORY_H
#define RRC_IR_OP_MEMORY_H

#include "ir/op.h"

/* Makes a detached op like `model`, which has only to give the counts, the info, the attributes and
 * the location. The caller supplies the types and uses. */
Op *op_allocate(const Op *model);
/* Lets a later op take the place of an erased one, which nothing may look at again. */
void op_release(Op *op);

#endif
