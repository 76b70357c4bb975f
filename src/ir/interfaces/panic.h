/* Ops that end the process with a message, and do nothing else. */
#ifndef RRC_IR_INTERFACES_PANIC_H
#define RRC_IR_INTERFACES_PANIC_H

#include "ir/op.h"

typedef struct Panic {
    const char *(*message)(const Op *op);
    /* The i1 that prevents the panic if it is true. Without this function, the op always panics. */
    Value *(*unless)(const Op *op);
} Panic;

DECLARE_INTERFACE(Panic);
#define PANIC(...) IMPLEMENTATION(Panic, __VA_ARGS__)

/* Whether the op ends the process, always or on a condition. */
bool op_may_panic(const Op *op);
/* Whether control never reaches the end of the block. False for NULL. */
bool block_never_ends(const Block *block);

#endif
