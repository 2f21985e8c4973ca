#include "lem/solver/evaluation.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "lem/solver/history.h"

enum {
    GROUP_LIMIT = 48,
    /* Added to the distance from where a lemming is, or from its entrance once it is dead: */
    STUCK_COST = SKILL_COST * 7 / 8,
    DOOMED_COST = SKILL_COST * 7 / 3,
    DEAD_COST = SKILL_COST * 7 / 2,
    /* A place with no way out costs little more than being dead. */
    CROWD_MARGIN = 2 * SKILL_COST,
    LEAD_MARGIN = 4 * SKILL_COST,
    SMALL_GROUPS = 2, /* how many get a relaxed plan of their own */
    ENTRANCE_SCALE = 4,
    FRAMES_A_UNIT = 16, /* of cost */
};

struct lem_path_cost { /* of a lemming that passes a waypoint */
    int crowd, lead;   /* the least distances on its path, for the crowd and for itself */
    uint32_t nearest,
        end; /* hashes: of its nearest point to an exit, and of its loop or last pixel */
};

struct lemming_group { /* lemmings with the same cost and the same end */
    int cost, size, first_id;
    uint32_t end;
    int penalty; /* the part of the cost that is not distance */
    bool alive;
    struct lem_lemming first;
};

struct group_estimate { /* for a new lemming from an entrance */
    int cost;
    uint32_t end;
};

struct evaluation_state {
    struct lem_evaluator *evaluator;
    struct lem_sim *sim;
    const struct lem_cost_model *model;
    struct lem_evaluation *evaluation;
    struct lemming_group groups[GROUP_LIMIT]; /* the cheapest first */
    int actor, group_count, dead, lost;
    struct group_estimate newcomers[ENTRANCE_GROUPS];
    int nearest_costs[ENTRANCE_GROUPS];
    struct lem_path_cost leaders[ENTRANCE_GROUPS];
};

static uint32_t hash_position(const struct evaluation_state *state, struct lem_lemming lemming)
{
    int coarse = -(1 << state->model->cell_shift);
    lemming.x = (int16_t)(lemming.x & coarse);
    lemming.y = (int16_t)(lemming.y & coarse);
    return (uint32_t)hash_pair(position_of(&lemming) | 1,
                               lemming.climber + 2u * lemming.floater + 4u * lemming.fate);
}

static unsigned abilities_of(const struct lem_lemming *lemming)
{
    return (unsigned)(lemming->climber << SKILL_CLIMBER | lemming->floater << SKILL_FLOATER);
}

/* As lem_move_graph_distances takes them. No edge needs a blocker. */
static unsigned skills_at_hand(const struct lem_sim *sim, const struct lem_lemming *lemming)
{
    unsigned skills = abilities_of(lemming);
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        skills |= (sim->tally.skills[skill] && skill != SKILL_BLOCKER) << skill;
    return skills;
}

static bool can_free_blockers(const struct lem_sim *sim)
{
    const int *left = sim->tally.skills;
    return left[SKILL_BASHER] || left[SKILL_MINER] || left[SKILL_DIGGER];
}

static void update_path_cost(struct lem_path_cost *path_cost, const struct evaluation_state *state,
                             const uint16_t *distances, const struct lem_lemming *lemming)
{
    if (lemming->fate > FATE_SAVED || lemming->state == STATE_FALL)
        return;
    int node = graph_node_of(state->model->graph, lemming);
    path_cost->crowd = MIN(path_cost->crowd, state->model->crowd_distances[node]);
    if (distances[node] < path_cost->lead) {
        path_cost->lead = distances[node];
        path_cost->nearest = hash_position(state, *lemming);
    }
}

/* A loop is known by the box around it, wherever it was entered. */
static uint32_t hash_loop(const struct evaluation_state *state, const struct waypoint *first,
                          const struct waypoint *last)
{
    struct lem_lemming low = first->lemming, high = low;
    for (const struct waypoint *at = first; at <= last; at++) {
        low.x = MIN(low.x, at->lemming.x);
        low.y = MIN(low.y, at->lemming.y);
        high.x = MAX(high.x, at->lemming.x);
        high.y = MAX(high.y, at->lemming.y);
    }
    return hash_position(state, low) + 3 * hash_position(state, high);
}

