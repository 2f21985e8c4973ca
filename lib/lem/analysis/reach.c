#include <stdlib.h>

#include "base/memory.h"
#include "lem/analysis/moves.h"
#include "lem/analysis/sand_range.h"
#include "lem/level/box_sweep.h"
#include "lem/sim/sand.h"

enum { BUCKET_COUNT = 32 }; /* more frames than any move takes */

struct arrival {
    enum lem_pose pose;
    struct column_mask feet;
};

struct arrivals {
    struct arrival *items;
    size_t count, capacity;
};

struct lem_reach {
    struct abstract_world world; /* With `within`, the layers are borrowed. */
    struct lem_reach_context *context;
    struct arrivals next_round;
    struct arrivals later[BUCKET_COUNT]; /* if `timed`: a bucket queue, by frame */
    int round, clock, last_due, exit_frames;
    bool landed, out_of_memory;
    bool sand_at_rest; /* The map has sand, and nothing that could move it has been found. */
};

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

/* From now on any grain may be gone, and any pixel that one could get to may be solid. */
static void loosen_sand(struct lem_reach *reach)
{
    const struct lem_map *map = &reach->context->level->map;
    bool can_cut = reach->world.rules.skills & TERRAIN_SKILLS & ~SKILL_BIT(SKILL_BUILDER);
    struct lem_layer range = {0};
    struct error ignored;
    reach->sand_at_rest = false;
    reach->out_of_memory |= !lem_sand_range(&range, map, can_cut, &ignored);
    for (int x = 0; range.origin && x < map->width; x++) {
        for (int y = 0; y < map->height; y += STRIP) {
            lem_reach_cut(reach, x, y, layer_column(&map->sand, x, y, STRIP));
            lem_reach_lay(reach, x, y, layer_column(&range, x, y, STRIP));
        }
    }
    lem_layer_free(&range);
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
        loosen_sand(reach);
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

static void defer(struct lem_reach *reach, struct arrivals *list, enum lem_pose pose,
                  struct column_mask feet)
{
    struct error ignored;
    if (RESERVE(list->items, list->capacity, list->count + 1, &ignored))
        list->items[list->count++] = (struct arrival){pose, feet};
    else
        reach->out_of_memory = true;
}

static void admit(struct lem_reach *reach, struct arrivals *list)
{
    for (size_t i = 0; i < list->count; i++)
        lem_visited_add(&reach->world.visited, list->items[i].pose, list->items[i].feet,
                        reach->clock);
    list->count = 0;
}

static uint32_t in_layer(const struct lem_layer *layer, struct column_mask feet)
{
    return feet.mask & (uint32_t)layer_column(layer, feet.x, feet.y, STRIP);
}

/* Returns those who are in an exit. */
static uint32_t try_exits(struct lem_reach *reach, struct column_mask feet)
{
    uint32_t saved = in_layer(&reach->context->exits, feet);
    if (saved)
        reach->exit_frames = MIN(reach->exit_frames, reach->clock + feet.frames);
    return saved;
}

void lem_reach_enter(struct lem_reach *reach, enum lem_pose pose, struct column_mask feet)
{
    if (pose == POSE_WALK) {
        reach->landed = true;
        feet.mask &= ~try_exits(reach, feet);
    }
    if (feet.frames && reach->world.rules.timed) {
        int due = reach->clock + feet.frames;
        defer(reach, &reach->later[due % BUCKET_COUNT], pose, feet);
        reach->last_due = MAX(reach->last_due, due);
    } else {
        lem_visited_add(&reach->world.visited, pose, feet, reach->clock);
    }
}

void lem_reach_offer(struct lem_reach *reach, enum skill skill, enum lem_pose pose,
                     struct column_mask feet)
{
    if (!(reach->world.rules.skills & SKILL_BIT(skill)))
        return;
    feet = visited_filter_new(&reach->world.visited, pose, feet);
    if (feet.mask && reach->world.rules.limited & SKILL_BIT(skill))
        defer(reach, &reach->next_round, pose, feet);
    else if (feet.mask)
        lem_reach_enter(reach, pose, feet);
}

static void cover(struct lem_reach *reach, struct column_mask feet)
{
    lem_layer_toggle_column(&reach->world.covered, feet.x, feet.y, feet.mask);
    feet.facing = 1;
    if (!reach->world.rules.no_blasts) /* A fuse may run out anywhere. */
        lem_reach_offer(reach, SKILL_BOMBER, POSE_BLAST, feet);
}

uint32_t lem_reach_pass(struct lem_reach *reach, struct column_mask feet, bool may_exit)
{
    uint32_t covered = in_layer(&reach->world.covered, feet);
    if (reach->world.rules.within)
        feet.mask = covered;
    else
        cover(reach, only(feet, ~covered));
    if (may_exit)
        try_exits(reach, feet);
    return feet.mask & ~in_layer(&reach->context->deadly, feet);
}

void lem_reach_add_entrance(struct lem_reach *reach, const struct lem_entrance *entrance)
{
    struct column_mask feet = {1, entrance->x, entrance->y, (int16_t)entrance->facing, 0};
    lem_reach_pass(reach, feet, false); /* No one dies yet: the first fall may skip this pixel. */
    lem_reach_enter(reach, POSE_FALL, feet);
}

static void change_pixels(struct lem_reach *reach, struct lem_layer *layer, int x, int y,
                          uint64_t pixels)
{
    if (!pixels || reach->world.rules.within)
        return;
    lem_layer_toggle_column(layer, x, y, pixels);
    lem_visited_invalidate(&reach->world.visited, x, y + __builtin_ctzll(pixels),
                           y + 63 - __builtin_clzll(pixels));
    if (reach->sand_at_rest && lem_sand_is_near(&reach->context->level->map, x, y, pixels))
        loosen_sand(reach);
}

void lem_reach_cut(struct lem_reach *reach, int x, int y, uint64_t pixels)
{
    struct lem_layer *solid = &reach->world.surely_solid;
    change_pixels(reach, solid, x, y,
                  pixels & layer_column(solid, x, y, LAYER_WINDOW) &
                      ~layer_column(&reach->world.steel, x, y, LAYER_WINDOW));
}

void lem_reach_lay(struct lem_reach *reach, int x, int y, uint64_t pixels)
{
    struct lem_layer *solid = &reach->world.maybe_solid;
    change_pixels(reach, solid, x, y, pixels & ~layer_column(solid, x, y, LAYER_WINDOW));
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
