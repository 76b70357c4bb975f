#include "ir/interfaces/panic.h"

DEFINE_INTERFACE(Panic, 0);

bool op_may_panic(const Op *op)
{
    return OP_INTERFACE(op, Panic) != NULL;
}

bool block_never_ends(const Block *block)
{
    for (const Op *op = block ? block->last : NULL; op; op = op->previous) {
        const Panic *panic = OP_INTERFACE(op, Panic);
        if (panic && !panic->unless)
            return true;
    }
    return false;
}
