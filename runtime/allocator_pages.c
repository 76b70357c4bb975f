/* An allocator for programs that make and free small boxes all the time.
 *
 * Memory comes in aligned pages, each cut into blocks of one size, so a block's address leads to
 * its page. A freed block goes on the list of its own page, and allocation drains one page's list
 * at a time. Boxes that are made together therefore lie together, however old the heap is: with one
 * list for each size, they end up scattered and every access misses the cache. A box that dies
 * young is the next to be handed out, so it leaves no gap between those that last.
 *
 * Each thread has a heap of its own, and takes no lock for a small block. A block that another
 * thread frees is posted to its heap.
 *
 * A scope has a heap of its own too, so its small boxes cost no more than any others, and a panic
 * frees them by unmapping that heap. Its arrays may outlive it, and come from the thread's heap. */
#include "allocator.h"

#include <stdlib.h>
#include <sys/mman.h>

#ifdef __GNUC__
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define OUT_OF_LINE __attribute__((noinline))
#else
#define RARELY(condition) (condition)
#define OUT_OF_LINE
#endif

/* A thread starts with a heap that has nothing, so that the fast paths need no other test. */
static Heap no_heap;
_Thread_local Heap *__reussir_heap_v2 = &no_heap;
#define current __reussir_heap_v2

/* Executables hold copies of the two fast paths: see src/lower/emit_llvm/allocator.ll. What they
 * rely on may change only with the number in the name above, so that a mismatch fails to link. */
_Static_assert(offsetof(Heap, ready) == 0 && offsetof(Heap, open) == 182 * sizeof(void *) &&
                   offsetof(Page, free) == 0 && offsetof(Page, heap) == sizeof(void *) &&
                   offsetof(Page, countdown) == 2 * sizeof(void *) && PAGE_BYTES == 65536 &&
                   GRAIN == 8,
               "the compiler's copies of the fast paths must change too");

_Static_assert(sizeof(Page) <= HEADER_BYTES, "the blocks follow the header");

static Page *page_of(const void *block)
{
    return (Page *)((const char *)block - ((uintptr_t)block % PAGE_BYTES));
}

static size_t class_of(size_t size)
{
    if (size <= REUSSIR_LARGEST_SMALL_SIZE)
        return (size + GRAIN - 1) / GRAIN;
    uint32_t aligned =
        (uint32_t)(size + REUSSIR_LARGEST_ALIGNMENT - 1) & -REUSSIR_LARGEST_ALIGNMENT;
    return SMALL_CLASSES + MAX_MEDIUM_BLOCKS - (PAGE_ROOM / aligned);
}

static size_t class_bytes(size_t size_class)
{
    if (size_class < SMALL_CLASSES)
        return size_class == 0 ? GRAIN : size_class * GRAIN;
    size_t blocks = SMALL_CLASSES + MAX_MEDIUM_BLOCKS - size_class;
    return (PAGE_ROOM / blocks) & -(size_t)REUSSIR_LARGEST_ALIGNMENT;
}

/* ---- Pages ---- */

static size_t block_count(const Page *page)
{
    return PAGE_ROOM / page->block_bytes;
}

OUT_OF_LINE static void page_changed(Page *page)
{
    Heap *heap = page->heap;
    Queue *queue = &heap->queues[page->size_class];
    if (page->is_queued) {
        dequeue(queue, page);
        page->next = heap->empty_pages;
        heap->empty_pages = page;
        heap->pages_in_use--;
        return;
    }
    page->countdown = (uint32_t)block_count(page) - 1;
    enqueue(queue, page);
}

static bool add_chunk(Heap *heap)
{
    /* A small program is spared the cost of a huge page. */
    Page *chunk = __reussir_map_chunk(heap->pool, CHUNK_BYTES, heap->latest_chunk != NULL);
    if (!chunk)
        return false;
    chunk->older_chunk = heap->latest_chunk;
    heap->latest_chunk = chunk;
    heap->fresh = (char *)chunk;
    heap->fresh_end = heap->fresh + CHUNK_BYTES;
    return true;
}

static Page *take_empty_page(Heap *heap)
{
    Page *page = heap->empty_pages;
    if (page) {
        heap->empty_pages = page->next;
        return page;
    }
    if (heap->fresh == heap->fresh_end && !add_chunk(heap))
        return NULL;
    page = (Page *)heap->fresh;
    page->heap = heap;
    heap->fresh += PAGE_BYTES;
    return page;
}

/* Its blocks are listed in the order of their addresses. Other threads may be reading its heap. */
static void format_page(Page *page, size_t size_class)
{
    size_t bytes = class_bytes(size_class);
    char *block = (char *)page + HEADER_BYTES;
    page->free = (FreeBlock *)block;
    page->size_class = (uint32_t)size_class;
    page->block_bytes = bytes;
    for (size_t i = block_count(page); i > 1; i--, block += bytes)
        ((FreeBlock *)block)->next = (FreeBlock *)(block + bytes);
    ((FreeBlock *)block)->next = NULL;
}

static inline void free_here(Heap *heap, FreeBlock *block)
{
    Page *page = page_of(block);
    if (heap->open[page->size_class] == page) {
        block->next = heap->ready[page->size_class];
        heap->ready[page->size_class] = block;
        return;
    }
    block->next = page->free;
    page->free = block;
    if (RARELY(--page->countdown == 0))
        page_changed(page);
}

