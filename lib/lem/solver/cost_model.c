#include "lem/solver/cost_model.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    JOB_COST = SKILL_COST * 4 / 3, /* about what the graph charges for one skill's worth of work */
    WEIGHT_RAISES = 3,
    SCARCE_WEIGHT = 8 * PLAIN_WEIGHT, /* for an ability that the crowd cannot have */
    LEAST_PRICE = SKILL_COST / 6,
    LAST_ONE_PRICE = SKILL_COST / 3, /* on top of that, divided by the budget */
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
        bool enough = (int64_t)level->skills[skill] * team_count(level) >= target;
        model->crowd_abilities |= (unsigned)enough << skill;
        model->weights[skill] = enough ? PLAIN_WEIGHT : SCARCE_WEIGHT;
    }
}

/* For the team that is worst off. */
static bool cost_of_way(struct lem_cost_model *model, int *cost, struct error *error)
{
    if (!lem_move_graph_search(model->graph, model->weights, model->crowd_distances, error))
        return false;
    *cost = 0;
    for (int team = 0; team < team_count(model->graph->level); team++)
        *cost = MAX(*cost, lem_cost_model_cost_at_entrance(model, team));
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
    int cost;
    bool ok = model->crowd_distances && cost_of_way(model, &cost, error);
    for (enum skill skill = SKILL_BOMBER; ok && skill < SKILL_COUNT; skill++)
        ok = skill == SKILL_BLOCKER || raise_weight(model, skill, &cost, error);
    return ok;
}

void lem_cost_model_clear(struct lem_cost_model *model)
{
    free(model->crowd_distances);
}

bool lem_cost_model_set_target(struct lem_cost_model *model, int target, struct random *random,
                               struct error *error)
{
    static const int halves[] = {1, 2, 2, 2, 4};
    budget_abilities(model, target);
    int weights[NEEDS_COUNT];
    for (int need = 0; need < NEEDS_COUNT; need++) {
        bool perturbed = random && need != NEEDS_NOTHING;
        weights[need] = model->weights[need] *
                        (perturbed ? halves[random_below(random, COUNT_OF(halves))] : 2) / 2;
    }
    return lem_move_graph_search(model->graph, weights, model->crowd_distances, error);
}
