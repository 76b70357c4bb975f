/* An allocator for programs that make and free small boxes all the time.
 *
 * Memory comes in aligned pages, each cut into blocks of one size, so a block's address leads to
 * its page. A freed block goes on the list of its own page, and allocation drains one page's list
 * at a time. Boxes that are made together therefore lie together, however old the heap is: with one
 * list for each size, they end up scattered and every access misses the cache. A box that dies
 * young is the next to be handed out, so it leaves no gap between those that last.
 *
 * Each thread has a heap of its own, and takes no lock for a small block. A block that another
 * thread frees is posted to its heap. A thread that ends leaves its heap to the next that starts.
 */
#include "runtime.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifdef __GNUC__
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define OUT_OF_LINE __attribute__((noinline))
#define FAST_THREAD_LOCAL __attribute__((tls_model("initial-exec"))) _Thread_local
#else
#define RARELY(condition) (condition)
#define OUT_OF_LINE
#define FAST_THREAD_LOCAL _Thread_local
#endif

enum {
    PAGE_BYTES = 1 << 16,
    HEADER_BYTES = REUSSIR_LARGEST_ALIGNMENT,
    HUGE_PAGE_BYTES = 1 << 21,
    CHUNK_BYTES = 2 * HUGE_PAGE_BYTES, /* Pages are taken from the system this many at a time. */
    GRAIN = 8,
    /* Small sizes have a class for each grain, and the others four for each doubling. */
    SMALL_CLASSES = (REUSSIR_LARGEST_SMALL_SIZE / GRAIN) + 1,
    LARGEST_PAGED_SIZE = 1 << 13,
    PAGED_CLASSES = SMALL_CLASSES + (3 * 4),
    ALL_CLASSES = SMALL_CLASSES + (54 * 4),
    MOST_CACHED_BYTES = 1 << 29,
    COLORS = 31, /* Large blocks start at this many offsets, so as not to share cache sets. */
};

typedef struct Block {
    struct Block *next;
} Block;

typedef struct Heap Heap;

/* A large block has a header of this type too, with no heap. */
typedef struct Page {
    Block *free;
    Heap *heap;
    /* Frees until something must be done: the first one in a full page puts it in its queue, and
     * the last empties it. It stays at 1 while the page is open. */
    uint32_t countdown;
    uint32_t size_class;
    bool is_queued;
    size_t block_bytes;
    struct Page *next, *previous;
} Page;

/* Oldest first, so that a page has had time to gather blocks when its turn comes. */
typedef struct Queue {
    Page *first, *last;
} Queue;

struct Heap {
    Block *ready[PAGED_CLASSES]; /* The free blocks of each open page. */
    Page *open[PAGED_CLASSES];   /* Where a class allocates, or NULL. */
    Queue queues[PAGED_CLASSES];
    Page *empty_pages;
    char *fresh, *fresh_end; /* What is left of the latest chunk. */
    _Atomic(Block *) posted;
    Heap *next_orphan;
};

/* A thread starts with a heap that has nothing, so that the fast paths need no other test. */
static Heap no_heap;
FAST_THREAD_LOCAL Heap *__reussir_heap_v1 = &no_heap;
#define current __reussir_heap_v1

/* Executables hold copies of the two fast paths: see src/lower/llvm_emitter/allocator.c. What they
 * rely on may change only with the number in the name above, so that a mismatch fails to link. */
_Static_assert(offsetof(Heap, ready) == 0 && offsetof(Heap, open) == 141 * sizeof(void *) &&
                   offsetof(Page, free) == 0 && offsetof(Page, heap) == sizeof(void *) &&
                   offsetof(Page, countdown) == 2 * sizeof(void *) && PAGE_BYTES == 65536 &&
                   GRAIN == 8,
               "the compiler's copies of the fast paths must change too");

static struct {
    pthread_mutex_t lock;
    pthread_once_t once;
    pthread_key_t thread_end;
    Heap *orphans;
    Page *cached[ALL_CLASSES]; /* Large blocks that were freed. */
    size_t cached_bytes;
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER, .once = PTHREAD_ONCE_INIT};

static Page *page_of(const void *block)
{
    return (Page *)((const char *)block - ((uintptr_t)block % PAGE_BYTES));
}

