/* A scope is the memory of one call of an exported function.
 *
 * Such a function takes and returns only numbers and arrays of them, and Reussir has no global
 * variables. So when it panics, all that it has allocated is garbage, and the scope frees that at
 * once. Compiled code needs no cleanup on the way. */
#ifndef REUSSIR_SCOPE_H
#define REUSSIR_SCOPE_H

#include "runtime.h"

enum {
    FIRST_SLOTS = 8,
};

/* A hash set. It starts zeroed, and must not be moved. */
typedef struct BlockSet {
    void **slots; /* NULL until the first block is added. */
    size_t count, capacity;
    void *first_slots[FIRST_SLOTS];
} BlockSet;

typedef struct Scope {
    BlockSet blocks;           /* The live blocks that are not in `heap`. */
    struct Heap *heap, *outer; /* For the page allocator: the scope's own, and the thread's. */
} Scope;

static inline bool is_external(const void *box)
{
    return ((uintptr_t)box & REUSSIR_EXTERNAL_BIT) != 0;
}

/* If `memory` is an external box, marks it as dead and returns true. No allocator owns one. */
static inline bool free_if_external(void *memory)
{
    if (is_external(memory))
        *(uint32_t *)memory = 0;
    return is_external(memory);
}

#pragma GCC visibility push(hidden)

/* ---- scope.c ---- */

/* Adds a new block, which may be NULL, and returns it. If there is no memory for that, frees it and
 * returns NULL. */
void *__reussir_remember_block(BlockSet *set, void *block);
/* Does nothing if the set does not hold it. */
void __reussir_forget_block(BlockSet *set, const void *block);
/* Frees the set, and with `is_garbage` its blocks too. No scope may be current. */
void __reussir_free_block_set(BlockSet *set, bool is_garbage);

/* ---- Each allocator defines these ---- */

/* Makes a zeroed scope the thread's current one. Returns false if there is no memory. */
bool __reussir_enter_scope(Scope *scope);
/* While a scope is not current, the thread allocates as if it had not entered it. */
void __reussir_set_scope_current(Scope *scope, bool is_current);
/* With `is_garbage`, frees all that is still allocated in it. Otherwise that must be only blocks
 * from __reussir_allocate_array(), which outlive the scope. */
void __reussir_leave_scope(Scope *scope, bool is_garbage);

/* ---- memory.c ---- */

/* Forgets the boxes that wait for __reussir_drop_later(), whose frame a panic has left. */
void __reussir_abandon_drops(void);

#pragma GCC visibility pop

#endif
