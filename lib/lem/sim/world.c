#include "lem/sim/world.h"

#include <stdlib.h>

#include "base/memory.h"

enum { FIELD_HEIGHT = FIELD_ABOVE + 1 + FIELD_BELOW };

bool lem_world_init(struct world *world, const struct level_map *map, struct error *error)
{
    world->map = map;
    world->ready_at = bt_allocate(map->zone_count + 1, sizeof *world->ready_at, error);
    return world->ready_at && lem_layer_init_copy(&world->solid, &map->solid, error) &&
           lem_layer_init(&world->turns[0], map->width, map->height, error) &&
           lem_layer_init(&world->turns[1], map->width, map->height, error);
}

void lem_world_clear(struct world *world)
{
    lem_layer_free(&world->solid);
    lem_layer_free(&world->turns[0]);
    lem_layer_free(&world->turns[1]);
    free(world->journal);
    free(world->ready_at);
    *world = (struct world){0};
}

static void apply(struct world *world, struct change change)
{
    world->revision++;
    layer_store(change.byte, layer_load(change.byte) ^ change.flipped);
}

/* Flips the pixel (x, y + i) for each bit i. */
static void flip(struct world *world, struct layer *layer, int x, int y, uint64_t bits)
{
    struct error ignored;
    if (!RESERVE(world->journal, world->journal_capacity, world->changes + 1, &ignored)) {
        world->out_of_memory = true;
        return;
    }
    struct change change = {layer_byte(layer, x, y), bits << (y & 7)};
    world->journal[world->changes++] = change;
    apply(world, change);
}

void lem_world_rewind(struct world *world, size_t changes)
{
    while (world->changes > changes)
        apply(world, world->journal[--world->changes]);
}

bool lem_world_cut(struct world *world, int x, int top, int bottom)
{
    int count = bottom - top + 1;
    uint64_t earth = layer_column(&world->solid, x, top, count) &
                     ~layer_column(&world->map->steel, x, top, count);
    if (earth)
        flip(world, &world->solid, x, top, earth);
    return earth != 0;
}

void lem_world_lay(struct world *world, int x, int y)
{
    if (box_contains(map_box(world->map), x, y) && !world_solid(world, x, y))
        flip(world, &world->solid, x, y, 1);
}

void lem_world_toggle_field(struct world *world, int x, int y)
{
    for (int away = FIELD_NEAR; away <= FIELD_FAR; away++) {
        flip(world, &world->turns[0], x + away, y - FIELD_ABOVE, (1 << FIELD_HEIGHT) - 1);
        flip(world, &world->turns[1], x - away, y - FIELD_ABOVE, (1 << FIELD_HEIGHT) - 1);
    }
}

bool lem_world_field_fits(const struct world *world, int x, int y)
{
    for (int column = x - FIELD_FAR; column <= x + FIELD_FAR; column++)
        if (layer_column(&world->turns[0], column, y - FIELD_ABOVE, FIELD_HEIGHT) ||
            layer_column(&world->turns[1], column, y - FIELD_ABOVE, FIELD_HEIGHT))
            return false;
    return true;
}
