#include "support/vec.h"

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t old_capacity = *capacity;
    *capacity = MAX(needed, MAX(old_capacity * 2, arena ? 4 : 8));
    if (!arena)
        return xrealloc(items, *capacity, item_size);

    void *grown = arena_take(arena, *capacity * item_size);
    return old_capacity == 0 ? grown : memcpy(grown, items, old_capacity * item_size);
}