/* Gives path costs to the waypoints that were just laid, from `first` on. */
static bool cost_path(struct evaluation_state *state, int first, struct error *error)
{
    struct lem_evaluator *evaluator = state->evaluator;
    const struct waypoint *way = evaluator->forecast.waypoints;
    int last = (int)evaluator->forecast.count - 1, met = way[last].next;
    const uint16_t *distances = lem_move_graph_distances(
        state->model->graph, skills_at_hand(state->sim, &way[first].lemming), error);
    if (!distances ||
        !RESERVE(evaluator->path_costs, evaluator->path_cost_capacity, last + 1, error))
        return false;
    struct lem_path_cost path_cost = {UINT16_MAX, UINT16_MAX, 0,
                                      hash_position(state, way[last].lemming)};
    if (met >= first) {
        path_cost.end = hash_loop(state, &way[met], &way[last]);
        for (int i = met; i <= last; i++)
            update_path_cost(&path_cost, state, distances, &way[i].lemming);
    } else if (met != WAYPOINT_NONE) {
        path_cost = evaluator->path_costs[met];
    }
    for (int i = last; i >= first; i--) {
        update_path_cost(&path_cost, state, distances, &way[i].lemming);
        evaluator->path_costs[i] = path_cost;
    }
    return true;
}

/* `*way` is a waypoint with a path cost, or WAYPOINT_NONE if the path is too long to follow. */
static bool follow(struct evaluation_state *state, struct lem_lemming lemming, int *way,
                   struct error *error)
{
    struct forecast *forecast = &state->evaluator->forecast;
    int laid = (int)forecast->count;
    *way = lem_forecast_follow(forecast, &state->sim->world, lemming);
    if (*way == WAYPOINT_NONE)
        lem_forecast_forget(forecast);
    return *way != laid || cost_path(state, laid, error);
}

static void join_group(struct evaluation_state *state, struct lemming_group new)
{
    struct lemming_group *groups = state->groups;
    int at = 0;
    for (; at < state->group_count && groups[at].cost <= new.cost; at++) {
        if (groups[at].cost == new.cost &&
            groups[at].end == new.end &&groups[at].penalty == new.penalty) {
            groups[at].size += new.size;
            return;
        }
    }
    if (state->group_count == GROUP_LIMIT) {
        groups[MIN(at, GROUP_LIMIT - 1)].size += new.size;
        return;
    }
    memmove(&groups[at + 1], &groups[at], (size_t)(state->group_count++ - at) * sizeof *groups);
    groups[at] = new;
}

static void add_lemming(struct evaluation_state *state, const struct lem_lemming *lemming, int size,
                        enum fate fate, struct lem_path_cost path_cost, int penalty)
{
    int id = lemming->id;
    struct lem_evaluation *evaluation = state->evaluation;
    int worst = lem_cost_model_cost_at_entrance(state->model, id) + DEAD_COST;
    if (id == state->actor)
        evaluation->features[FEATURE_ACTOR] = path_cost.end;
    if (fate == FATE_SAVED) {
        evaluation->saved += size;
        path_cost = (struct lem_path_cost){0};
        penalty = 0;
    } else if (fate) {
        state->lost += size;
        if (evaluation->first_death == NOBODY)
            evaluation->first_death = id;
    }
    join_group(state,
               (struct lemming_group){MIN(path_cost.crowd + penalty, worst + CROWD_MARGIN), size,
                                      id, path_cost.end, penalty, !lemming->fate, *lemming});
    int entrance = entrance_group_of(state->sim->level, id);
    path_cost.lead = MIN(path_cost.lead, worst + LEAD_MARGIN);
    if (evaluation->leaders[entrance] == NOBODY)
        state->nearest_costs[entrance] = worst;
    if (!(abilities_of(lemming) & ~state->model->crowd_abilities))
        state->nearest_costs[entrance] =
            MIN(state->nearest_costs[entrance], (path_cost.crowd + path_cost.lead) / 2);
    if (evaluation->leaders[entrance] == NOBODY || path_cost.lead < state->leaders[entrance].lead) {
        evaluation->leaders[entrance] = id;
        state->leaders[entrance] = path_cost;
    }
}

static void count_departed(struct evaluation_state *state, const struct lem_departure *departure,
                           int size)
{
    int cost = lem_cost_model_cost_at_entrance(state->model, departure->id);
    struct lem_lemming gone = {.id = departure->id,
                               .fate = (uint8_t)departure->fate,
                               .climber = departure->climber,
                               .floater = departure->floater};
    add_lemming(state, &gone, size, departure->fate,
                (struct lem_path_cost){.crowd = cost, .lead = UINT16_MAX}, DEAD_COST);
}

/* For `size` lemmings that will all do as this one does. */
static bool count_living(struct evaluation_state *state, const struct lem_lemming *lemming,
                         int size, struct error *error)
{
    const struct forecast *forecast = &state->evaluator->forecast;
    int way = WAYPOINT_NONE;
    if (!lemming->fate && !sim_over(state->sim) && !follow(state, *lemming, &way, error))
        return false;
    if (way == WAYPOINT_NONE) {
        struct lem_departure end = {.id = lemming->id,
                                    .fate = lemming->fate ? lemming->fate : FATE_EDGE,
                                    .climber = lemming->climber,
                                    .floater = lemming->floater};
        count_departed(state, &end, size);
        return true;
    }
    enum fate fate = forecast->waypoints[way].fate;
    if (lemming->state == STATE_BLOCK && !can_free_blockers(state->sim))
        state->lost++;
    state->evaluation->trapped += fate == FATE_TRAP ? size : 0;
    add_lemming(state, lemming, size, fate, state->evaluator->path_costs[way],
                fate || lemming->state == STATE_BLOCK ? DOOMED_COST : STUCK_COST);
    return true;
}

