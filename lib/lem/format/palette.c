#include "lem/format/palette.h"

#include <stdlib.h>

#include "base/memory.h"

uint32_t lem_ink_colour(uint8_t ink)
{
    enum { EARTH = 0x8B5A2B };
    static const uint32_t materials[] = {
        [LEM_AIR] = EARTH, [LEM_EARTH] = EARTH, [LEM_STEEL] = 0x808080, [LEM_SAND] = 0xEECC88};
    static const uint32_t marks[] = {
        [MARK_EXIT] = 0x00FF00, [MARK_TRAP] = 0xFF00FF,     [MARK_WATER] = 0x0000FF,
        [MARK_FIRE] = 0xFF0000, [MARK_ENTRANCE] = 0xFFFF00, [MARK_LEFT_ENTRANCE] = 0xFFAA33};
    enum lem_mark mark = lem_ink_mark(ink);
    enum lem_material material = lem_ink_material(ink);
    if (lem_ink_is_pure(ink))
        return mark && material == LEM_AIR ? marks[mark] : EARTH;
    if (!mark)
        return materials[material];
    /* Adding 3 makes each shade one that nobody picks by chance. */
    uint32_t shade = 0;
    for (int shift = 0; shift < 24; shift += 8)
        shade |= ((marks[mark] >> shift & 0xFF) * (7 - material) / 8 + 3) << shift;
    return shade;
}

static void set_mark(const struct lem_map *map, uint8_t *inks, int x, int y, enum lem_mark mark)
{
    uint8_t *ink = &inks[(size_t)y * (size_t)map->width + (size_t)x];
    *ink = lem_ink(mark, lem_ink_material(*ink));
}

static bool mark_zones(const struct lem_map *map, uint8_t *inks, enum lem_mark mark,
                       struct error *error)
{
    struct lem_layer layer = {0};
    bool ok = lem_layer_init(&layer, map->width, map->height, error) &&
              lem_map_paint_zones(map, lem_map_zone_kinds[mark - MARK_EXIT], &layer, error);
    for (int x = 0; ok && x < map->width; x++)
        for (int y = 0; (y = lem_layer_next_row(&layer, x, y, true)) < map->height; y++)
            set_mark(map, inks, x, y, mark);
    lem_layer_free(&layer);
    return ok;
}

uint8_t *lem_map_inks(const struct lem_map *map, struct error *error)
{
    uint8_t *inks = bt_allocate((size_t)map->width, (size_t)map->height, error), *ink = inks;
    if (!inks)
        return NULL;
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            *ink++ = lem_ink(MARK_NONE, lem_material_at(map, x, y));
    for (enum lem_mark mark = MARK_FIRE; mark >= MARK_EXIT; mark--) {
        if (!mark_zones(map, inks, mark, error)) {
            free(inks);
            return NULL;
        }
    }
    for (size_t i = 0; i < map->entrance_count; i++) {
        const struct lem_entrance *entrance = &map->entrances[i];
        set_mark(map, inks, entrance->x, entrance->y,
                 entrance->facing > 0 ? MARK_ENTRANCE : MARK_LEFT_ENTRANCE);
    }
    return inks;
}
