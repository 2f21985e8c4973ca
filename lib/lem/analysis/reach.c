#include "lem/analysis/reach.h"

#include <stdlib.h>

#include "base/memory.h"
#include "lem/analysis/moves.h"
#include "lem/sim/sand.h"

static bool init_world(struct abstract_world *world, const struct lem_map *map, struct error *error)
{
    world->steel = map->steel;
    world->zoned = map->zoned;
    world->has_sand = lem_map_has_sand(map);
    if (!lem_visited_init(&world->visited, map->width, map->height, error))
        return false;
    if (!world->rules.within)
        return lem_layer_init_copy(&world->maybe_solid, &map->solid, error) &&
               lem_layer_init_copy(&world->surely_solid, &map->solid, error) &&
               lem_layer_init(&world->covered, map->width, map->height, error);
    const struct abstract_world *within = &world->rules.within->world;
    world->maybe_solid = within->maybe_solid;
    world->surely_solid = within->surely_solid;
    world->covered = within->covered;
    return true;
}

struct lem_reach *lem_reach_new(struct lem_reach_context *context, struct lem_reach_rules rules,
                                struct error *error)
{
    struct lem_reach *reach = bt_allocate(1, sizeof *reach, error);
    if (!reach)
        return NULL;
    *reach = (struct lem_reach){
        .world = {reach, .rules = rules}, .context = context, .exit_frames = NEVER};
    const struct lem_map *map = &context->level->map;
    if (!init_world(&reach->world, map, error)) {
        lem_reach_free(reach);
        return NULL;
    }
    reach->sand_at_rest = !rules.within && lem_map_has_sand(map);
    if (reach->sand_at_rest && !lem_sand_is_stable(&map->sand, &map->solid))
        lem_reach_loosen_sand(reach);
    return reach;
}

void lem_reach_free(struct lem_reach *reach)
{
    if (!reach)
        return;
    if (!reach->world.rules.within) {
        lem_layer_free(&reach->world.maybe_solid);
        lem_layer_free(&reach->world.surely_solid);
        lem_layer_free(&reach->world.covered);
    }
    lem_visited_clear(&reach->world.visited);
    for (int i = 0; i < BUCKET_COUNT; i++)
        free(reach->later[i].items);
    free(reach->next_round.items);
    free(reach);
}

static void admit(struct lem_reach *reach, struct arrivals *list)
{
    for (size_t i = 0; i < list->count; i++)
        lem_visited_add(&reach->world.visited, list->items[i].pose, list->items[i].feet,
                        reach->clock);
    list->count = 0;
}

void lem_reach_add_entrance(struct lem_reach *reach, const struct lem_entrance *entrance)
{
    struct column_mask feet = {1, entrance->x, entrance->y, (int16_t)entrance->facing, 0};
    lem_reach_pass(reach, feet, false); /* No one dies yet: the first fall may skip this pixel. */
    lem_reach_enter(reach, POSE_FALL, feet);
}

/* Returns false if there is nothing left to do up to that round. */
static bool advance(struct lem_reach *reach, int last_round)
{
    enum lem_pose pose;
    struct column_mask feet;
    int clock;
    if (lem_visited_take(&reach->world.visited, &pose, &feet, &clock)) {
        if (!reach->world.rules.timed)
            reach->clock = clock;
        lem_pose_move(&reach->world, pose, feet);
        reach->context->gave_up = --reach->context->work < 0;
    } else if (reach->clock < reach->last_due && reach->clock + 1 < reach->exit_frames) {
        admit(reach, &reach->later[++reach->clock % BUCKET_COUNT]);
    } else if (reach->next_round.count && reach->round < last_round) {
        reach->round++;
        admit(reach, &reach->next_round);
    } else {
        return false;
    }
    return true;
}

bool lem_reach_run(struct lem_reach *reach, int last_round, bool until_exit, struct error *error)
{
    while (!reach->out_of_memory && !reach->world.visited.out_of_memory) {
        reach->context->gave_up |= reach->world.visited.too_large;
        if (reach->context->gave_up || (until_exit && reach->exit_frames != NEVER) ||
            !advance(reach, last_round))
            return true;
    }
    return FAIL_MEMORY(error);
}

int lem_reach_round(const struct lem_reach *reach)
{
    return reach->round;
}

int lem_reach_rounds_done(const struct lem_reach *reach)
{
    if (visited_is_busy(&reach->world.visited))
        return reach->round - 1;
    return reach->next_round.count ? reach->round : INT_MAX;
}

bool lem_reach_covers(const struct lem_reach *reach, int x, int y)
{
    return layer_get(&reach->world.covered, x, y);
}

bool lem_reach_has_landed(const struct lem_reach *reach)
{
    return reach->landed;
}

int lem_reach_exit_frames(const struct lem_reach *reach)
{
    return reach->exit_frames;
}
