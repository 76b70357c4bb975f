/* What vector.print writes. */
#include "runtime.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void __reussir_print_lanes(int64_t format, const void *lanes, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        union {
            int64_t integer;
            double real;
        } lane;
        memcpy(&lane, (const char *)lanes + ((size_t)i * sizeof lane), sizeof lane);
        fputs(i == 0 ? "" : ", ", stdout);
        if (format == 'g')
            printf("%g", lane.real);
        else if (format == 'u')
            printf("%" PRIu64, (uint64_t)lane.integer);
        else
            printf("%" PRId64, lane.integer);
    }
}

void __reussir_print_bytes(const char *bytes, int64_t count)
{
    fwrite(bytes, 1, (size_t)count, stdout);
}
