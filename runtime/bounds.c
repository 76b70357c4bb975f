/* In a file of its own, for the reason that overflow.c gives. */
#include "runtime.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LONGEST_TEXT = 1024, /* A longer one is cut, so that the numbers always fit. */
    ROOM_FOR_NUMBERS = 128,
};

void __reussir_panic_index(const char *text, size_t length, int64_t index, int64_t extent)
{
    char message[LONGEST_TEXT + ROOM_FOR_NUMBERS];
    int written = snprintf(message, sizeof message,
                           "%.*s: the index is %" PRId64 " but the extent is %" PRId64,
                           length < LONGEST_TEXT ? (int)length : LONGEST_TEXT, text, index, extent);
    __reussir_panic(message, (size_t)written);
}
