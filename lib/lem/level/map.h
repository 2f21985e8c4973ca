/* The map of a level, as the simulator holds it. It is installed only because `struct level`
 * contains it: its members may change in any release. */
#ifndef BOARDTOOLS_LEM_LEVEL_MAP_H
#define BOARDTOOLS_LEM_LEVEL_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct lem_layer {   /* A bit for each pixel. A zeroed one can be freed. */
    uint8_t *origin; /* the byte of (0,0) */
    ptrdiff_t stride;
    int width, height;
};

struct lem_map {
    int width, height;
    bool walled;            /* The sides and the top are steel, in the margin of the layers. */
    struct lem_layer solid; /* earth, steel or sand */
    struct lem_layer steel;
    struct lem_layer sand;  /* zeroed if the map has none */
    struct lem_layer zoned; /* in a zone, or off the map and fatal */
    struct lem_entrance *entrances;
    struct lem_zone *zones; /* exits, traps, water, fire: the order in which they are tested */
    size_t entrance_count, zone_count, entrance_capacity, zone_capacity;
};

#endif
