#include "lower/host.h"

#include <unistd.h>

/* 0 if the system does not know. */
static long ask_system(int question)
{
    long answer = sysconf(question);
    return MAX(answer, 0);
}

void detect_host_resources(Target *target)
{
    if (!target->is_host)
        return;
    target->cores = (unsigned)ask_system(_SC_NPROCESSORS_ONLN);
#ifdef _SC_LEVEL1_DCACHE_SIZE
    target->cache_bytes[0] = ask_system(_SC_LEVEL1_DCACHE_SIZE);
    target->cache_bytes[1] = ask_system(_SC_LEVEL2_CACHE_SIZE);
    target->cache_bytes[2] = ask_system(_SC_LEVEL3_CACHE_SIZE);
#endif
}
