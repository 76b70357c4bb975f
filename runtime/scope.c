/* The set of a scope's blocks: open addressing, at most half full. */
#include "scope.h"

#include <stdlib.h>

static size_t home_of(const BlockSet *set, const void *block)
{
    uint64_t mixed = (uintptr_t)block * UINT64_C(0x9E3779B97F4A7C15);
    return (size_t)(mixed >> 32) & (set->capacity - 1);
}

/* The slot that holds the block, or else the empty one where it belongs. */
static size_t slot_of(const BlockSet *set, const void *block)
{
    size_t slot = home_of(set, block);
    while (set->slots[slot] && set->slots[slot] != block)
        slot = (slot + 1) & (set->capacity - 1);
    return slot;
}

static void free_slots(const BlockSet *set, void **slots)
{
    if (slots != set->first_slots)
        free((void *)slots);
}

static bool grow(BlockSet *set)
{
    void **old = set->slots;
    size_t old_capacity = set->capacity;
    void **slots = old ? (void **)calloc(2 * old_capacity, sizeof(void *)) : set->first_slots;
    if (!slots)
        return false;
    set->slots = slots;
    set->capacity = old ? 2 * old_capacity : FIRST_SLOTS;
    for (size_t i = 0; old && i < old_capacity; i++) {
        if (old[i])
            slots[slot_of(set, old[i])] = old[i];
    }
    free_slots(set, old);
    return true;
}

void *__reussir_remember_block(BlockSet *set, void *block)
{
    if (!block || (2 * set->count >= set->capacity && !grow(set))) {
        __reussir_dealloc_unsized(block);
        return NULL;
    }
    set->slots[slot_of(set, block)] = block;
    set->count++;
    return block;
}

void __reussir_forget_block(BlockSet *set, const void *block)
{
    if (set->count == 0)
        return;
    size_t hole = slot_of(set, block), mask = set->capacity - 1;
    set->count -= set->slots[hole] != NULL;
    set->slots[hole] = NULL;
    /* A later block moves back if the hole would cut it off from its home. */
    for (size_t slot = (hole + 1) & mask; set->slots[slot]; slot = (slot + 1) & mask) {
        if (((slot - home_of(set, set->slots[slot])) & mask) < ((slot - hole) & mask))
            continue;
        set->slots[hole] = set->slots[slot];
        set->slots[slot] = NULL;
        hole = slot;
    }
}

void __reussir_free_block_set(BlockSet *set, bool is_garbage)
{
    for (size_t i = 0; is_garbage && i < set->capacity; i++)
        __reussir_dealloc_unsized(set->slots[i]);
    free_slots(set, set->slots);
}
