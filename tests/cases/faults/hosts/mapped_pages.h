/* How many pages the process has mapped, by which a host sees a leak. */
#include <stdio.h>
#include <stdlib.h>

static long mapped_pages(void)
{
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(line, sizeof line, file))
        exit(3);
    fclose(file);
    return strtol(line, NULL, 10);
}
