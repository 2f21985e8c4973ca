#include "lem/solver/cost_model.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    JOB_COST = SKILL_COST * 4 / 3, /* about what the graph charges for one skill's worth of work */
    WEIGHT_RAISES = 3,
    SCARCE_WEIGHT = 8 * PLAIN_WEIGHT, /* for an ability that the crowd cannot have */
    LEAST_PRICE = SKILL_COST / 6,
    LAST_ONE_PRICE = SKILL_COST / 3, /* on top of that, divided by the budget */
    PLANNER_NODES = 1200,
    LEAST_HEURISTIC_WEIGHT = 12,
    MOST_HEURISTIC_WEIGHT = 30,
    EFFORT_LIMIT = 700, /* The weight is raised if the first relaxed plans take more. */
};

int lem_cost_model_cost_at_entrance(const struct lem_cost_model *model, int id)
{
    const struct lem_entrance *entrance = level_entrance(model->graph->level, id);
    return model
        ->crowd_distances[graph_node(model->graph, entrance->x, entrance->y, entrance->facing)];
}

static void budget_abilities(struct lem_cost_model *model, int target)
{
    const struct level *level = model->graph->level;
    model->target = target;
    model->crowd_abilities = 0;
    for (enum skill skill = SKILL_CLIMBER; skill <= SKILL_FLOATER; skill++) {
        bool enough = (int64_t)level->skills[skill] * entrance_group_count(level) >= target;
        model->crowd_abilities |= (unsigned)enough << skill;
        model->weights[skill] = enough ? PLAIN_WEIGHT : SCARCE_WEIGHT;
    }
}

/* For the entrance that is worst off. */
static bool cost_of_way(struct lem_cost_model *model, int *cost, struct error *error)
{
    if (!lem_move_graph_search(model->graph, model->weights, model->crowd_distances, error))
        return false;
    *cost = 0;
    for (int entrance = 0; entrance < entrance_group_count(model->graph->level); entrance++)
        *cost = MAX(*cost, lem_cost_model_cost_at_entrance(model, entrance));
    return true;
}

/* Lagrangian relaxation of a skill's budget: its weight is raised while the shortest path uses
 * more than there is. What a higher weight adds to the path's cost tells how much it uses. */
static bool raise_weight(struct lem_cost_model *model, enum skill skill, int *cost,
                         struct error *error)
{
    int64_t budget = model->graph->level->skills[skill];
    for (int i = 0, raised; budget && i < WEIGHT_RAISES; i++) {
        model->weights[skill] += PLAIN_WEIGHT / 2;
        if (!cost_of_way(model, &raised, error))
            return false;
        if (2 * (raised - *cost) <= budget * JOB_COST) {
            model->weights[skill] -= PLAIN_WEIGHT / 2;
            break;
        }
        *cost = raised;
        model->prices[skill] += SKILL_COST / 3;
    }
    return true;
}

struct lem_relaxed_query lem_cost_model_query(const struct lem_cost_model *model,
                                              const struct lem_world *world,
                                              const int left[SKILL_COUNT],
                                              const struct lem_lemming *start, int size)
{
    const struct level *level = model->graph->level;
    struct lem_relaxed_query query = {
        .world = world,
        .graph = model->graph,
        .distances = model->planner_distances,
        .heuristic_weight = model->heuristic_weight,
        .failure_cost = model->failure_cost,
        .node_limit = PLANNER_NODES,
        .start = *start,
        .for_crowd = true,
    };
    memcpy(query.prices, model->planner_prices, sizeof query.prices);
    int spare = level->lemmings - model->target;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        query.left[skill] = is_ability(skill) ? left[skill] >= MAX(size - spare, 1) : left[skill];
    int bombed = level->skills[SKILL_BOMBER] - left[SKILL_BOMBER];
    query.left[SKILL_BOMBER] = MIN(left[SKILL_BOMBER], MAX(spare - bombed, 0));
    return query;
}

