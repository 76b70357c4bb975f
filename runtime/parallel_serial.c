/* Parallel loops, for a compiler without C11's atomics: they run on the caller's thread. */
#include "runtime.h"

void __reussir_parallel(ReussirTask task, void *captures, uint64_t count, uint64_t work)
{
    (void)work;
    task(captures, 0, count);
}

void __reussir_claim_failure(void)
{
}
