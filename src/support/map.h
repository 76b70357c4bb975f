/* Hash tables. A zeroed table is empty and ready.
 *
 * Neither kind can be iterated, so that no output can come to depend on addresses. Keep a vector
 * beside the table where order matters. */
#ifndef RRC_SUPPORT_MAP_H
#define RRC_SUPPORT_MAP_H

#include "support/text.h"

uint64_t hash_bytes(uint64_t seed, const void *data, size_t size);

static inline uint64_t hash_mix(uint64_t seed, uint64_t word)
{
    uint64_t mixed = (seed ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return mixed ^ (mixed >> 32);
}

static inline uint64_t hash_pointer(uint64_t seed, const void *pointer)
{
    return hash_mix(seed, (uintptr_t)pointer);
}

/* A map from pointers, compared by address, to pointers or numbers. Keys are not NULL. */
typedef struct Map {
    struct MapSlot *slots;
    size_t count;
    size_t capacity;
} Map;

bool map_has(const Map *map, const void *key);
/* NULL or 0 if the key is absent. */
void *map_get(const Map *map, const void *key);
int64_t map_get_int(const Map *map, const void *key);
void map_put(Map *map, const void *key, const void *value);
void map_put_int(Map *map, const void *key, int64_t value);
/* For use as a set: adds `key`, and returns whether it was new. */
bool map_add(Map *map, const void *key);
void map_remove(Map *map, const void *key);
void map_clear(Map *map);
void map_free(Map *map);

/* A set of objects that are compared by content. The caller supplies the hashes. */
typedef struct HashSet {
    struct HashSlot *slots;
    size_t count;
    size_t capacity;
} HashSet;

typedef bool (*HashMatch)(const void *item, const void *key);

void *hash_set_find(const HashSet *set, uint64_t hash, HashMatch matches, const void *key);
void hash_set_add(HashSet *set, uint64_t hash, const void *item);
/* Removes the item with that address, which was added under `hash`. */
void hash_set_remove(HashSet *set, uint64_t hash, const void *item);
void hash_set_free(HashSet *set);

#endif
