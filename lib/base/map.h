/* A hash map from two words to one. A zeroed struct is an empty map. */
#ifndef BOARDTOOLS_BASE_MAP_H
#define BOARDTOOLS_BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

#include "base/fail.h"

struct map_key {
    uint64_t first, second;
};

struct map {
    struct map_slot *slots;
    size_t count, capacity;
};

/* Leaves `*value` alone if the key is absent. */
bool bt_map_get(const struct map *map, struct map_key key, uint64_t *value);
/* Adds or replaces. The value may be anything but UINT64_MAX. */
bool bt_map_put(struct map *map, struct map_key key, uint64_t value, struct error *error);
void bt_map_clear(struct map *map); /* Frees its memory; the map is then empty. */

#endif
