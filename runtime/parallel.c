/* Parallel loops. Each thread starts with an equal share of the iterations, the same one each time,
 * so that it finds its data in its cache. It takes them in ever smaller chunks, and then helps with
 * the other shares. */
#include "panic.h"
#include "scope.h"
#include "workers.h"

#include <fenv.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_MIN_WORK = 20000, /* A few microseconds, which is what involving the workers costs. */
    CHUNKS_IN_MIN_WORK = 8,
    CHUNKS_IN_REST = 4,
    BRIEF_NANOSECONDS = 4000,
    LONG_NANOSECONDS = 12000,
    LARGEST_OVERESTIMATE = 64,
    REMEMBERED_TASKS = 61,
    PANIC_BYTES = 4 * REUSSIR_MESSAGE_BYTES,
};

typedef struct Share {
    _Alignas(CACHE_LINE_BYTES) _Atomic(uint64_t) next;
    uint64_t end;
} Share;

typedef struct Loop {
    ReussirTask task;
    void *captures;
    uint64_t count, smallest_chunk;
    size_t thread_count;
    bool is_in_export;
    fenv_t environment;
    /* Where the earliest chunk that has panicked starts; `count` if none has. The chunks before it
     * still run, so the panic that is reported is the one that a single thread would meet. */
    _Atomic(uint64_t) failed_at;
    atomic_flag is_recording;
    char *message;
} Loop;

/* They belong to whoever has reserved the workers. */
static Share shares[MAX_THREADS];

/* ---- What each thread does ---- */

static bool take_chunk(Loop *loop, Share *share, uint64_t *first, uint64_t *end)
{
    *first = atomic_load(&share->next);
    do {
        if (*first == share->end || *first > atomic_load(&loop->failed_at))
            return false;
        uint64_t rest = share->end - *first, size = rest / CHUNKS_IN_REST;
        size = size < loop->smallest_chunk ? loop->smallest_chunk : size;
        *end = size < rest ? *first + size : share->end;
    } while (!atomic_compare_exchange_weak(&share->next, first, *end));
    return true;
}

static void record_panic(Loop *loop, uint64_t first, const char *message)
{
    while (atomic_flag_test_and_set(&loop->is_recording)) {
    }
    if (first < atomic_load(&loop->failed_at)) {
        atomic_store(&loop->failed_at, first);
        memcpy(loop->message, message, strlen(message) + 1);
    }
    atomic_flag_clear(&loop->is_recording);
}

static bool run_chunk(Loop *loop, Recovery *recovery, uint64_t first, uint64_t end)
{
    if (setjmp(recovery->landing) != 0) {
        __reussir_abandon_drops();
        record_panic(loop, first, recovery->message);
        return false;
    }
    loop->task(loop->captures, first, end);
    return true;
}

/* Returns false if one of them has panicked. */
static bool run_chunks(Loop *loop, size_t thread)
{
    char message[PANIC_BYTES];
    Recovery recovery = {.message = message, .message_bytes = sizeof message};
    Recovery *outer = __reussir_recovery();
    __reussir_set_recovery(&recovery);
    bool succeeded = true;
    for (size_t i = 0; i < loop->thread_count; i++) {
        Share *share = &shares[(thread + i) % loop->thread_count];
        for (uint64_t first, end; take_chunk(loop, share, &first, &end);)
            succeeded &= run_chunk(loop, &recovery, first, end);
    }
    __reussir_set_recovery(outer);
    return succeeded;
}

/* Under an export, a worker needs a scope of its own, to free what a panic leaves behind. Nothing
 * else that it allocates there outlives an iteration. */
static void take_part(void *data, size_t thread)
{
    Loop *loop = data;
    if (thread != 0)
        fesetenv(&loop->environment);
    Scope scope = {0};
    if (thread == 0 || !loop->is_in_export)
        run_chunks(loop, thread);
    else if (__reussir_enter_scope(&scope))
        __reussir_leave_scope(&scope, !run_chunks(loop, thread));
}

/* ---- The caller ---- */

static void share_out(Loop *loop)
{
    char message[PANIC_BYTES];
    uint64_t each = loop->count / loop->thread_count, extra = loop->count % loop->thread_count;
    for (uint64_t i = 0, next = 0; i < loop->thread_count; next = shares[i++].end) {
        atomic_store_explicit(&shares[i].next, next, memory_order_relaxed);
        shares[i].end = next + each + (i < extra);
    }
    loop->message = message;
    loop->is_in_export = __reussir_recovery() != NULL;
    atomic_init(&loop->failed_at, loop->count);
    fegetenv(&loop->environment);
    __reussir_run_with_workers(take_part, loop);
    if (atomic_load(&loop->failed_at) != loop->count)
        __reussir_panic(message, strlen(message));
}

static uint64_t min_work = USUAL_MIN_WORK;

__attribute__((constructor)) static void read_min_work(void)
{
    const char *text = getenv("RRC_MIN_WORK");
    char *end = NULL;
    long work = text ? strtol(text, &end, 10) : -1;
    if (work >= 0 && end != text && *end == '\0')
        min_work = (uint64_t)work;
}

/* The compiler can only guess how long a `while` or a recursion takes. So a loop that has proved
 * brief stays on one thread, until it takes longer again. */
static void run_timed(ReussirTask task, void *captures, uint64_t count, uint64_t work)
{
    static _Atomic(ReussirTask) brief_tasks[REMEMBERED_TASKS];
    _Atomic(ReussirTask) *brief = &brief_tasks[(uintptr_t)task % REMEMBERED_TASKS];
    bool may_be_brief = count < LARGEST_OVERESTIMATE * min_work / work;
    bool was_brief = may_be_brief && atomic_load(brief) == task;
    size_t thread_count = was_brief ? 1 : __reussir_reserve_workers();
    int64_t start = nanoseconds_now();
    if (thread_count == 1)
        task(captures, 0, count);
    else
        share_out(&(Loop){task, captures, count, (min_work / CHUNKS_IN_MIN_WORK / work) + 1,
                          thread_count, .is_recording = ATOMIC_FLAG_INIT});
    bool is_brief = nanoseconds_now() - start < (was_brief ? LONG_NANOSECONDS : BRIEF_NANOSECONDS);
    if (is_brief != was_brief)
        atomic_store(brief, is_brief ? task : NULL);
}

void __reussir_parallel(ReussirTask task, void *captures, uint64_t count, uint64_t work)
{
    if (count < 2 || (count < min_work && count * work < min_work))
        task(captures, 0, count);
    else
        run_timed(task, captures, count, work == 0 ? 1 : work);
}

void __reussir_claim_failure(void)
{
    static pthread_mutex_t claim = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&claim);
}