static bool count_everybody(struct evaluation_state *state, struct error *error)
{
    const struct lem_sim *sim = state->sim;
    const struct level *level = sim->level;
    const int *weights = state->evaluator->sample->weights;
    for (int i = 0; i < sim->tally.saved + sim->tally.dead; i++)
        count_departed(state, &sim->departures[i], weights[sim->departures[i].id]);
    state->dead = state->lost;
    bool ok = true;
    for (int i = 0; ok && i < sim->count; i++)
        ok = count_living(state, &sim->lemmings[i], weights[sim->lemmings[i].id], error);
    for (int i = sim->tally.released; ok && i < sim->subset_size; i++) {
        struct lem_lemming newcomer = lem_lemming_new(level, sim_subset_id(sim, i));
        ok = count_living(state, &newcomer, weights[newcomer.id], error);
    }
    return ok;
}

static int count_with_same_end(const struct evaluation_state *state, uint32_t end)
{
    int size = 0;
    for (int i = 0; i < state->group_count; i++)
        size += state->groups[i].end == end ? state->groups[i].size : 0;
    return size;
}

/* A relaxed plan is slow to find, so a group that the target can do without only gets a guess. */
static int estimate_group(const struct evaluation_state *state, const struct lemming_group *group,
                          int *small_groups)
{
    const struct level *level = state->sim->level;
    int target = state->model->target, size = count_with_same_end(state, group->end);
    if (group->first.state != STATE_BLOCK && size > (level->lemmings - target) / 2 &&
        (4 * size >= target || ++*small_groups <= SMALL_GROUPS))
        return lem_estimate(state->evaluator->estimator, &group->first, size).cost;
    return MAX(state->newcomers[entrance_group_of(level, group->first_id)].cost,
               group->cost - group->penalty);
}

static int by_cost(const void *first, const void *second)
{
    const struct lemming_group *a = first, *b = second;
    return a->cost != b->cost ? a->cost - b->cost : a->first_id - b->first_id;
}

/* Replaces the distances on the untouched map by relaxed plans. Those who end alike share one. */
static void estimate_groups(struct evaluation_state *state)
{
    const struct level *level = state->sim->level;
    struct group_estimate known[ENTRANCE_GROUPS + GROUP_LIMIT];
    int count = entrance_group_count(level), small_groups = 0;
    memcpy(known, state->newcomers, sizeof state->newcomers);
    for (int i = 0; i < state->group_count; i++) {
        struct lemming_group *group = &state->groups[i];
        int dead_cost =
            state->newcomers[entrance_group_of(level, group->first_id)].cost + DEAD_COST;
        if (!group->cost || !group->alive) {
            group->cost = group->cost ? dead_cost : 0;
            continue;
        }
        int at = 0;
        while (at < count && known[at].end != group->end)
            at++;
        if (at == count)
            known[count++] =
                (struct group_estimate){estimate_group(state, group, &small_groups), group->end};
        group->cost = MIN(known[at].cost + group->penalty, dead_cost + SKILL_COST);
    }
    qsort(state->groups, (size_t)state->group_count, sizeof *state->groups, by_cost);
}

static int entrances_needed(const struct evaluation_state *state)
{
    const struct level *level = state->sim->level;
    return MAX((state->model->target * entrance_group_count(level) + level->lemmings - 1) /
                   level->lemmings,
               1);
}

/* Entrances share some of their work, so the cost for all lies between the mean and the sum. */
static int for_all_entrances(const struct evaluation_state *state, int mean)
{
    return mean * (MIN(entrances_needed(state), ENTRANCE_SCALE) + 1) / 2;
}

static void evaluate_crowd(const struct evaluation_state *state)
{
    int target = state->model->target;
    struct lem_evaluation *evaluation = state->evaluation;
    const struct level *level = state->sim->level;
    int64_t total = 0;
    int needed = target, spare = level->lemmings - target;
    int too_many_lost = log_cost((unsigned)MAX(0, state->lost - spare) * 2 + 1);
    int too_many_dead = log_cost((unsigned)MAX(0, state->dead - spare) * 2 + 1);
    for (const struct lemming_group *group = state->groups;
         needed > 0 && group < state->groups + state->group_count; group++) {
        total += (int64_t)group->cost * MIN(group->size, needed);
        needed -= group->size;
        evaluation->last_needed = group->first_id;
        evaluation->features[FEATURE_CROWD] =
            hash_pair(group->end, (uint64_t)too_many_lost / SKILL_COST);
    }
    evaluation->hopeless = state->dead > spare;
    int unsaved = log_cost((unsigned)MAX(0, target - evaluation->saved) + 1);
    /* The mean alone would hardly notice a few deaths too many. */
    evaluation->crowd_cost = for_all_entrances(state, (int)(total / MAX(target, 1))) +
                             (7 * too_many_lost + 10 * too_many_dead + 8 * unsaved) / 16;
}

