#include "lem/analysis/reach_state.h"

#include "base/memory.h"
#include "lem/analysis/sand_range.h"

static void defer(struct lem_reach *reach, struct arrivals *list, enum lem_pose pose,
                  struct column_mask feet)
{
    struct error ignored;
    if (RESERVE(list->items, list->capacity, list->count + 1, &ignored))
        list->items[list->count++] = (struct arrival){pose, feet};
    else
        reach->out_of_memory = true;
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
        cover(reach, filter_mask(feet, ~covered));
    if (may_exit)
        try_exits(reach, feet);
    return feet.mask & ~in_layer(&reach->context->deadly, feet);
}

void lem_reach_loosen_sand(struct lem_reach *reach)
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

static void change_pixels(struct lem_reach *reach, struct lem_layer *layer, int x, int y,
                          uint64_t pixels)
{
    if (!pixels || reach->world.rules.within)
        return;
    lem_layer_toggle_column(layer, x, y, pixels);
    lem_visited_invalidate(&reach->world.visited, x, y + __builtin_ctzll(pixels),
                           y + 63 - __builtin_clzll(pixels));
    if (reach->sand_at_rest && lem_sand_is_near(&reach->context->level->map, x, y, pixels))
        lem_reach_loosen_sand(reach);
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
