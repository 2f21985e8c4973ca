/* Walking, climbing and falling in the search for a relaxed plan. The rules are those of
 * lemrules(5) without time: a fall or a climb is one step. */
#ifndef BOARDTOOLS_LEM_SOLVER_RELAXED_WALK_H
#define BOARDTOOLS_LEM_SOLVER_RELAXED_WALK_H

#include "lem/solver/relaxed_state.h"

enum {
    CLIMBS = 1 << SKILL_CLIMBER,
    FLOATS = 1 << SKILL_FLOATER,
    SHAFT_COST = SKILL_COST, /* for a shaft that only those who follow the digger survive */
};

/* Falls if there is no floor, then walks on, and opens nodes on the way. It ends at a death, an
 * exit or a closed node. */
void lem_relaxed_walk(struct lem_relaxed_planner *planner, struct lem_relaxed_node at);
/* Whether a lemming gets past the zones from row `top` to row `bottom` of its column. An exit that
 * it may enter ends its path, and is offered as the best node. */
bool lem_relaxed_pass_zones(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at,
                            int top, int bottom, bool may_exit);

/* Whether the path goes on from this pixel. */
static inline bool relaxed_goes_on(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at)
{
    return !layer_get(&planner->query.world->map->zoned, at->x, at->y) ||
           lem_relaxed_pass_zones(planner, at, at->y, at->y, true);
}

/* Whether a walker at height `y` would be turned by column `x`. */
static inline bool is_wall(const struct lem_world *world, int x, int y)
{
    const int rows = STEP_HEIGHT + 2;
    return layer_column(&world->solid, x, y - rows + 1, rows) == (1u << rows) - 1;
}

#endif
