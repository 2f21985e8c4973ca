#include "lem/solver/relaxed_walk.h"

enum { TRAP_COST = 2 * SKILL_COST, WALK_COST = 2 /* from one node to the next */ };

static bool pass_pixel(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at, int y,
                       bool may_exit)
{
    const struct lem_map *map = planner->query.world->map;
    if (!box_contains(map_box(map), at->x, y))
        return false;
    for (const struct lem_zone *zone = map->zones; zone < map->zones + map->zone_count; zone++) {
        if (!box_contains(zone->box, at->x, y) || (zone->kind == ZONE_EXIT && !may_exit))
            continue;
        if (zone->kind == ZONE_EXIT && !planner->query.goal)
            relaxed_offer(planner, at, 0);
        at->cost += TRAP_COST / (int)zone->box.width;
        return zone->busy_frames > 0; /* Most of a crowd can slip past such a trap. */
    }
    return true;
}

bool lem_relaxed_pass_zones(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at,
                            int top, int bottom, bool may_exit)
{
    const struct lem_layer *zoned = &planner->query.world->map->zoned;
    for (int y = top; y <= bottom; y += LAYER_WINDOW) {
        uint64_t rows = layer_column(zoned, at->x, y, MIN(LAYER_WINDOW, bottom - y + 1));
        for (uint64_t starts = rows & ~(rows << 1); starts; starts &= starts - 1)
            if (!pass_pixel(planner, at, y + __builtin_ctzll(starts), may_exit))
                return false;
    }
    return true;
}

static bool fall(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at)
{
    const struct lem_layer *solid = &planner->query.world->solid;
    if (at->y >= solid->height)
        return false;
    int floor = lem_layer_next_row(solid, at->x, at->y, true);
    int safe = at->abilities & FLOATS ? solid->height : SAFE_DROP;
    if (floor == solid->height || floor - at->y > safe ||
        !lem_relaxed_pass_zones(planner, at, at->y, floor - 1, false)) {
        if (at->left[SKILL_FLOATER] || (planner->query.for_crowd && at->left[SKILL_BUILDER]))
            relaxed_open(planner, at, IN_FATAL_FALL);
        return false;
    }
    if (planner->query.for_crowd && floor - at->y + at->depth > safe)
        at->cost += SHAFT_COST;
    at->depth = 0;
    at->y = (int16_t)floor;
    return relaxed_goes_on(planner, at);
}

/* From the wall's first column to its top, or to an overhang and back down. */
static bool climb(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at)
{
    const struct lem_world *world = planner->query.world;
    int y = at->y;
    while (y > 0 && world_solid(world, at->x, y - 1) &&
           !world_solid(world, at->x - at->facing, y - 1))
        y--;
    bool overhung = world_solid(world, at->x, y - 1);
    if (overhung && at->y - y < HEAD) {
        at->facing = (int8_t)-at->facing;
        return true;
    }
    y += overhung ? HEAD - 1 : 0;
    if (!y || !lem_relaxed_pass_zones(planner, at, y, at->y, true))
        return false;
    at->cost += (at->y - y) / 4;
    at->y = (int16_t)y;
    if (!overhung)
        return true;
    at->facing = (int8_t)-at->facing;
    at->x = (int16_t)(at->x + 2 * at->facing);
    return fall(planner, at);
}

static bool meet_wall(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at)
{
    if (!relaxed_open(planner, at, AT_WALL))
        return false;
    at->x = (int16_t)(at->x + at->facing);
    if (!relaxed_goes_on(planner, at))
        return false;
    if (at->abilities & CLIMBS)
        return climb(planner, at);
    at->facing = (int8_t)-at->facing;
    return true;
}

static bool meet_ledge(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at)
{
    if (!relaxed_open(planner, at, AT_LEDGE))
        return false;
    at->x = (int16_t)(at->x + at->facing);
    return fall(planner, at);
}

static bool pass_floor(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at)
{
    if ((at->x + planner->offset) % NODE_SPACING)
        return true;
    at->cost += WALK_COST;
    return relaxed_open(planner, at, ON_FLOOR);
}

static bool step(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at)
{
    enum { ABOVE = STEP_HEIGHT + 1, BELOW = 4, WALL = (2 << ABOVE) - 1 };
    const struct lem_world *world = planner->query.world;
    unsigned column =
        (unsigned)layer_column(&world->solid, at->x + at->facing, at->y - ABOVE, ABOVE + BELOW);
    if (!(column >> ABOVE))
        return meet_ledge(planner, at);
    if ((column & WALL) == WALL)
        return meet_wall(planner, at);
    int down = __builtin_ctz(column >> ABOVE);
    at->y = (int16_t)(at->y + (down ? down : -__builtin_clz(~(column << (32 - ABOVE)))));
    at->x = (int16_t)(at->x + at->facing);
    if (!relaxed_goes_on(planner, at))
        return false;
    if (layer_get(&world->turns[at->facing > 0], at->x, at->y)) {
        bool is_new = relaxed_open(planner, at, AT_BLOCKER);
        at->facing = (int8_t)-at->facing;
        return is_new;
    }
    return pass_floor(planner, at);
}

/* Takes the simulator's plain steps, and says whether the walk goes on after them. */
static bool walk_plainly(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at)
{
    const struct world_view view = world_view_of(planner->query.world);
    struct lem_lemming walker = {.x = at->x, .y = at->y, .facing = at->facing};
    const int offset = planner->offset;
    for (bool plain = true; plain;) {
        while ((plain = lemming_step_fast(&walker, &view)) && (walker.x + offset) % NODE_SPACING)
            continue;
        at->x = walker.x;
        at->y = walker.y;
        if (plain && !pass_floor(planner, at))
            return false;
    }
    return true;
}

void lem_relaxed_walk(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    if (!world_solid(planner->query.world, at.x, at.y) && !fall(planner, &at))
        return;
    at.depth = 0;
    while (walk_plainly(planner, &at) && step(planner, &at))
        continue;
}
