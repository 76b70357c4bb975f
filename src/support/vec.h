/* Growable arrays. A zeroed vector is empty and ready:
 *
 *     VEC(int) primes = {0};
 *     vec_push(&primes, 2);
 *     vec_free(&primes);
 *
 * The macros evaluate their first argument more than once. */
#ifndef RRC_SUPPORT_VEC_H
#define RRC_SUPPORT_VEC_H

#include "support/arena.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define VEC(T)           \
    struct {             \
        T *items;        \
        size_t count;    \
        size_t capacity; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

typedef VEC(int64_t) IntVec;
typedef VEC(const char *) Words;

NEVER_NULL void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t needed,
                          size_t item_size);

#define vec_reserve_in(arena, vec, needed)                                               \
    ((needed) > (vec)->capacity                                                          \
         ? (void)((vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, needed, \
                                          sizeof *(vec)->items))                         \
         : (void)0)
#define vec_reserve(vec, needed) vec_reserve_in(NULL, vec, needed)

/* Appends an item, which must not itself change the vector. A vector that grows with vec_push_in()
 * lives in that arena: always push to it that way, and never vec_free() it. */
#define vec_push_in(arena, vec, ...)                                                           \
    (vec_reserve_in(arena, vec, (vec)->count + 1), (vec)->items[(vec)->count] = (__VA_ARGS__), \
     (void)(vec)->count++)
#define vec_push(vec, ...) vec_push_in(NULL, vec, __VA_ARGS__)

#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_last(vec) ((vec)->items[(vec)->count - 1])
#define vec_free(vec) \
    (free((void *)(vec)->items), (vec)->items = NULL, (void)((vec)->count = (vec)->capacity = 0))

#endif
