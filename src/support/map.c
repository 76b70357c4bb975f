/* Both tables probe linearly, and close the gap on removal, so there are no tombstones. */
#include "support/map.h"

enum {
    FIRST_CAPACITY = 16,
    SMALL_CAPACITY = 256,
};

uint64_t hash_bytes(uint64_t seed, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t hash = hash_mix(seed, size);
    uint64_t word;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_mix(hash, word);
    }
    for (word = 0; size != 0; size--)
        word = (word << 8) | *bytes++;
    return hash_mix(hash, word);
}

static bool is_crowded(size_t count, size_t capacity)
{
    return (count + 1) * 2 > capacity;
}

/* A small table grows in larger steps: its memory matters less than moving its entries. */
static size_t next_capacity(size_t capacity)
{
    return MAX(capacity * (capacity < SMALL_CAPACITY ? 4 : 2), FIRST_CAPACITY);
}

/* Probes land anywhere, so in a large table of small pages each would miss the TLB. A small table
 * is short-lived, and malloc() reuses the blocks that were just freed, where calloc() would not. */
static void *allocate_slots(size_t count, size_t size)
{
    size_t bytes = count * size;
    if (count <= SMALL_CAPACITY)
        return memset(xrealloc(NULL, count, size), 0, bytes);
    return bytes < HUGE_PAGE_SIZE ? xcalloc(count, size) : memset(xmalloc_huge(bytes), 0, bytes);
}

/* Whether the entry in slot `at`, whose probes start at `hash`, would still be found in `gap`. */
static bool may_fill_gap(uint64_t hash, size_t at, size_t gap, size_t mask)
{
    return ((at - hash) & mask) >= ((at - gap) & mask);
}

typedef struct MapSlot {
    const void *key;
    union {
        const void *pointer;
        int64_t number;
    } value;
} MapSlot;

/* The key's slot, or the empty one where it would go. The map has slots. */
static MapSlot *map_slot(const Map *map, const void *key)
{
    size_t mask = map->capacity - 1;
    size_t at = hash_pointer(0, key) & mask;
    while (map->slots[at].key && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static const MapSlot *map_find(const Map *map, const void *key)
{
    const MapSlot *slot = map && map->count != 0 ? map_slot(map, key) : NULL;
    return slot && slot->key ? slot : NULL;
}

static void map_grow(Map *map)
{
    Map old = *map;
    map->capacity = next_capacity(old.capacity);
    map->slots = allocate_slots(map->capacity, sizeof(MapSlot));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key)
            *map_slot(map, old.slots[i].key) = old.slots[i];
    }
    free(old.slots);
}

static MapSlot *map_claim(Map *map, const void *key)
{
    assert(key);
    if (is_crowded(map->count, map->capacity))
        map_grow(map);
    MapSlot *slot = map_slot(map, key);
    map->count += slot->key == NULL;
    slot->key = key;
    return slot;
}

bool map_has(const Map *map, const void *key)
{
    return map_find(map, key) != NULL;
}

void *map_get(const Map *map, const void *key)
{
    const MapSlot *slot = map_find(map, key);
    return slot ? (void *)slot->value.pointer : NULL;
}

int64_t map_get_int(const Map *map, const void *key)
{
    const MapSlot *slot = map_find(map, key);
    return slot ? slot->value.number : 0;
}

void map_put(Map *map, const void *key, const void *value)
{
    map_claim(map, key)->value.pointer = value;
}

void map_put_int(Map *map, const void *key, int64_t value)
{
    map_claim(map, key)->value.number = value;
}

bool map_add(Map *map, const void *key)
{
    size_t count = map->count;
    map_claim(map, key);
    return map->count != count;
}

void map_remove(Map *map, const void *key)
{
    const MapSlot *slot = map_find(map, key);
    if (!slot)
        return;
    size_t mask = map->capacity - 1;
    size_t gap = (size_t)(slot - map->slots);
    for (size_t at = (gap + 1) & mask; map->slots[at].key; at = (at + 1) & mask) {
        if (may_fill_gap(hash_pointer(0, map->slots[at].key), at, gap, mask)) {
            map->slots[gap] = map->slots[at];
            gap = at;
        }
    }
    map->slots[gap] = (MapSlot){0};
    map->count--;
}

void map_clear(Map *map)
{
    /* A map that once was large must not make every later clearing slow. */
    if (map->capacity > MAX(map->count * 8, SMALL_CAPACITY))
        map_free(map);
    else if (map->count != 0)
        memset(map->slots, 0, map->capacity * sizeof(MapSlot));
    map->count = 0;
}

void map_free(Map *map)
{
    free(map->slots);
    *map = (Map){0};
}

typedef struct HashSlot {
    uint64_t hash;
    const void *item;
} HashSlot;

void *hash_set_find(const HashSet *set, uint64_t hash, HashMatch matches, const void *key)
{
    if (set->count == 0)
        return NULL;
    size_t mask = set->capacity - 1;
    for (size_t at = hash & mask; set->slots[at].item; at = (at + 1) & mask) {
        if (set->slots[at].hash == hash && matches(set->slots[at].item, key))
            return (void *)set->slots[at].item;
    }
    return NULL;
}

static void hash_set_place(HashSet *set, HashSlot slot)
{
    size_t mask = set->capacity - 1;
    size_t at = slot.hash & mask;
    while (set->slots[at].item)
        at = (at + 1) & mask;
    set->slots[at] = slot;
}

void hash_set_add(HashSet *set, uint64_t hash, const void *item)
{
    if (is_crowded(set->count, set->capacity)) {
        HashSet old = *set;
        set->capacity = next_capacity(old.capacity);
        set->slots = allocate_slots(set->capacity, sizeof(HashSlot));
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.slots[i].item)
                hash_set_place(set, old.slots[i]);
        }
        free(old.slots);
    }
    hash_set_place(set, (HashSlot){hash, item});
    set->count++;
}

void hash_set_remove(HashSet *set, uint64_t hash, const void *item)
{
    size_t mask = set->capacity - 1;
    size_t gap = hash & mask;
    while (set->slots[gap].item != item) {
        assert(set->slots[gap].item);
        gap = (gap + 1) & mask;
    }
    for (size_t at = (gap + 1) & mask; set->slots[at].item; at = (at + 1) & mask) {
        if (may_fill_gap(set->slots[at].hash, at, gap, mask)) {
            set->slots[gap] = set->slots[at];
            gap = at;
        }
    }
    set->slots[gap] = (HashSlot){0};
    set->count--;
}

void hash_set_free(HashSet *set)
{
    free(set->slots);
    *set = (HashSet){0};
}