/* What is left to do for a new lemming of the entrance, whose path starts at the waypoint `way`. */
static int cost_from_entrance(struct evaluation_state *state, const struct lem_lemming *newcomer,
                              int way)
{
    const struct lem_evaluator *evaluator = state->evaluator;
    int entrance = newcomer->id;
    if (way == WAYPOINT_NONE)
        return state->newcomers[entrance].cost = state->nearest_costs[entrance];
    state->newcomers[entrance].end = evaluator->path_costs[way].end;
    if (evaluator->forecast.waypoints[way].fate == FATE_SAVED)
        return 0;
    if (!state->model->relaxed) {
        int cost = MIN(evaluator->path_costs[way].crowd + STUCK_COST,
                       lem_cost_model_cost_at_entrance(state->model, entrance) + DEAD_COST);
        return (2 * MIN(state->nearest_costs[entrance], cost) + cost) / 3;
    }
    struct lem_estimate estimate =
        lem_estimate(evaluator->estimator, newcomer, entrance_group_size(state->sim->level));
    state->newcomers[entrance].cost = estimate.cost;
    state->evaluation->features[FEATURE_JOBS] += estimate.jobs;
    return estimate.cost + STUCK_COST;
}

/* A new lemming from each entrance measures the terrain, even if all the others are dead. */
static bool evaluate_entrances(struct evaluation_state *state, struct error *error)
{
    struct lem_evaluation *evaluation = state->evaluation;
    const struct level *level = state->sim->level;
    int costs[ENTRANCE_GROUPS] = {0}; /* ascending */
    for (int entrance = 0, entrances = entrance_group_count(level); entrance < entrances;
         entrance++) {
        struct lem_lemming newcomer = lem_lemming_new(level, entrance);
        int way, at = entrance;
        if (!follow(state, newcomer, &way, error))
            return false;
        int cost = cost_from_entrance(state, &newcomer, way);
        for (; at && costs[at - 1] > cost; at--)
            costs[at] = costs[at - 1];
        costs[at] = cost;
        evaluation->leader_cost += state->leaders[entrance].lead / entrances;
        evaluation->features[FEATURE_LEADERS] += hash_pair(state->leaders[entrance].nearest, !cost);
    }
    int needed = entrances_needed(state), total = 0;
    for (int i = 0; i < needed; i++)
        total += costs[i];
    evaluation->entrance_cost = for_all_entrances(state, total / needed);
    return true;
}

static void evaluate_spending(const struct lem_cost_model *model, const struct lem_sim *sim,
                              struct lem_evaluation *evaluation)
{
    evaluation->spent = MIN(sim->world.frame / FRAMES_A_UNIT, 4 * SKILL_COST);
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) {
        int budget = sim->level->skills[skill], used = budget - sim->tally.skills[skill];
        evaluation->left[skill] = (uint8_t)MIN(budget - used, UINT8_MAX);
        evaluation->spent += used * model->prices[skill];
        evaluation->features[FEATURE_SKILLS] =
            hash_pair(evaluation->features[FEATURE_SKILLS], (uint64_t)used);
    }
}

bool lem_evaluate(struct lem_evaluator *evaluator, struct lem_sim *sim, int actor,
                  struct lem_evaluation *evaluation, struct error *error)
{
    *evaluation = (struct lem_evaluation){.first_death = NOBODY, .last_needed = NOBODY};
    for (int entrance = 0; entrance < ENTRANCE_GROUPS; entrance++)
        evaluation->leaders[entrance] = NOBODY;
    struct evaluation_state state = {.evaluator = evaluator,
                                     .model = evaluator->model,
                                     .sim = sim,
                                     .evaluation = evaluation,
                                     .actor = actor};
    lem_forecast_forget(&evaluator->forecast);
    lem_estimator_begin(evaluator->estimator, evaluator->model, sim);
    if (!count_everybody(&state, error) || !evaluate_entrances(&state, error))
        return false;
    if (evaluator->model->relaxed)
        estimate_groups(&state);
    evaluate_crowd(&state);
    evaluate_spending(evaluator->model, sim, evaluation);
    return true;
}

void lem_evaluator_clear(struct lem_evaluator *evaluator)
{
    lem_forecast_clear(&evaluator->forecast);
    free(evaluator->path_costs);
}
