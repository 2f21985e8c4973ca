#include "lem/level/map_build.h"

#include <stdlib.h>

#include "base/memory.h"
#include "lem/level/box_sweep.h"

const enum zone_kind lem_map_zone_kinds[MAP_ZONE_KINDS] = {ZONE_EXIT, ZONE_TRAP, ZONE_WATER,
                                                           ZONE_FIRE};

bool lem_map_begin(struct lem_map *map, struct error *error)
{
    return lem_layer_init(&map->solid, map->width, map->height, error) &&
           lem_layer_init(&map->steel, map->width, map->height, error) &&
           lem_layer_init(&map->zoned, map->width, map->height, error);
}

bool lem_map_allow_sand(struct lem_map *map, struct error *error)
{
    return lem_map_has_sand(map) || lem_layer_init(&map->sand, map->width, map->height, error);
}

bool lem_map_put(struct lem_map *map, int x, int y, enum lem_material material, struct error *error)
{
    struct lem_layer *const layers[] = {
        [LEM_EARTH] = &map->solid, [LEM_STEEL] = &map->steel, [LEM_SAND] = &map->sand};
    if (material == LEM_SAND && !lem_map_allow_sand(map, error))
        return false;
    if (material != LEM_AIR)
        lem_layer_toggle_column(layers[material], x, y, 1);
    return true;
}

bool lem_map_add_entrance(struct lem_map *map, struct lem_entrance entrance, struct error *error)
{
    if (map->entrance_count == LEMMING_LIMIT)
        return FAIL(error, "a map may have only %d entrances", LEMMING_LIMIT);
    if (!RESERVE(map->entrances, map->entrance_capacity, map->entrance_count + 1, error))
        return false;
    map->entrances[map->entrance_count++] = entrance;
    return true;
}

const char *lem_map_zone_key(enum zone_kind kind)
{
    static const char *const keys[] = {
        [ZONE_EXIT] = "exits", [ZONE_TRAP] = "traps", [ZONE_WATER] = "water", [ZONE_FIRE] = "fire"};
    return keys[kind];
}

bool lem_map_add_zone(struct lem_map *map, struct lem_zone zone, struct error *error)
{
    if (map->zone_count >= MAP_LIST_LIMIT &&
        map->zones[map->zone_count - MAP_LIST_LIMIT].kind == zone.kind)
        return FAIL(error, "the map's %s would take more than %d rectangles",
                    lem_map_zone_key(zone.kind), MAP_LIST_LIMIT);
    if (!RESERVE(map->zones, map->zone_capacity, map->zone_count + 1, error))
        return false;
    map->zones[map->zone_count++] = zone;
    return true;
}

bool lem_map_paint_zones(const struct lem_map *map, enum zone_kind kind, struct lem_layer *layer,
                         struct error *error)
{
    struct box_sweep sweep = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < map->zone_count; i++)
        if (map->zones[i].kind == kind)
            ok = lem_box_sweep_add(&sweep, map->zones[i].box, error);
    ok = ok && lem_box_sweep_fill(&sweep, layer, error);
    lem_box_sweep_clear(&sweep);
    return ok;
}

/* Fills the margin, but for `gap` columns at each side of the map. */
static void fill_sides_and_top(struct lem_layer *layer, int gap)
{
    const int margin = LAYER_MARGIN, height = layer->height + 2 * margin;
    lem_layer_fill(layer, (struct box){-margin, -margin, margin - gap, height});
    lem_layer_fill(layer, (struct box){layer->width + gap, -margin, margin - gap, height});
    lem_layer_fill(layer, (struct box){-gap, -margin, layer->width + 2 * gap, margin});
}

static void paint_edges(struct lem_map *map)
{
    if (map->walled)
        fill_sides_and_top(&map->steel, 0);
    /* A walker turns inside the first column of a wall, so that column is not fatal. */
    fill_sides_and_top(&map->zoned, map->walled ? 1 : 0);
    lem_layer_fill(&map->zoned, (struct box){-1, map->height, map->width + 2, LAYER_MARGIN});
}

bool lem_map_finish(struct lem_map *map, struct error *error)
{
    for (size_t i = 0; i < MAP_ZONE_KINDS; i++)
        if (!lem_map_paint_zones(map, lem_map_zone_kinds[i], &map->zoned, error))
            return false;
    paint_edges(map);
    lem_map_merge_solid(map);
    return true;
}

void lem_map_merge_solid(struct lem_map *map)
{
    lem_layer_add(&map->solid, &map->steel);
    if (lem_map_has_sand(map)) {
        lem_layer_subtract(&map->sand, &map->steel);
        lem_layer_add(&map->solid, &map->sand);
    }
}

void lem_level_map_clear(struct lem_map *map)
{
    lem_layer_free(&map->solid);
    lem_layer_free(&map->steel);
    lem_layer_free(&map->sand);
    lem_layer_free(&map->zoned);
    free(map->entrances);
    free(map->zones);
    *map = (struct lem_map){0};
}
