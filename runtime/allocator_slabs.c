/* Blocks that are too large for a page. A slab is one mapping that holds blocks of one size; the
 * largest have one each. All threads share one pool of slabs. */
#include "allocator.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    SMALLEST_BASE = 1 << 12,
    STEPS = 8, /* Classes for each doubling of the size. */
    CLASSES = 51 * STEPS,
    LINE_BYTES = REUSSIR_LARGEST_ALIGNMENT,
    /* Arrays that are walked together should not share cache sets. So a class is this much more
     * than a round size, and a slab's first block has one of several offsets. */
    STAGGER_BYTES = 7 * LINE_BYTES,
    COLORS = 31,
    SLAB_HEADER_BYTES = 2 * HEADER_BYTES,
    LARGEST_OFFSET = SLAB_HEADER_BYTES + (COLORS * LINE_BYTES),
    MAX_CACHED_BYTES = 1 << 29,
};

typedef struct Slab {
    Page head;
    Pool *pool;
    char *fresh; /* The first block that has never been handed out. */
    size_t capacity, used, mapped_bytes;
} Slab;

_Static_assert(sizeof(Slab) <= SLAB_HEADER_BYTES, "the blocks follow the header");

struct Pool {
    pthread_mutex_t lock;
    Queue with_room[CLASSES];
    size_t capacities[CLASSES]; /* Of all the slabs of a class together. */
    size_t slab_count;
    size_t cached_bytes; /* In empty slabs. */
    size_t next_color;
};

static size_t class_of(size_t size)
{
    size_t size_class = 0, base = SMALLEST_BASE;
    for (size -= STAGGER_BYTES; size > 2 * base; base *= 2)
        size_class += STEPS;
    return size_class + ((size - base - 1) / (base / STEPS));
}

static size_t class_bytes(size_t size_class)
{
    size_t step = (size_t)SMALLEST_BASE / STEPS << (size_class / STEPS);
    return (step * (STEPS + 1 + (size_class % STEPS))) + STAGGER_BYTES;
}

/* ---- The system. These need the pool's lock. ---- */

