#include "support/arena.h"

#include "support/text.h"

/* Chunks double, so that a small arena stays small and a large one makes few calls to malloc(). */
enum {
    FIRST_CHUNK_SIZE = 1 << 12,
    LARGEST_CHUNK_SIZE = 1 << 20,
    LARGEST_HUGE_CHUNK_SIZE = 4 * HUGE_PAGE_SIZE,
};

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size; /* With this header. */
    uint64_t bytes[];
};

void arena_add_chunk(Arena *arena, size_t needed)
{
    size_t largest = arena->is_lasting ? LARGEST_HUGE_CHUNK_SIZE : LARGEST_CHUNK_SIZE;
    size_t size = arena->chunk ? MIN(arena->chunk->size * 2, largest) : FIRST_CHUNK_SIZE;
    size = MAX(size, sizeof(ArenaChunk) + needed);
    ArenaChunk *chunk =
        arena->is_lasting && size >= HUGE_PAGE_SIZE ? xmalloc_huge(size) : xmalloc(size);
    *chunk = (ArenaChunk){arena->chunk, size};
    *arena = (Arena){chunk, (char *)chunk->bytes, size - sizeof(ArenaChunk), arena->is_lasting};
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_take(arena, size);
    return size == 0 ? copy : memcpy(copy, data, size);
}

char *arena_string(Arena *arena, const char *data, size_t length)
{
    char *copy = arena_take(arena, length + 1);
    if (length != 0)
        memcpy(copy, data, length);
    copy[length] = '\0';
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_string(arena, text.data, text.length);
    text_free(&text);
    return copy;
}

void arena_rewind(Arena *arena, Arena mark)
{
    while (arena->chunk != mark.chunk) {
        ArenaChunk *previous = arena->chunk->previous;
        free(arena->chunk);
        arena->chunk = previous;
    }
    *arena = mark;
}

void arena_free(Arena *arena)
{
    arena_rewind(arena, (Arena){0});
}
