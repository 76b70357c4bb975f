#include "panic.h"

#include "thread_pointer.h"

#include <stdio.h>
#include <stdlib.h>

Recovery *__reussir_recovery(void)
{
    return get_thread_pointer();
}

void __reussir_set_recovery(Recovery *recovery)
{
    set_thread_pointer(recovery);
}

void __reussir_panic(const char *text, size_t length)
{
    Recovery *recovery = __reussir_recovery();
    if (recovery) {
        if (recovery->message)
            snprintf(recovery->message, recovery->message_bytes, "%.*s", (int)length, text);
        longjmp(recovery->landing, 1);
    }
    fflush(stdout);
    fprintf(stderr, "Panic: %.*s\n", (int)length, text);
    abort();
}
