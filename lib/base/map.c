#include "base/map.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"

struct map_slot {
    struct map_key key;
    uint64_t value_plus_one; /* 0 in a free slot */
};

/* The key's slot, or the free one where it belongs. */
static struct map_slot *probe(const struct map *map, struct map_key key)
{
    for (size_t i = hash_pair(hash_mix(key.first), key.second);; i++) {
        struct map_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->value_plus_one ||
            (slot->key.first == key.first && slot->key.second == key.second))
            return slot;
    }
}

bool bt_map_get(const struct map *map, struct map_key key, uint64_t *value)
{
    uint64_t found = map->count ? probe(map, key)->value_plus_one : 0;
    if (found)
        *value = found - 1;
    return found;
}

static bool grow(struct map *map, struct error *error)
{
    struct map larger = {.count = map->count, .capacity = MAX(16, 2 * map->capacity)};
    larger.slots = bt_allocate(larger.capacity, sizeof *larger.slots, error);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value_plus_one)
            *probe(&larger, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = larger;
    return true;
}

bool bt_map_put(struct map *map, struct map_key key, uint64_t value, struct error *error)
{
    if (3 * map->count >= 2 * map->capacity && !grow(map, error))
        return false;
    struct map_slot *slot = probe(map, key);
    map->count += !slot->value_plus_one;
    *slot = (struct map_slot){key, value + 1};
    return true;
}

void bt_map_clear(struct map *map)
{
    free(map->slots);
    *map = (struct map){0};
}
