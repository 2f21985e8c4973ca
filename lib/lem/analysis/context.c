#include "lem/analysis/context.h"

#include "lem/level/box_sweep.h"

bool lem_reach_context_init(struct lem_reach_context *context, const struct level *level, int work,
                            struct error *error)
{
    const struct lem_map *map = &level->map;
    *context = (struct lem_reach_context){.level = level, .work = work};
    if (!lem_layer_init(&context->exits, map->width, map->height, error) ||
        !lem_layer_init_copy(&context->deadly, &map->zoned, error))
        return false;
    lem_layer_erase(&context->deadly, map_box(map));
    struct box_sweep exits = {0}, hazards = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < map->zone_count; i++) {
        const struct lem_zone *zone = &map->zones[i];
        if (!zone->busy_frames) /* Any other trap may be busy. */
            ok = lem_box_sweep_add(zone->kind == ZONE_EXIT ? &exits : &hazards, zone->box, error);
    }
    /* Where zones overlap, an exit prevails. */
    ok = ok && lem_box_sweep_fill(&hazards, &context->deadly, error) &&
         lem_box_sweep_erase(&exits, &context->deadly, error) &&
         lem_box_sweep_fill(&exits, &context->exits, error);
    lem_box_sweep_clear(&exits);
    lem_box_sweep_clear(&hazards);
    return ok;
}

void lem_reach_context_clear(struct lem_reach_context *context)
{
    lem_layer_free(&context->exits);
    lem_layer_free(&context->deadly);
}
