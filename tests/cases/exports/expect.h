/* What the hosts of library.rr share. library.h is the header that rrc writes. */
#include "library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void expect(bool holds, const char *condition, int line)
{
    if (holds)
        return;
    printf("line %d: %s\n", line, condition);
    exit(1);
}

/* The library's imports and trampolines. */
int64_t look(void);
int64_t call_back(int64_t depth);
void *make_list(int64_t length);
int64_t list_length(void *list);
