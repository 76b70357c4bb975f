#include "support/vec.h"

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t old_capacity = *capacity;
    /* Most lists in an arena stay at one or two items, and spare room there is never freed. */
    *capacity = MAX(needed, MAX(old_capacity * 2, arena ? 1 : 8));
    if (!arena)
        return xrealloc(items, *capacity, item_size);

    void *grown = arena_take(arena, *capacity * item_size);
    return old_capacity == 0 ? grown : memcpy(grown, items, old_capacity * item_size);
}