/* ---- Threads ---- */

/* NULL if there is no memory for one. */
static Heap *own_heap(void)
{
    Heap *heap = current == &no_heap ? __reussir_adopt_heap() : current;
    if (heap)
        current = heap;
    return heap;
}

OUT_OF_LINE static void free_elsewhere(Heap *owner, FreeBlock *block)
{
    Scope *scope = current->scope;
    if (scope)
        __reussir_forget_block(&scope->blocks, block);
    if (!owner) {
        __reussir_free_large(block);
        return;
    }
    if (scope && owner == scope->outer) {
        free_here(owner, block);
        return;
    }
    FreeBlock *first = atomic_load(&owner->posted);
    do
        block->next = first;
    while (!atomic_compare_exchange_weak(&owner->posted, &first, block));
}

static void collect_posted(Heap *heap)
{
    FreeBlock *block = atomic_load(&heap->posted) ? atomic_exchange(&heap->posted, NULL) : NULL;
    while (block) {
        FreeBlock *next = block->next;
        free_here(heap, block);
        block = next;
    }
}

/* An open page stays in use when it is empty. */
static bool is_idle(const Heap *heap)
{
    size_t empty_open_pages = 0;
    for (size_t i = 0; i < PAGED_CLASSES; i++) {
        size_t ready = 0;
        for (const FreeBlock *block = heap->ready[i]; block; block = block->next)
            ready++;
        empty_open_pages += heap->open[i] && ready == block_count(heap->open[i]);
    }
    return empty_open_pages == heap->pages_in_use;
}

/* Its spares go with it. */
static void free_heap(Heap *heap)
{
    for (Heap *spare; heap; heap = spare) {
        spare = heap->spare;
        for (Page *chunk = heap->latest_chunk, *older; chunk; chunk = older) {
            older = chunk->older_chunk;
            munmap(chunk, CHUNK_BYTES);
        }
        free(heap);
    }
}

bool __reussir_free_idle_heap(Heap *heap)
{
    collect_posted(heap);
    if (!is_idle(heap))
        return false;
    if (current == heap)
        current = &no_heap;
    free_heap(heap);
    return true;
}

/* ---- Scopes ---- */

bool __reussir_enter_scope(Scope *scope)
{
    Heap *outer = own_heap();
    Heap *heap = !outer ? NULL : outer->spare ? outer->spare : calloc(1, sizeof(Heap));
    if (!heap)
        return false;
    outer->spare = heap->spare;
    heap->spare = NULL;
    heap->pool = outer->pool;
    heap->scope = scope;
    scope->outer = outer;
    current = scope->heap = heap;
    return true;
}

void __reussir_set_scope_current(Scope *scope, bool is_current)
{
    current = is_current ? scope->heap : scope->outer;
}

void __reussir_leave_scope(Scope *scope, bool is_garbage)
{
    if (!scope->heap)
        return;
    current = scope->outer;
    __reussir_free_block_set(&scope->blocks, is_garbage);
    if (is_garbage) {
        free_heap(scope->heap);
    } else {
        scope->heap->spare = current->spare;
        current->spare = scope->heap;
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
        format_page(page, size_class);
        heap->pages_in_use++;
    }
    heap->open[size_class] = page;
    heap->ready[size_class] = page->free;
    page->free = NULL;
    page->countdown = 1;
    return true;
}

static FreeBlock *take_block(Heap *heap, size_t size_class)
{
    FreeBlock *block = heap->ready[size_class];
    if (block)
        heap->ready[size_class] = block->next;
    return block;
}

static void *refill_and_allocate(size_t size_class)
{
    Heap *heap = own_heap();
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
    FreeBlock *block = take_block(current, size_class);
    return RARELY(!block) ? refill_or_panic(size_class) : block;
}

static void *allocate_rounded(size_t size)
{
    if (size > LARGEST_PAGED_SIZE)
        return own_heap() ? __reussir_allocate_large(current->pool, size) : NULL;
    FreeBlock *block = take_block(current, class_of(size));
    return block ? block : refill_and_allocate(class_of(size));
}

OUT_OF_LINE static void *allocate_outside(Scope *scope, size_t size)
{
    current = scope->outer;
    void *block = allocate_rounded(size);
    current = scope->heap;
    return __reussir_remember_block(&scope->blocks, block);
}

void *__reussir_try_allocate(size_t alignment, size_t size)
{
    if (size > PTRDIFF_MAX / 2 || alignment > REUSSIR_LARGEST_ALIGNMENT)
        return NULL;
    /* Blocks start at a multiple of their size from an aligned header. */
    size = size == 0 ? alignment : (size + alignment - 1) & ~(alignment - 1);
    if (RARELY(current->scope) &&
        (size > LARGEST_PAGED_SIZE || alignment == REUSSIR_LARGEST_ALIGNMENT))
        return allocate_outside(current->scope, size);
    return allocate_rounded(size);
}

void __reussir_dealloc_unsized(void *memory)
{
    if (RARELY(!memory || free_if_external(memory)))
        return;
    Heap *owner = chunk_of(memory)->heap;
    if (RARELY(owner != current))
        free_elsewhere(owner, memory);
    else
        free_here(owner, memory);
}

size_t __reussir_usable_size(const void *memory)
{
    return (chunk_of(memory)->heap ? page_of(memory) : chunk_of(memory))->block_bytes;
}
