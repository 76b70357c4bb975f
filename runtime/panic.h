/* How a panic comes back to a host, instead of ending the process. */
#ifndef REUSSIR_PANIC_H
#define REUSSIR_PANIC_H

#include "runtime.h"

#include <setjmp.h>

typedef struct Recovery {
    jmp_buf landing;
    char *message; /* Gets the text, in at most REUSSIR_MESSAGE_BYTES. May be NULL. */
} Recovery;

#pragma GCC visibility push(hidden)

/* Where a panic of this thread lands. NULL if it aborts. */
Recovery *__reussir_recovery(void);
void __reussir_set_recovery(Recovery *recovery);

#pragma GCC visibility pop

#endif
