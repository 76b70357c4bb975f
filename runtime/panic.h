/* How a panic comes back to a host or to a parallel loop, instead of ending the process. */
#ifndef REUSSIR_PANIC_H
#define REUSSIR_PANIC_H

#include "runtime.h"

#include <setjmp.h>

typedef struct Recovery {
    jmp_buf landing;
    char *message; /* Gets the text, in at most `message_bytes`. May be NULL. */
    size_t message_bytes;
    struct Call *call; /* That of an exported function; NULL in a parallel loop. */
} Recovery;

#pragma GCC visibility push(hidden)

/* Where a panic of this thread lands. NULL if it aborts. */
Recovery *__reussir_recovery(void);
void __reussir_set_recovery(Recovery *recovery);

#pragma GCC visibility pop

#endif
