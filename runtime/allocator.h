/* What the files of the default allocator share.
 *
 * Memory comes from the system in chunks, each at a multiple of CHUNK_BYTES, so a block's address
 * leads to its chunk. A chunk is either cut into pages, which one heap fills with small blocks, or
 * is a slab of large blocks. Nothing but the address is needed to free a block, so one library's
 * copy of the runtime can free what another's has allocated. */
#ifndef REUSSIR_ALLOCATOR_H
#define REUSSIR_ALLOCATOR_H

#include "scope.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    PAGE_BYTES = 1 << 16,
    HEADER_BYTES = REUSSIR_LARGEST_ALIGNMENT,
    PAGE_ROOM = PAGE_BYTES - HEADER_BYTES,
    HUGE_PAGE_BYTES = 1 << 21,
    CHUNK_BYTES = 2 * HUGE_PAGE_BYTES,
    GRAIN = 8,
    /* Small sizes have a class for each grain. The others have one for each number of blocks that
     * a page can hold, so that little of it is left over. */
    SMALL_CLASSES = (REUSSIR_LARGEST_SMALL_SIZE / GRAIN) + 1,
    MAX_MEDIUM_BLOCKS = PAGE_ROOM / (REUSSIR_LARGEST_SMALL_SIZE + REUSSIR_LARGEST_ALIGNMENT),
    FEWEST_BLOCKS = 8,
    PAGED_CLASSES = SMALL_CLASSES + MAX_MEDIUM_BLOCKS - FEWEST_BLOCKS + 1,
    LARGEST_PAGED_SIZE = (PAGE_ROOM / FEWEST_BLOCKS) & -REUSSIR_LARGEST_ALIGNMENT,
};

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

typedef struct Heap Heap;
typedef struct Pool Pool;

/* The header of a page. A slab starts with one too, which has no heap. */
typedef struct Page {
    FreeBlock *free;
    Heap *heap;
    /* Frees until something must be done: the first one in a full page puts it in its queue, and
     * the last empties it. It stays at 1 while the page is open. */
    uint32_t countdown;
    uint32_t size_class;
    bool is_queued;
    size_t block_bytes;
    struct Page *next, *previous;
    struct Page *older_chunk; /* Only in the first page of a chunk. */
} Page;

/* Oldest first, so that a page has had time to gather blocks when its turn comes. */
typedef struct Queue {
    Page *first, *last;
} Queue;

struct Heap {
    FreeBlock *ready[PAGED_CLASSES]; /* The free blocks of each open page. */
    Page *open[PAGED_CLASSES];       /* Where a class allocates, or NULL. */
    Queue queues[PAGED_CLASSES];
    Page *empty_pages;
    size_t pages_in_use;
    Page *latest_chunk;
    char *fresh, *fresh_end; /* What is left of it. */
    _Atomic(FreeBlock *) posted;
    Pool *pool;
    uintptr_t thread;
    Heap *next;
    Scope *scope; /* NULL for a thread's own heap. */
    Heap *spare;  /* The list of empty heaps that the thread keeps for its scopes. */
};

static inline Page *chunk_of(const void *block)
{
    return (Page *)((const char *)block - ((uintptr_t)block % CHUNK_BYTES));
}

static inline void enqueue(Queue *queue, Page *page)
{
    page->is_queued = true;
    page->next = NULL;
    page->previous = queue->last;
    *(queue->last ? &queue->last->next : &queue->first) = page;
    queue->last = page;
}

static inline void dequeue(Queue *queue, Page *page)
{
    *(page->previous ? &page->previous->next : &queue->first) = page->next;
    *(page->next ? &page->next->previous : &queue->last) = page->previous;
    page->is_queued = false;
}

/* Each copy of the runtime keeps to its own. A function that returns a pointer returns NULL if
 * there is no memory. */
#pragma GCC visibility push(hidden)

/* ---- allocator_pages.c ---- */

/* Frees the heap and its chunks, unless one of its blocks is in use. No thread may be using it. */
bool __reussir_free_idle_heap(Heap *heap);

/* ---- allocator_slabs.c ---- */

Pool *__reussir_create_pool(void);
pthread_mutex_t *__reussir_pool_lock(Pool *pool);
/* Frees the empty slabs, and the pool too if it has no others. No thread may be using it. */
bool __reussir_free_idle_pool(Pool *pool);
/* If the system has no room, the pool gives up its empty slabs first. */
void *__reussir_map_chunk(Pool *pool, size_t bytes, bool wants_huge_pages);
void *__reussir_allocate_large(Pool *pool, size_t size);
void __reussir_free_large(FreeBlock *block);

/* ---- allocator_threads.c ---- */

/* A heap for the calling thread, which has none. */
Heap *__reussir_adopt_heap(void);

#pragma GCC visibility pop

/* The calling thread's heap. Its model is not initial-exec, which has room for only some dozens of
 * the libraries that a host may load. */
extern _Thread_local Heap *__reussir_heap_v2 __attribute__((visibility("protected")));

#endif