/* The mean size of the searches from the entrances. */
static int planner_effort(const struct lem_cost_model *model, const struct lem_world *world,
                          struct lem_relaxed_planner *planner)
{
    const struct level *level = model->graph->level;
    int nodes = 0, entrances = entrance_group_count(level);
    for (int entrance = 0; entrance < entrances; entrance++) {
        struct lem_lemming start = lem_lemming_new(level, entrance);
        struct lem_relaxed_query query =
            lem_cost_model_query(model, world, level->skills, &start, entrance_group_size(level));
        struct lem_relaxed_plan plan;
        lem_relaxed_plan_find(planner, &query, &plan);
        nodes += planner->count;
    }
    return nodes / MAX(entrances, 1);
}

/* A greedier A* finds worse plans, so the weight is only as high as the map's size demands. */
static bool choose_heuristic_weight(struct lem_cost_model *model, struct error *error)
{
    struct lem_world world = {0};
    struct lem_relaxed_planner *planner = bt_allocate(1, sizeof *planner, error);
    bool ok = planner && lem_world_init(&world, &model->graph->level->map, error);
    int choice = LEAST_HEURISTIC_WEIGHT, least = 2 * RELAXED_NODES;
    for (model->heuristic_weight = LEAST_HEURISTIC_WEIGHT;
         ok && model->heuristic_weight <= MOST_HEURISTIC_WEIGHT && least > EFFORT_LIMIT;
         model->heuristic_weight += model->heuristic_weight / 3) {
        int effort = planner_effort(model, &world, planner);
        if (effort < least - least / 10) {
            least = effort;
            choice = model->heuristic_weight;
        }
    }
    model->heuristic_weight = choice;
    lem_world_clear(&world);
    free(planner);
    return ok;
}

/* A relaxed plan counts its skills, so its weights need no raising, and it walks almost for free.
 */
static bool prepare_planner(struct lem_cost_model *model, const int halves[NEEDS_COUNT],
                            struct error *error)
{
    int weights[NEEDS_COUNT];
    for (int need = 0; need < NEEDS_COUNT; need++)
        weights[need] = model->weights[need] * halves[need] / 2;
    weights[NEEDS_NOTHING] = 1;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) {
        int price = is_ability(skill)        ? SKILL_COST / 2
                    : skill <= SKILL_BLOCKER ? SKILL_COST * 3 / 2
                                             : SKILL_COST * 9 / 8;
        model->planner_prices[skill] = price * (halves[skill] + 2) / 4;
        if (!is_ability(skill))
            weights[skill] = PLAIN_WEIGHT * (halves[skill] + 2) / 4;
    }
    model->revision++;
    return lem_move_graph_search(model->graph, weights, model->planner_distances, error) &&
           choose_heuristic_weight(model, error);
}

bool lem_cost_model_init(struct lem_cost_model *model, struct lem_move_graph *graph,
                         struct error *error)
{
    const struct level *level = graph->level;
    model->graph = graph;
    for (int need = 0; need < NEEDS_COUNT; need++)
        model->weights[need] = PLAIN_WEIGHT;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        model->prices[skill] = LEAST_PRICE + LAST_ONE_PRICE / MAX(level->skills[skill], 1);
    budget_abilities(model, level->target);
    model->crowd_distances = bt_allocate(graph_node_count(graph), sizeof(uint16_t), error);
    model->planner_distances = bt_allocate(graph_node_count(graph), sizeof(uint16_t), error);
    int cost;
    bool ok =
        model->crowd_distances && model->planner_distances && cost_of_way(model, &cost, error);
    for (enum skill skill = SKILL_BOMBER; ok && skill < SKILL_COUNT; skill++)
        ok = skill == SKILL_BLOCKER || raise_weight(model, skill, &cost, error);
    return ok;
}

void lem_cost_model_clear(struct lem_cost_model *model)
{
    free(model->crowd_distances);
    free(model->planner_distances);
}

bool lem_cost_model_set_target(struct lem_cost_model *model, int target, struct random *random,
                               struct error *error)
{
    static const int choices[] = {1, 2, 2, 2, 4};
    budget_abilities(model, target);
    int halves[NEEDS_COUNT], weights[NEEDS_COUNT];
    for (int need = 0; need < NEEDS_COUNT; need++) {
        bool perturbed = random && need != NEEDS_NOTHING;
        halves[need] = perturbed ? choices[random_below(random, COUNT_OF(choices))] : 2;
        weights[need] = model->weights[need] * halves[need] / 2;
    }
    return lem_move_graph_search(model->graph, weights, model->crowd_distances, error) &&
           prepare_planner(model, halves, error);
}
