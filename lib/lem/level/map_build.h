/* Builds a map, whatever file it comes from, and tells what is in it. */
#ifndef BOARDTOOLS_LEM_LEVEL_MAP_BUILD_H
#define BOARDTOOLS_LEM_LEVEL_MAP_BUILD_H

#include "lem/level/layer.h"
#include "lem/level/names.h"

enum { MAP_LIST_LIMIT = 10000 };

enum lem_material { LEM_AIR, LEM_EARTH, LEM_STEEL, LEM_SAND, LEM_MATERIAL_COUNT };

enum { MAP_ZONE_KINDS = 4 };
extern const enum zone_kind lem_map_zone_kinds[MAP_ZONE_KINDS]; /* in the order of a map's zones */

struct lem_zone {
    enum zone_kind kind; /* exit, trap, water or fire */
    struct box box;      /* clipped to the map */
    int busy_frames;
};

/* To build a map: set its size and `walled`, begin, put and add what it has, and finish. Entrances
 * may come after that. */
bool lem_map_begin(struct lem_map *map, struct error *error);
bool lem_map_allow_sand(struct lem_map *map, struct error *error);
/* Once for a pixel. */
bool lem_map_put(struct lem_map *map, int x, int y, enum lem_material material,
                 struct error *error);
bool lem_map_add_entrance(struct lem_map *map, struct lem_entrance entrance, struct error *error);
/* The kinds must come in the order of lem_map_zone_kinds. */
bool lem_map_add_zone(struct lem_map *map, struct lem_zone zone, struct error *error);
bool lem_map_finish(struct lem_map *map, struct error *error);

const char *lem_map_zone_key(enum zone_kind kind); /* in JSON */
bool lem_map_paint_zones(const struct lem_map *map, enum zone_kind kind, struct lem_layer *layer,
                         struct error *error);
/* Makes the steel and the sand part of `solid`. Where they overlap, steel prevails. */
void lem_map_merge_solid(struct lem_map *map);
void lem_level_map_clear(struct lem_map *map);

static inline bool lem_map_has_sand(const struct lem_map *map)
{
    return map->sand.origin != NULL;
}

static inline enum lem_material lem_material_at(const struct lem_map *map, int x, int y)
{
    if (!layer_get(&map->solid, x, y))
        return LEM_AIR;
    if (layer_get(&map->steel, x, y))
        return LEM_STEEL;
    return lem_map_has_sand(map) && layer_get(&map->sand, x, y) ? LEM_SAND : LEM_EARTH;
}

static inline struct box map_box(const struct lem_map *map)
{
    return (struct box){0, 0, map->width, map->height};
}

#endif
