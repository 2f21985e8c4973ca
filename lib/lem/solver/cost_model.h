/* The costs by which plans are compared: the crowd's distance to an exit from each node of the
 * move graph, and the price of each skill. */
#ifndef BOARDTOOLS_LEM_SOLVER_COST_MODEL_H
#define BOARDTOOLS_LEM_SOLVER_COST_MODEL_H

#include "lem/solver/relaxed_plan.h"

enum { ENTRANCE_GROUPS = 8 }; /* Beyond so many entrances, a group has several. */

struct lem_cost_model {
    struct lem_move_graph *graph;
    int target;
    int cell_shift;           /* bits dropped from a coordinate in a feature */
    unsigned crowd_abilities; /* those of which there are enough for a crowd, a bit each */
    int weights[NEEDS_COUNT]; /* raised for skills that the path would use too many of */
    int prices[SKILL_COUNT];  /* of a skill that has been used */
    uint16_t *crowd_distances;

    /* For relaxed plans: */
    bool relaxed; /* They evaluate the crowd. Otherwise its distance map does, which is quicker. */
    uint16_t *planner_distances;
    int planner_prices[SKILL_COUNT];
    int heuristic_weight, failure_cost;
    unsigned revision; /* changes whenever a query might get another answer */
};

/* Fills in a zeroed model, which the caller must clear, also on failure. Borrows `graph`. */
bool lem_cost_model_init(struct lem_cost_model *model, struct lem_move_graph *graph,
                         struct error *error);
void lem_cost_model_clear(struct lem_cost_model *model);

/* Sets the target. Unless `random` is NULL it perturbs the weights, so that restarts do not all
 * follow one path that only looks cheap. */
bool lem_cost_model_set_target(struct lem_cost_model *model, int target, struct random *random,
                               struct error *error);
/* The crowd's distance from the entrance of this lemming. */
int lem_cost_model_cost_at_entrance(const struct lem_cost_model *model, int id);

/* For a relaxed plan that takes `size` lemmings like `start` to an exit, with the skills `left`. */
struct lem_relaxed_query lem_cost_model_query(const struct lem_cost_model *model,
                                              const struct lem_world *world,
                                              const int left[SKILL_COUNT],
                                              const struct lem_lemming *start, int size);

static inline bool is_ability(enum skill skill)
{
    return skill == SKILL_CLIMBER || skill == SKILL_FLOATER;
}

static inline int entrance_group_count(const struct level *level)
{
    return (int)MIN(MIN(level->map.entrance_count, (size_t)level->lemmings), ENTRANCE_GROUPS);
}

static inline int entrance_group_size(const struct level *level)
{
    return level->lemmings / entrance_group_count(level);
}

static inline int entrance_group_of(const struct level *level, int id)
{
    return (int)((size_t)id % level->map.entrance_count % ENTRANCE_GROUPS);
}

#endif