/* What alignment wastes is given back at once, so that it counts against no limit. */
static void *map_aligned(size_t bytes)
{
    size_t unit = (size_t)sysconf(_SC_PAGESIZE);
    bytes = (bytes + unit - 1) & ~(unit - 1);
    size_t slack = CHUNK_BYTES - unit;
    char *start =
        mmap(NULL, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    size_t before = -(uintptr_t)start % CHUNK_BYTES;
    if (before != 0)
        munmap(start, before);
    if (before != slack)
        munmap(start + before + bytes, slack - before);
    return start + before;
}

static void remove_empty_slab(Pool *pool, Slab *slab)
{
    dequeue(&pool->with_room[slab->head.size_class], &slab->head);
    pool->capacities[slab->head.size_class] -= slab->capacity;
    pool->cached_bytes -= slab->mapped_bytes;
    pool->slab_count--;
}

static void unmap_empty_slabs(Pool *pool)
{
    for (size_t i = 0; i < CLASSES; i++) {
        for (Page *head = pool->with_room[i].first, *next; head; head = next) {
            Slab *slab = (Slab *)head;
            next = head->next;
            if (slab->used != 0)
                continue;
            remove_empty_slab(pool, slab);
            munmap(slab, slab->mapped_bytes);
        }
    }
}

static void *map_chunk(Pool *pool, size_t bytes, bool wants_huge_pages)
{
    void *chunk = map_aligned(bytes);
    if (!chunk) {
        unmap_empty_slabs(pool);
        chunk = map_aligned(bytes);
    }
#ifdef MADV_HUGEPAGE
    if (chunk && wants_huge_pages)
        madvise(chunk, bytes, MADV_HUGEPAGE);
#endif
    return chunk;
}

/* Each slab doubles its class, until the next block would start outside the chunk. */
static Slab *add_slab(Pool *pool, size_t size_class)
{
    size_t bytes = class_bytes(size_class), most = (CHUNK_BYTES - LARGEST_OFFSET) / bytes;
    size_t capacity = pool->capacities[size_class] < most ? pool->capacities[size_class] : most;
    capacity += capacity == 0;
    size_t offset = SLAB_HEADER_BYTES +
                    (pool->next_color++ * STAGGER_BYTES % (LARGEST_OFFSET - SLAB_HEADER_BYTES));
    size_t mapped_bytes = offset + (capacity * bytes);
    Slab *slab = map_chunk(pool, mapped_bytes, bytes >= HUGE_PAGE_BYTES);
    if (!slab)
        return NULL;
    *slab = (Slab){.head = {.size_class = (uint32_t)size_class, .block_bytes = bytes},
                   .pool = pool,
                   .fresh = (char *)slab + offset,
                   .capacity = capacity,
                   .mapped_bytes = mapped_bytes};
    enqueue(&pool->with_room[size_class], &slab->head);
    pool->capacities[size_class] += capacity;
    pool->cached_bytes += mapped_bytes;
    pool->slab_count++;
    return slab;
}

static FreeBlock *take_block(Pool *pool, Slab *slab)
{
    if (slab->used == 0)
        pool->cached_bytes -= slab->mapped_bytes;
    if (++slab->used == slab->capacity)
        dequeue(&pool->with_room[slab->head.size_class], &slab->head);
    FreeBlock *block = slab->head.free;
    if (block) {
        slab->head.free = block->next;
        return block;
    }
    slab->fresh += slab->head.block_bytes;
    return (FreeBlock *)(slab->fresh - slab->head.block_bytes);
}

/* ---- The interface ---- */

Pool *__reussir_create_pool(void)
{
    Pool *pool = calloc(1, sizeof(Pool));
    if (pool)
        pthread_mutex_init(&pool->lock, NULL);
    return pool;
}

pthread_mutex_t *__reussir_pool_lock(Pool *pool)
{
    return &pool->lock;
}

bool __reussir_free_idle_pool(Pool *pool)
{
    /* Another library may be freeing one of our blocks. */
    pthread_mutex_lock(&pool->lock);
    unmap_empty_slabs(pool);
    bool is_idle = pool->slab_count == 0;
    pthread_mutex_unlock(&pool->lock);
    if (is_idle) {
        pthread_mutex_destroy(&pool->lock);
        free(pool);
    }
    return is_idle;
}

void *__reussir_map_chunk(Pool *pool, size_t bytes, bool wants_huge_pages)
{
    pthread_mutex_lock(&pool->lock);
    void *chunk = map_chunk(pool, bytes, wants_huge_pages);
    pthread_mutex_unlock(&pool->lock);
    return chunk;
}

/* The slab that last got room is the likeliest to be in the cache. */
void *__reussir_allocate_large(Pool *pool, size_t size)
{
    size_t size_class = class_of(size);
    pthread_mutex_lock(&pool->lock);
    Slab *slab = (Slab *)pool->with_room[size_class].last;
    slab = slab ? slab : add_slab(pool, size_class);
    FreeBlock *block = slab ? take_block(pool, slab) : NULL;
    pthread_mutex_unlock(&pool->lock);
    return block;
}

/* An empty slab is kept for the next array of its size, which would otherwise fault all of its
 * pages in again. */
void __reussir_free_large(FreeBlock *block)
{
    Slab *slab = (Slab *)chunk_of(block);
    Pool *pool = slab->pool;
    pthread_mutex_lock(&pool->lock);
    block->next = slab->head.free;
    slab->head.free = block;
    if (!slab->head.is_queued)
        enqueue(&pool->with_room[slab->head.size_class], &slab->head);
    if (--slab->used == 0)
        pool->cached_bytes += slab->mapped_bytes;
    bool is_surplus = slab->used == 0 && pool->cached_bytes > MAX_CACHED_BYTES;
    if (is_surplus)
        remove_empty_slab(pool, slab);
    pthread_mutex_unlock(&pool->lock);
    if (is_surplus)
        munmap(slab, slab->mapped_bytes);
}
