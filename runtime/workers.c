/* The pool of workers. A thread that waits spins for a moment before it sleeps, since loops tend to
 * follow each other closely, and waking a thread takes longer than a short loop does. */
#include "workers.h"

#include "stack.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#endif

enum {
    SPIN_NANOSECONDS = 200000,
    LOOKS_BETWEEN_YIELDS = 1000,
    MAX_PROCESSORS = 8192,
};

/* The gate is one word, so that a worker can enter it only while it is open. From the lowest bit
 * up, it holds the number of workers inside, two flags, and the number of the errand. */
enum {
    INSIDE_MASK = 0xFFFF,
    GATE_OPEN = 1 << 16,
    GATE_DISMISSES = 1 << 17,
    NEXT_ERRAND = 1 << 18,
};

/* Where threads sleep until the gate changes. */
typedef struct Bench {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_uint sleepers;
} Bench;

#define EMPTY_BENCH {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0}

static Bench workers_bench = EMPTY_BENCH, callers_bench = EMPTY_BENCH;

static struct {
    _Alignas(CACHE_LINE_BYTES) _Atomic(uint64_t) gate;
    Errand errand;
    void *data;
    /* Whoever sets this owns the rest. */
    _Alignas(CACHE_LINE_BYTES) atomic_bool is_reserved;
    size_t thread_count; /* 0 until the workers have been started. */
    pthread_t threads[MAX_THREADS];
    Stack stacks[MAX_THREADS];
} pool;

/* ---- Waiting ---- */

typedef bool GateTest(uint64_t gate, uint64_t last_errand);

/* It yields now and then, in case the thread that it waits for needs this processor. */
static bool spin_until(GateTest *holds, uint64_t last_errand)
{
    for (int64_t deadline = 0;; sched_yield()) {
        for (int look = 0; look < LOOKS_BETWEEN_YIELDS; look++)
            if (holds(atomic_load(&pool.gate), last_errand))
                return true;
        if (deadline == 0)
            deadline = nanoseconds_now() + SPIN_NANOSECONDS;
        else if (nanoseconds_now() > deadline)
            return false;
    }
}

static void wait_until(Bench *bench, GateTest *holds, uint64_t last_errand)
{
    if (spin_until(holds, last_errand))
        return;
    pthread_mutex_lock(&bench->lock);
    atomic_fetch_add(&bench->sleepers, 1);
    while (!holds(atomic_load(&pool.gate), last_errand))
        pthread_cond_wait(&bench->changed, &bench->lock);
    atomic_fetch_sub(&bench->sleepers, 1);
    pthread_mutex_unlock(&bench->lock);
}

/* Call this after changing the gate. A thread that is not yet counted will see the change itself.
 */
static void wake(Bench *bench)
{
    if (atomic_load(&bench->sleepers) == 0)
        return;
    pthread_mutex_lock(&bench->lock);
    pthread_mutex_unlock(&bench->lock);
    pthread_cond_broadcast(&bench->changed);
}

static bool has_news(uint64_t gate, uint64_t last_errand)
{
    return gate / NEXT_ERRAND != last_errand;
}

static bool is_empty(uint64_t gate, uint64_t last_errand)
{
    (void)last_errand;
    return (gate & INSIDE_MASK) == 0;
}

static void announce(uint64_t flag)
{
    atomic_fetch_add(&pool.gate, NEXT_ERRAND + flag);
    wake(&workers_bench);
}

/* ---- A worker ---- */

/* Returns the gate as it was. The worker is inside if that is open. */
static uint64_t try_to_enter(void)
{
    uint64_t gate = atomic_load(&pool.gate);
    while ((gate & GATE_OPEN) && !atomic_compare_exchange_weak(&pool.gate, &gate, gate + 1)) {
    }
    return gate;
}

static void *work(void *stack)
{
    for (uint64_t gate = 0; !(gate & GATE_DISMISSES);) {
        wait_until(&workers_bench, has_news, gate / NEXT_ERRAND);
        gate = try_to_enter();
        if (gate & GATE_OPEN) {
            pool.errand(pool.data, (size_t)((Stack *)stack - pool.stacks));
            atomic_fetch_sub(&pool.gate, 1);
            wake(&callers_bench);
        }
    }
    return NULL;
}

/* ---- Starting ---- */

static long allowed_processors(void)
{
#ifdef __linux__
    unsigned char mask[MAX_PROCESSORS / 8];
    long bytes = syscall(SYS_sched_getaffinity, 0L, sizeof mask, mask), count = 0;
    for (long bit = 0; bit < 8 * bytes; bit++)
        count += (mask[bit / 8] >> (bit % 8)) & 1;
    if (count != 0)
        return count;
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

static size_t wanted_threads(void)
{
    const char *text = getenv("RRC_NUM_THREADS");
    char *end = NULL;
    long count = text ? strtol(text, &end, 10) : 0;
    if (count < 1 || *end != '\0')
        count = allowed_processors();
    return count < 1 ? 1 : smaller((size_t)count, MAX_THREADS);
}

static void unmap_stack(size_t thread)
{
    munmap(pool.stacks[thread].start, pool.stacks[thread].bytes);
}

static bool start_worker(size_t thread, size_t thread_count)
{
    if (!map_stack(&pool.stacks[thread], thread_count))
        return false;
    if (start_on(&pool.stacks[thread], &pool.threads[thread], work, &pool.stacks[thread]))
        return true;
    unmap_stack(thread);
    return false;
}

/* The host's signals are for its own threads. A fault can only go to the thread that causes it. */
static void block_signals(sigset_t *earlier)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, earlier);
}

/* If the system refuses a thread, the loops make do with fewer. */
static void start_workers(void)
{
    size_t wanted = wanted_threads();
    sigset_t earlier;
    block_signals(&earlier);
    pool.thread_count = 1;
    while (pool.thread_count < wanted && start_worker(pool.thread_count, wanted))
        pool.thread_count++;
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
}

/* ---- The interface ---- */

static bool try_to_reserve(void)
{
    return !atomic_load(&pool.is_reserved) && !atomic_exchange(&pool.is_reserved, true);
}

size_t __reussir_reserve_workers(void)
{
    if (!try_to_reserve())
        return 1;
    if (pool.thread_count == 0)
        start_workers();
    /* Without workers the pool stays reserved, which turns each later caller away at once. */
    return pool.thread_count;
}

void __reussir_run_with_workers(Errand errand, void *data)
{
    pool.errand = errand;
    pool.data = data;
    announce(GATE_OPEN);
    errand(data, 0);
    atomic_fetch_sub(&pool.gate, GATE_OPEN);
    wait_until(&callers_bench, is_empty, 0);
    atomic_store(&pool.is_reserved, false);
}

/* ---- Forking and unloading ---- */

/* A child has only the thread that forked, so it starts workers of its own. */
static void forget_workers(void)
{
    workers_bench = callers_bench = (Bench)EMPTY_BENCH;
    for (size_t i = 1; i < pool.thread_count; i++)
        unmap_stack(i);
    pool.thread_count = 0;
    atomic_store(&pool.gate, 0);
    atomic_store(&pool.is_reserved, false);
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, forget_workers);
}

/* No worker may outlive the library that holds its code. The pool can be in use here only if the
 * process is ending, and then the workers end with it. */
__attribute__((destructor)) static void dismiss_workers(void)
{
    if (!try_to_reserve())
        return;
    announce(GATE_DISMISSES);
    for (size_t i = 1; i < pool.thread_count; i++) {
        pthread_join(pool.threads[i], NULL);
        unmap_stack(i);
    }
    pool.thread_count = 1;
}