static size_t class_of(size_t size)
{
    if (size <= REUSSIR_LARGEST_SMALL_SIZE)
        return (size + GRAIN - 1) / GRAIN;
    size_t size_class = SMALL_CLASSES;
    size_t base = REUSSIR_LARGEST_SMALL_SIZE;
    for (; size > 2 * base; base *= 2)
        size_class += 4;
    return size_class + ((size - base - 1) / (base / 4));
}

static size_t class_bytes(size_t size_class)
{
    if (size_class < SMALL_CLASSES)
        return size_class == 0 ? GRAIN : size_class * GRAIN;
    size_t step = size_class - SMALL_CLASSES;
    return ((size_t)REUSSIR_LARGEST_SMALL_SIZE / 4 << (step / 4)) * (5 + (step % 4));
}

static void *take_from_system(size_t bytes, bool wants_huge_pages)
{
    void *memory = NULL;
    if (posix_memalign(&memory, wants_huge_pages ? HUGE_PAGE_BYTES : PAGE_BYTES, bytes) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (wants_huge_pages)
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

/* ---- Large blocks ---- */

static void *allocate_large(size_t size)
{
    static atomic_uint next_color;
    size_t size_class = class_of(size);
    size_t bytes = class_bytes(size_class);
    pthread_mutex_lock(&shared.lock);
    Page *header = shared.cached[size_class];
    if (header) {
        shared.cached[size_class] = header->next;
        shared.cached_bytes -= bytes;
    }
    pthread_mutex_unlock(&shared.lock);
    if (!header) {
        header = take_from_system(bytes + ((size_t)COLORS * HEADER_BYTES), bytes >= CHUNK_BYTES);
        if (!header)
            return NULL;
        size_t color = 1 + (atomic_fetch_add(&next_color, 1) * 7U % COLORS);
        *header = (Page){.free = (Block *)((char *)header + (color * HEADER_BYTES)),
                         .size_class = (uint32_t)size_class,
                         .block_bytes = bytes};
    }
    return header->free;
}

/* Kept for the next array of its size, which would otherwise fault all of its pages in again. */
static void free_large(Page *header)
{
    pthread_mutex_lock(&shared.lock);
    bool is_kept = shared.cached_bytes + header->block_bytes <= MOST_CACHED_BYTES;
    if (is_kept) {
        header->next = shared.cached[header->size_class];
        shared.cached[header->size_class] = header;
        shared.cached_bytes += header->block_bytes;
    }
    pthread_mutex_unlock(&shared.lock);
    if (!is_kept)
        free(header);
}

/* ---- Pages ---- */

static size_t block_count(const Page *page)
{
    return (PAGE_BYTES - HEADER_BYTES) / page->block_bytes;
}

static void dequeue(Queue *queue, Page *page)
{
    *(page->previous ? &page->previous->next : &queue->first) = page->next;
    *(page->next ? &page->next->previous : &queue->last) = page->previous;
    page->is_queued = false;
}

OUT_OF_LINE static void page_changed(Page *page)
{
    Heap *heap = page->heap;
    Queue *queue = &heap->queues[page->size_class];
    if (page->is_queued) {
        dequeue(queue, page);
        page->next = heap->empty_pages;
        heap->empty_pages = page;
        return;
    }
    page->is_queued = true;
    page->countdown = (uint32_t)block_count(page) - 1;
    page->next = NULL;
    page->previous = queue->last;
    *(queue->last ? &queue->last->next : &queue->first) = page;
    queue->last = page;
}

static Page *take_empty_page(Heap *heap)
{
    Page *page = heap->empty_pages;
    if (page) {
        heap->empty_pages = page->next;
        return page;
    }
    if (heap->fresh == heap->fresh_end) {
        /* A small program is spared the cost of a huge page. */
        char *chunk = take_from_system(CHUNK_BYTES, heap->fresh != NULL);
        if (!chunk)
            return NULL;
        heap->fresh = chunk;
        heap->fresh_end = chunk + CHUNK_BYTES;
    }
    heap->fresh += PAGE_BYTES;
    return (Page *)(heap->fresh - PAGE_BYTES);
}

/* Its blocks are listed in the order of their addresses. */
static void format_page(Page *page, Heap *heap, size_t size_class)
{
    size_t bytes = class_bytes(size_class);
    char *block = (char *)page + HEADER_BYTES;
    *page = (Page){.free = (Block *)block,
                   .heap = heap,
                   .size_class = (uint32_t)size_class,
                   .block_bytes = bytes};
    for (size_t i = block_count(page); i > 1; i--, block += bytes)
        ((Block *)block)->next = (Block *)(block + bytes);
    ((Block *)block)->next = NULL;
}

/* ---- Threads ---- */

static void leave_heap(void *heap)
{
    current = &no_heap;
    pthread_mutex_lock(&shared.lock);
    ((Heap *)heap)->next_orphan = shared.orphans;
    shared.orphans = heap;
    pthread_mutex_unlock(&shared.lock);
}

static void watch_threads(void)
{
    if (pthread_key_create(&shared.thread_end, leave_heap) != 0)
        REUSSIR_PANIC("allocation failed");
}

static Heap *adopt_heap(void)
{
    pthread_once(&shared.once, watch_threads);
    pthread_mutex_lock(&shared.lock);
    Heap *heap = shared.orphans;
    if (heap)
        shared.orphans = heap->next_orphan;
    pthread_mutex_unlock(&shared.lock);
    heap = heap ? heap : calloc(1, sizeof(Heap));
    if (heap) {
        pthread_setspecific(shared.thread_end, heap);
        current = heap;
    }
    return heap;
}

OUT_OF_LINE static void free_elsewhere(Page *page, Block *block)
{
    if (!page->heap) {
        free_large(page);
        return;
    }
    Block *first = atomic_load(&page->heap->posted);
    do
        block->next = first;
    while (!atomic_compare_exchange_weak(&page->heap->posted, &first, block));
}

static void collect_posted(Heap *heap)
{
    Block *block = atomic_load(&heap->posted) ? atomic_exchange(&heap->posted, NULL) : NULL;
    while (block) {
        Block *next = block->next;
        __reussir_dealloc_unsized(block);
        block = next;
    }
}

/* ---- The interface ---- */

/* Replaces the open page of the class, which is full. Returns false if there is no memory. */
static bool open_next_page(Heap *heap, size_t size_class)
{
    Page *page = heap->queues[size_class].first;
    if (page) {
        dequeue(&heap->queues[size_class], page);
    } else {
        page = take_empty_page(heap);
        if (!page)
            return false;
        format_page(page, heap, size_class);
    }
    heap->open[size_class] = page;
    heap->ready[size_class] = page->free;
    page->free = NULL;
    page->countdown = 1;
    return true;
}

static Block *take_block(Heap *heap, size_t size_class)
{
    Block *block = heap->ready[size_class];
    if (block)
        heap->ready[size_class] = block->next;
    return block;
}

static void *refill_and_allocate(size_t size_class)
{
    Heap *heap = current == &no_heap ? adopt_heap() : current;
    if (!heap)
        return NULL;
    collect_posted(heap);
    /* The open page may have been posted to, or have come with an adopted heap. */
    if (!heap->ready[size_class] && !open_next_page(heap, size_class))
        return NULL;
    return take_block(heap, size_class);
}

OUT_OF_LINE static void *refill_or_panic(size_t size_class)
{
    void *block = refill_and_allocate(size_class);
    if (!block)
        REUSSIR_PANIC("allocation failed");
    return block;
}

void *__reussir_allocate_small(size_t size)
{
    size_t size_class = (size + GRAIN - 1) / GRAIN;
    Block *block = take_block(current, size_class);
    return RARELY(!block) ? refill_or_panic(size_class) : block;
}

void *__reussir_try_allocate(size_t alignment, size_t size)
{
    if (size > PTRDIFF_MAX / 2 || alignment > REUSSIR_LARGEST_ALIGNMENT)
        return NULL;
    /* Blocks start at a multiple of their size from an aligned header. */
    size = size == 0 ? alignment : (size + alignment - 1) & ~(alignment - 1);
    if (size > LARGEST_PAGED_SIZE)
        return allocate_large(size);
    Block *block = take_block(current, class_of(size));
    return block ? block : refill_and_allocate(class_of(size));
}

void __reussir_dealloc_unsized(void *memory)
{
    if (RARELY(!memory))
        return;
    Block *block = memory;
    Page *page = page_of(block);
    if (RARELY(page->heap != current)) {
        free_elsewhere(page, block);
        return;
    }
    if (current->open[page->size_class] == page) {
        block->next = current->ready[page->size_class];
        current->ready[page->size_class] = block;
        return;
    }
    block->next = page->free;
    page->free = block;
    if (RARELY(--page->countdown == 0))
        page_changed(page);
}

size_t __reussir_usable_size(const void *memory)
{
    return page_of(memory)->block_bytes;
}
