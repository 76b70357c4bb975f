/* Which thread has which heap, and what becomes of the heaps at a fork() or a dlclose().
 *
 * Nothing runs when a thread ends: by then this code may have been unloaded, and a process has too
 * few thread keys for each library to take one. Instead, a thread that needs a heap looks for one
 * whose thread is gone. */
#include "allocator.h"

#include <errno.h>
#include <stdlib.h>

#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>
#endif

enum {
    MAX_PROBES = 16, /* So that starting many threads does not take quadratic time. */
};

static struct {
    pthread_mutex_t lock;
    Heap *first, *last; /* In the order in which they will be probed. */
    size_t heap_count;
    Pool *pool;
    bool is_finalized, is_exiting;
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* ---- Threads ---- */

static uintptr_t this_thread(void)
{
#ifdef __linux__
    return (uintptr_t)syscall(SYS_gettid);
#else
    return (uintptr_t)pthread_self();
#endif
}

/* The caller has no heap yet, so one that bears its number is left from an earlier thread. */
static bool has_ended(uintptr_t thread, uintptr_t caller)
{
#ifdef __linux__
    if (syscall(SYS_tgkill, (long)getpid(), (long)thread, 0L) != 0 && errno == ESRCH)
        return true;
#endif
    return thread == caller;
}

static void push_heap(Heap *heap)
{
    heap->next = NULL;
    *(shared.heap_count++ != 0 ? &shared.last->next : &shared.first) = heap;
    shared.last = heap;
}

static Heap *pop_heap(void)
{
    Heap *heap = shared.first;
    shared.first = heap->next;
    shared.heap_count--;
    return heap;
}

static Heap *find_abandoned_heap(uintptr_t caller)
{
    for (size_t probe = 0; probe < shared.heap_count && probe < MAX_PROBES; probe++) {
        Heap *heap = pop_heap();
        push_heap(heap);
        if (has_ended(heap->thread, caller))
            return heap;
    }
    return NULL;
}

/* ---- Unloading ---- */

__attribute__((destructor)) static void note_finalized(void)
{
    shared.is_finalized = true;
}

/* exit() calls this before the destructor above, and then other threads may still be allocating.
 * dlclose() calls it afterwards. A value that the host still holds keeps its memory. */
static void free_if_unloading(void)
{
    shared.is_exiting |= !shared.is_finalized;
    if (shared.is_exiting)
        return;
    for (size_t left = shared.heap_count; left > 0; left--) {
        Heap *heap = pop_heap();
        if (!__reussir_free_idle_heap(heap))
            push_heap(heap);
    }
    if (shared.heap_count == 0 && shared.pool && __reussir_free_idle_pool(shared.pool))
        shared.pool = NULL;
}

/* ---- Forking ---- */

static void lock_all(void)
{
    pthread_mutex_lock(&shared.lock);
    if (shared.pool)
        pthread_mutex_lock(__reussir_pool_lock(shared.pool));
}

static void unlock_all(void)
{
    if (shared.pool)
        pthread_mutex_unlock(__reussir_pool_lock(shared.pool));
    pthread_mutex_unlock(&shared.lock);
}

/* The other threads may have been halfway through changing their heaps, so none is used again. */
static void continue_in_child(void)
{
    shared.heap_count = 0;
    if (__reussir_heap_v2->pool) {
        __reussir_heap_v2->thread = this_thread();
        push_heap(__reussir_heap_v2);
    }
    unlock_all();
}

/* dlclose() removes the handlers again. */
__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(lock_all, unlock_all, continue_in_child);
}

/* ---- Handing out heaps ---- */

static Heap *create_heap(void)
{
    shared.pool = shared.pool ? shared.pool : __reussir_create_pool();
    Heap *heap = shared.pool ? calloc(1, sizeof(Heap)) : NULL;
    if (heap) {
        heap->pool = shared.pool;
        push_heap(heap);
    }
    return heap;
}

Heap *__reussir_adopt_heap(void)
{
    uintptr_t caller = this_thread();
    pthread_mutex_lock(&shared.lock);
    Heap *abandoned = find_abandoned_heap(caller);
    Heap *heap = abandoned ? abandoned : create_heap();
    if (heap)
        heap->thread = caller;
    pthread_mutex_unlock(&shared.lock);
    /* For each heap, because a handler from before main() cannot tell exit() from dlclose(). */
    if (heap && !abandoned)
        atexit(free_if_unloading);
    return heap;
}
