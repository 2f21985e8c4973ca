#include "lem/sim/world.h"

#include <stdlib.h>

#include "base/memory.h"

enum { FIELD_HEIGHT = FIELD_ABOVE + 1 + FIELD_BELOW };

bool lem_world_init(struct lem_world *world, const struct lem_map *map, struct error *error)
{
    world->map = map;
    world->ready_at = bt_allocate(map->zone_count + 1, sizeof *world->ready_at, error);
    return world->ready_at && lem_layer_init_copy(&world->solid, &map->solid, error) &&
           lem_layer_init(&world->turns[0], map->width, map->height, error) &&
           lem_layer_init(&world->turns[1], map->width, map->height, error) &&
           (!lem_map_has_sand(map) || lem_sand_init(&world->sand, &map->sand, error));
}

void lem_world_clear(struct lem_world *world)
{
    lem_layer_free(&world->solid);
    lem_layer_free(&world->turns[0]);
    lem_layer_free(&world->turns[1]);
    lem_sand_clear(&world->sand);
    free(world->journal);
    free(world->ready_at);
    *world = (struct lem_world){0};
}

static void apply(struct lem_world *world, struct lem_change change)
{
    world->revision++;
    layer_store(change.byte, layer_load(change.byte) ^ change.flipped);
}

/* Flips the pixel (x, y + i) for each bit i. */
static void flip(struct lem_world *world, struct lem_layer *layer, int x, int y, uint64_t bits)
{
    struct error ignored;
    if (!RESERVE(world->journal, world->journal_capacity, world->changes + 1, &ignored)) {
        world->out_of_memory = true;
        return;
    }
    struct lem_change change = {layer_byte(layer, x, y), bits << (y & 7)};
    world->journal[world->changes++] = change;
    apply(world, change);
}

void lem_world_rewind(struct lem_world *world, size_t changes)
{
    while (world->changes > changes)
        apply(world, world->journal[--world->changes]);
}

void lem_world_replay(struct lem_world *world, const struct lem_change *journal, size_t changes)
{
    size_t shared = 0;
    while (shared < MIN(changes, world->changes) &&
           journal[shared].byte == world->journal[shared].byte &&
           journal[shared].flipped == world->journal[shared].flipped)
        shared++;
    lem_world_rewind(world, shared);
    for (; world->changes < changes; world->changes++) {
        world->journal[world->changes] = journal[world->changes];
        apply(world, journal[world->changes]);
    }
}

void lem_world_replace_sand(struct lem_world *world, const struct lem_layer *grains, bool active)
{
    lem_sand_replace(&world->sand, &world->solid, grains, active);
    world->revision++;
}

void lem_world_update_sand(struct lem_world *world)
{
    struct error ignored;
    world->out_of_memory |= !lem_sand_update(&world->sand, &world->solid, &ignored);
    world->revision += world->sand.active;
}

/* Removes the grains among the pixels (x, top + i), and returns the other pixels. */
static uint64_t cut_sand(struct lem_world *world, int x, int top, uint64_t pixels)
{
    uint64_t grains = pixels & layer_column(&world->sand.grains, x, top, LAYER_WINDOW);
    lem_layer_toggle_column(&world->sand.grains, x, top, grains);
    lem_layer_toggle_column(&world->solid, x, top, grains);
    lem_sand_disturb(&world->sand, x);
    world->revision++;
    return pixels ^ grains;
}

bool lem_world_cut(struct lem_world *world, int x, int top, int bottom)
{
    int count = bottom - top + 1;
    uint64_t earth = layer_column(&world->solid, x, top, count) &
                     ~layer_column(&world->map->steel, x, top, count);
    if (!earth)
        return false;
    if (lem_map_has_sand(world->map))
        earth = cut_sand(world, x, top, earth);
    if (earth)
        flip(world, &world->solid, x, top, earth);
    return true;
}

void lem_world_lay(struct lem_world *world, int x, int y)
{
    if (!box_contains(map_box(world->map), x, y) || world_solid(world, x, y))
        return;
    flip(world, &world->solid, x, y, 1);
    if (lem_map_has_sand(world->map))
        lem_sand_disturb(&world->sand, x);
}

void lem_world_toggle_field(struct lem_world *world, int x, int y)
{
    for (int away = FIELD_NEAR; away <= FIELD_FAR; away++) {
        flip(world, &world->turns[0], x + away, y - FIELD_ABOVE, (1 << FIELD_HEIGHT) - 1);
        flip(world, &world->turns[1], x - away, y - FIELD_ABOVE, (1 << FIELD_HEIGHT) - 1);
    }
}

bool lem_world_field_fits(const struct lem_world *world, int x, int y)
{
    for (int column = x - FIELD_FAR; column <= x + FIELD_FAR; column++)
        if (layer_column(&world->turns[0], column, y - FIELD_ABOVE, FIELD_HEIGHT) ||
            layer_column(&world->turns[1], column, y - FIELD_ABOVE, FIELD_HEIGHT))
            return false;
    return true;
}
