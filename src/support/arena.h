/* An arena hands out memory by advancing a pointer and frees it all at once.
 * A zeroed Arena is empty and ready. */
#ifndef RRC_SUPPORT_ARENA_H
#define RRC_SUPPORT_ARENA_H

#include "support/base.h"

typedef struct ArenaChunk ArenaChunk;

typedef struct Arena {
    ArenaChunk *chunk;
    char *next;  /* The first free byte of `chunk`. */
    size_t room; /* How many bytes are free from `next` on. */
    /* The arena is seldom or never rewound, so its large chunks are worth putting in huge pages. */
    bool is_lasting;
} Arena;

/* The slow path of arena_take(). Nothing else calls it. */
void arena_add_chunk(Arena *arena, size_t needed);

/* Uninitialized memory, aligned for pointers and 64-bit numbers. */
static inline void *arena_take(Arena *arena, size_t size)
{
    size = align_up(size, sizeof(uint64_t));
    if (size >= arena->room)
        arena_add_chunk(arena, size);
    char *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

/* The same, zeroed. */
static inline void *arena_allocate(Arena *arena, size_t size)
{
    return memset(arena_take(arena, size), 0, size);
}

NEVER_NULL void *arena_copy(Arena *arena, const void *data, size_t size);
/* A copy of `length` bytes with a NUL after them. */
NEVER_NULL char *arena_string(Arena *arena, const char *data, size_t length);
NEVER_NULL PRINTF_LIKE(2, 3) char *arena_format(Arena *arena, const char *format, ...);

#define ARENA_NEW(arena, T) ((T *)arena_allocate(arena, sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_allocate(arena, sizeof(T) * (count)))

/* Frees what was allocated since `mark`, an earlier copy of the arena. */
void arena_rewind(Arena *arena, Arena mark);
void arena_free(Arena *arena);

#endif
