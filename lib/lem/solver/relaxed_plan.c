#include "lem/solver/relaxed_plan.h"

enum {
    COST_LIMIT = 60000,          /* The closed list holds costs in 16 bits. */
    LEDGE_DROP = 4,              /* pixels that a walker drops before it counts as falling */
    GOAL_BOUND = 6 * SKILL_COST, /* the most that the way to a goal may cost */
    IMPROVING_NODES = 100,       /* at most, once preferred moves have reached the goal */
};

/* A faller starts from the height of the ledge that would give it the same fall. */
static int16_t starting_row(const struct lem_world *world, const struct lem_lemming *lemming)
{
    int y = lemming->y;
    if (lemming->state == STATE_FALL && !world_solid(world, lemming->x, y))
        for (int top = MAX(y - LEDGE_DROP - FALL_SPEED * lemming->phase, 0);
             y > top && !world_solid(world, lemming->x, y - 1) &&
             !layer_get(&world->map->zoned, lemming->x, y - 1);)
            y--;
    return (int16_t)y;
}

static struct lem_relaxed_node begin(struct lem_relaxed_planner *planner,
                                     const struct lem_relaxed_query *query)
{
    const struct lem_lemming *lemming = &query->start;
    struct lem_relaxed_node start = {
        .x = lemming->x,
        .y = starting_row(query->world, lemming),
        .facing = lemming->facing,
        .abilities = (uint8_t)(lemming->climber * CLIMBS | lemming->floater * FLOATS),
    };
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        start.left[skill] = (uint8_t)MIN(query->left[skill], INT8_MAX);
    if (!++planner->search) {
        memset(planner->slots, 0, sizeof planner->slots);
        planner->search++;
    }
    memset(planner->buckets, 0, (size_t)(planner->highest + 1) * sizeof *planner->buckets);
    int penalty =
        relaxed_failure_penalty(query, query->distances[graph_node_of(query->graph, lemming)]);
    planner->query = *query;
    planner->best = start;
    planner->bound = query->goal ? GOAL_BOUND : MIN(penalty + 2 * SKILL_COST, COST_LIMIT);
    planner->reached = false;
    planner->offset = query->noise ? (int)random_below(query->noise, NODE_SPACING) : 0;
    planner->count = 1;
    planner->preferred_count = planner->preferred_done = 0;
    planner->lowest = RELAXED_BUCKETS;
    planner->highest = 0;
    return start;
}

static void trace_steps(const struct lem_relaxed_planner *planner, struct lem_relaxed_plan *plan)
{
    const struct lem_relaxed_node *nodes = planner->nodes;
    int count = 0;
    for (const struct lem_relaxed_node *at = &planner->best; at->parent; at = &nodes[at->parent])
        count++;
    plan->count = MIN(count, RELAXED_STEPS);
    for (const struct lem_relaxed_node *at = &planner->best; at->parent; at = &nodes[at->parent]) {
        const struct lem_relaxed_node *from = &nodes[at->parent];
        if (--count < RELAXED_STEPS)
            plan->steps[count] = (struct lem_relaxed_step){.x = from->x,
                                                           .y = from->y,
                                                           .facing = from->facing,
                                                           .kind = from->kind,
                                                           .skill = at->skill,
                                                           .reversed = at->reversed,
                                                           .end_x = at->end_x,
                                                           .end_y = at->end_y};
    }
}

static void expand_preferred(struct lem_relaxed_planner *planner)
{
    while (planner->preferred_done < planner->preferred_count) {
        int index = planner->preferred[planner->preferred_done++];
        lem_relaxed_expand(planner, index, planner->nodes[index].preferred);
    }
}

void lem_relaxed_plan_prefer(const struct lem_relaxed_plan *plan, struct lem_preferred_moves *moves)
{
    for (const struct lem_relaxed_step *step = plan->steps; step < plan->steps + plan->count;
         step++) {
        /* Where a job ends depends on where it began, so the next may be in a neighbouring cell. */
        int slack = step->kind >= ON_BRIDGE ? PREFERRED_CELL / 2 : 0;
        for (int x = step->x - slack; x <= step->x + slack; x += PREFERRED_CELL)
            for (int y = step->y - slack; y <= step->y + slack; y += PREFERRED_CELL)
                preferred_add(moves, preferred_slot(x, y, step->facing, step->kind), step->skill);
    }
}

void lem_relaxed_plan_find(struct lem_relaxed_planner *planner,
                           const struct lem_relaxed_query *query, struct lem_relaxed_plan *plan)
{
    lem_relaxed_walk(planner, begin(planner, query));
    expand_preferred(planner);
    bool found_again = query->preferred && planner->reached;
    int more = found_again ? MIN(IMPROVING_NODES, query->node_limit) : query->node_limit;
    int limit = MIN(planner->count + more, RELAXED_NODES);
    while (planner->count < limit && planner->lowest <= planner->highest &&
           planner->lowest << BUCKET_SHIFT < planner->bound) {
        int index = planner->buckets[planner->lowest];
        if (index) {
            planner->buckets[planner->lowest] = planner->nodes[index].next;
            lem_relaxed_expand(planner, index, ~(unsigned)planner->nodes[index].preferred);
            expand_preferred(planner);
        } else {
            planner->lowest++;
        }
    }
    plan->reached = planner->reached;
    plan->gave_up = !planner->reached && planner->count >= limit;
    /* Giving up is less bad than finding that there is no way. */
    plan->cost = planner->bound - (plan->gave_up ? query->failure_cost * 2 / 3 : 0);
    trace_steps(planner, plan);
}
