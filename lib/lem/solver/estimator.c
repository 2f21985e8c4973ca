#include "lem/solver/estimator.h"

#include "lem/solver/history.h"

enum {
    JOB_CELL = 24, /* Jobs count as the same within a cell this high and twice as wide. */
    PARENT_NODES = 2000,
    CHILD_NODES = 400,
};

void lem_estimator_set_mode(struct lem_estimator *estimator, enum lem_estimator_mode mode)
{
    estimator->mode = mode;
    if (mode == ESTIMATE_PARENT)
        estimator->preferred = (struct lem_preferred_moves){0};
}

void lem_estimator_begin(struct lem_estimator *estimator, const struct lem_cost_model *model,
                         const struct lem_sim *sim)
{
    estimator->model = model;
    estimator->sim = sim;
    estimator->terrain = 0;
}

/* The sum makes the order of the changes irrelevant. */
static uint64_t hash_terrain(const struct lem_world *world)
{
    uint64_t hash = 1;
    for (size_t i = 0; i < world->changes; i++)
        hash += hash_pair((uintptr_t)world->journal[i].byte, world->journal[i].flipped);
    return hash;
}

static uint64_t hash_query(struct lem_estimator *estimator, const struct lem_relaxed_query *query)
{
    const struct lem_lemming *start = &query->start;
    if (!estimator->terrain)
        estimator->terrain = hash_terrain(query->world);
    uint64_t hash = hash_pair(estimator->terrain, estimator->model->revision);
    hash = hash_pair(hash, query->preferred ? query->preferred->hash + 1 : 0);
    hash = hash_pair(hash, (uint64_t)position_of(start) * 4 + start->climber * 2u + start->floater);
    hash = hash_pair(hash, start->state == STATE_FALL ? (uint64_t)start->phase + 1 : 0);
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        hash = hash_pair(hash, (uint64_t)query->left[skill]);
    return hash;
}

static struct lem_estimate plan_afresh(struct lem_estimator *estimator,
                                       const struct lem_relaxed_query *query)
{
    struct lem_relaxed_plan plan;
    lem_relaxed_plan_find(&estimator->planner, query, &plan);
    if (estimator->mode == ESTIMATE_PARENT)
        lem_relaxed_plan_prefer(&plan, &estimator->preferred);
    uint64_t jobs = plan.reached;
    for (const struct lem_relaxed_step *step = plan.steps; step < plan.steps + plan.count; step++)
        jobs += hash_pair((uint64_t)(step->x / (2 * JOB_CELL)) * SKILL_COUNT + step->skill,
                          (uint64_t)(step->y / JOB_CELL));
    return (struct lem_estimate){plan.cost, (uint32_t)jobs};
}

struct lem_estimate lem_estimate(struct lem_estimator *estimator, const struct lem_lemming *start,
                                 int size)
{
    const struct lem_sim *sim = estimator->sim;
    struct lem_relaxed_query query =
        lem_cost_model_query(estimator->model, &sim->world, sim->tally.skills, start, size);
    if (estimator->mode == ESTIMATE_PARENT) {
        query.node_limit = PARENT_NODES;
        return plan_afresh(estimator, &query);
    }
    if (estimator->mode == ESTIMATE_CHILD) {
        query.node_limit = CHILD_NODES;
        query.preferred = &estimator->preferred;
    }
    if (lem_map_has_sand(sim->world.map)) /* Its moves are not in the journal. */
        return plan_afresh(estimator, &query);
    uint64_t key = hash_query(estimator, &query);
    size_t slot = key % ESTIMATE_SLOTS;
    if (estimator->table[slot].key != key) {
        estimator->table[slot].key = key;
        estimator->table[slot].estimate = plan_afresh(estimator, &query);
    }
    return estimator->table[slot].estimate;
}
