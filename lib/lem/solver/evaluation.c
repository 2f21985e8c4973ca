#include "lem/solver/evaluation.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "lem/solver/history.h"

enum {
    GROUP_LIMIT = 48,
    /* Added to the distance from where a lemming is, or from its entrance once it is dead: */
    STUCK_COST = SKILL_COST,
    DOOMED_COST = SKILL_COST * 5 / 2,
    DEAD_COST = SKILL_COST * 3,
    /* A place with no way out costs little more than being dead. */
    CROWD_MARGIN = 2 * SKILL_COST,
    LEAD_MARGIN = 4 * SKILL_COST,
    SMALL_GROUPS = 2, /* how many get a relaxed plan of their own */
    TEAM_SCALE = 4,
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

struct team_estimate { /* for a new lemming from a team's entrance */
    int cost;
    uint32_t end;
};

struct assessment {
    struct lem_evaluator *evaluator;
    struct lem_sim *sim;
    const struct lem_cost_model *model;
    struct lem_evaluation *evaluation;
    struct lemming_group groups[GROUP_LIMIT]; /* the cheapest first */
    int actor, group_count, dead, lost;
    struct team_estimate newcomers[TEAMS];
    int routes[TEAMS];
    struct lem_path_cost leaders[TEAMS];
};

static uint32_t hash_position(const struct assessment *assessment, struct lem_lemming lemming)
{
    int coarse = -(1 << assessment->model->cell_shift);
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

static void pass(struct lem_path_cost *path_cost, const struct assessment *assessment,
                 const uint16_t *distances, const struct lem_lemming *lemming)
{
    if (lemming->fate > FATE_SAVED || lemming->state == STATE_FALL)
        return;
    int node = graph_node_of(assessment->model->graph, lemming);
    path_cost->crowd = MIN(path_cost->crowd, assessment->model->crowd_distances[node]);
    if (distances[node] < path_cost->lead) {
        path_cost->lead = distances[node];
        path_cost->nearest = hash_position(assessment, *lemming);
    }
}

/* A loop is known by the box around it, wherever it was entered. */
static uint32_t hash_loop(const struct assessment *assessment, const struct waypoint *first,
                          const struct waypoint *last)
{
    struct lem_lemming low = first->lemming, high = low;
    for (const struct waypoint *at = first; at <= last; at++) {
        low.x = MIN(low.x, at->lemming.x);
        low.y = MIN(low.y, at->lemming.y);
        high.x = MAX(high.x, at->lemming.x);
        high.y = MAX(high.y, at->lemming.y);
    }
    return hash_position(assessment, low) + 3 * hash_position(assessment, high);
}

/* Gives path costs to the waypoints that were just laid, from `first` on. */
static bool rate_way(struct assessment *assessment, int first, struct error *error)
{
    struct lem_evaluator *evaluator = assessment->evaluator;
    const struct waypoint *way = evaluator->forecast.waypoints;
    int last = (int)evaluator->forecast.count - 1, met = way[last].next;
    const uint16_t *distances = lem_move_graph_distances(
        assessment->model->graph, skills_at_hand(assessment->sim, &way[first].lemming), error);
    if (!distances ||
        !RESERVE(evaluator->path_costs, evaluator->path_cost_capacity, last + 1, error))
        return false;
    struct lem_path_cost path_cost = {UINT16_MAX, UINT16_MAX, 0,
                                      hash_position(assessment, way[last].lemming)};
    if (met >= first) {
        path_cost.end = hash_loop(assessment, &way[met], &way[last]);
        for (int i = met; i <= last; i++)
            pass(&path_cost, assessment, distances, &way[i].lemming);
    } else if (met != WAYPOINT_NONE) {
        path_cost = evaluator->path_costs[met];
    }
    for (int i = last; i >= first; i--) {
        pass(&path_cost, assessment, distances, &way[i].lemming);
        evaluator->path_costs[i] = path_cost;
    }
    return true;
}

/* `*way` is a waypoint with a path cost, or WAYPOINT_NONE if the path is too long to follow. */
static bool follow(struct assessment *assessment, struct lem_lemming lemming, int *way,
                   struct error *error)
{
    struct forecast *forecast = &assessment->evaluator->forecast;
    int laid = (int)forecast->count;
    *way = lem_forecast_follow(forecast, &assessment->sim->world, lemming);
    if (*way == WAYPOINT_NONE)
        lem_forecast_forget(forecast);
    return *way != laid || rate_way(assessment, laid, error);
}

static void join_group(struct assessment *assessment, struct lemming_group new)
{
    struct lemming_group *groups = assessment->groups;
    int at = 0;
    for (; at < assessment->group_count && groups[at].cost <= new.cost; at++) {
        if (groups[at].cost == new.cost &&
            groups[at].end == new.end &&groups[at].penalty == new.penalty) {
            groups[at].size += new.size;
            return;
        }
    }
    if (assessment->group_count == GROUP_LIMIT) {
        groups[MIN(at, GROUP_LIMIT - 1)].size += new.size;
        return;
    }
    memmove(&groups[at + 1], &groups[at],
            (size_t)(assessment->group_count++ - at) * sizeof *groups);
    groups[at] = new;
}

static void count_in(struct assessment *assessment, const struct lem_lemming *lemming, int size,
                     enum fate fate, struct lem_path_cost path_cost, int penalty)
{
    int id = lemming->id;
    struct lem_evaluation *evaluation = assessment->evaluation;
    int worst = lem_cost_model_cost_at_entrance(assessment->model, id) + DEAD_COST;
    if (id == assessment->actor)
        evaluation->features[FEATURE_ACTOR] = path_cost.end;
    if (fate == FATE_SAVED) {
        evaluation->saved += size;
        path_cost = (struct lem_path_cost){0};
        penalty = 0;
    } else if (fate) {
        assessment->lost += size;
        if (evaluation->victim == NOBODY)
            evaluation->victim = id;
    }
    join_group(assessment,
               (struct lemming_group){MIN(path_cost.crowd + penalty, worst + CROWD_MARGIN), size,
                                      id, path_cost.end, penalty, !lemming->fate, *lemming});
    int team = team_of(assessment->sim->level, id);
    path_cost.lead = MIN(path_cost.lead, worst + LEAD_MARGIN);
    if (evaluation->leaders[team] == NOBODY)
        assessment->routes[team] = worst;
    if (!(abilities_of(lemming) & ~assessment->model->crowd_abilities))
        assessment->routes[team] =
            MIN(assessment->routes[team], (path_cost.crowd + path_cost.lead) / 2);
    if (evaluation->leaders[team] == NOBODY || path_cost.lead < assessment->leaders[team].lead) {
        evaluation->leaders[team] = id;
        assessment->leaders[team] = path_cost;
    }
}

static void count_departed(struct assessment *assessment, const struct lem_departure *departure,
                           int size)
{
    int cost = lem_cost_model_cost_at_entrance(assessment->model, departure->id);
    struct lem_lemming gone = {.id = departure->id,
                               .fate = (uint8_t)departure->fate,
                               .climber = departure->climber,
                               .floater = departure->floater};
    count_in(assessment, &gone, size, departure->fate,
             (struct lem_path_cost){.crowd = cost, .lead = UINT16_MAX}, DEAD_COST);
}

/* For `size` lemmings that will all do as this one does. */
static bool count_living(struct assessment *assessment, const struct lem_lemming *lemming, int size,
                         struct error *error)
{
    const struct forecast *forecast = &assessment->evaluator->forecast;
    int way = WAYPOINT_NONE;
    if (!lemming->fate && !sim_over(assessment->sim) && !follow(assessment, *lemming, &way, error))
        return false;
    if (way == WAYPOINT_NONE) {
        struct lem_departure end = {.id = lemming->id,
                                    .fate = lemming->fate ? lemming->fate : FATE_EDGE,
                                    .climber = lemming->climber,
                                    .floater = lemming->floater};
        count_departed(assessment, &end, size);
        return true;
    }
    enum fate fate = forecast->waypoints[way].fate;
    if (lemming->state == STATE_BLOCK && !can_free_blockers(assessment->sim))
        assessment->lost++;
    assessment->evaluation->trapped += fate == FATE_TRAP ? size : 0;
    count_in(assessment, lemming, size, fate, assessment->evaluator->path_costs[way],
             fate || lemming->state == STATE_BLOCK ? DOOMED_COST : STUCK_COST);
    return true;
}

static bool count_everybody(struct assessment *assessment, struct error *error)
{
    const struct lem_sim *sim = assessment->sim;
    const struct level *level = sim->level;
    const int *weights = assessment->evaluator->sample->weights;
    for (int i = 0; i < sim->tally.saved + sim->tally.dead; i++)
        count_departed(assessment, &sim->departures[i], weights[sim->departures[i].id]);
    assessment->dead = assessment->lost;
    bool ok = true;
    for (int i = 0; ok && i < sim->count; i++)
        ok = count_living(assessment, &sim->lemmings[i], weights[sim->lemmings[i].id], error);
    for (int i = sim->tally.released; ok && i < sim->subset_size; i++) {
        struct lem_lemming newcomer = lem_lemming_new(level, sim_subset_id(sim, i));
        ok = count_living(assessment, &newcomer, weights[newcomer.id], error);
    }
    return ok;
}

static int size_of_all_that_end_alike(const struct assessment *assessment, uint32_t end)
{
    int size = 0;
    for (int i = 0; i < assessment->group_count; i++)
        size += assessment->groups[i].end == end ? assessment->groups[i].size : 0;
    return size;
}

/* A relaxed plan is slow to find, so a group that the target can do without only gets a guess. */
static int estimate_group(const struct assessment *assessment, const struct lemming_group *group,
                          int *small_groups)
{
    const struct level *level = assessment->sim->level;
    int target = assessment->model->target,
        size = size_of_all_that_end_alike(assessment, group->end);
    if (group->first.state != STATE_BLOCK && size > (level->lemmings - target) / 2 &&
        (4 * size >= target || ++*small_groups <= SMALL_GROUPS))
        return lem_estimate(assessment->evaluator->estimator, &group->first, size).cost;
    return MAX(assessment->newcomers[team_of(level, group->first_id)].cost,
               group->cost - group->penalty);
}

static int by_cost(const void *first, const void *second)
{
    const struct lemming_group *a = first, *b = second;
    return a->cost != b->cost ? a->cost - b->cost : a->first_id - b->first_id;
}

/* Replaces the distances on the untouched map by relaxed plans. Those who end alike share one. */
static void estimate_groups(struct assessment *assessment)
{
    const struct level *level = assessment->sim->level;
    struct team_estimate known[TEAMS + GROUP_LIMIT];
    int count = team_count(level), small_groups = 0;
    memcpy(known, assessment->newcomers, sizeof assessment->newcomers);
    for (int i = 0; i < assessment->group_count; i++) {
        struct lemming_group *group = &assessment->groups[i];
        int dead_cost = assessment->newcomers[team_of(level, group->first_id)].cost + DEAD_COST;
        if (!group->cost || !group->alive) {
            group->cost = group->cost ? dead_cost : 0;
            continue;
        }
        int at = 0;
        while (at < count && known[at].end != group->end)
            at++;
        if (at == count)
            known[count++] = (struct team_estimate){
                estimate_group(assessment, group, &small_groups), group->end};
        group->cost = MIN(known[at].cost + group->penalty, dead_cost + SKILL_COST);
    }
    qsort(assessment->groups, (size_t)assessment->group_count, sizeof *assessment->groups, by_cost);
}

static int teams_needed(const struct assessment *assessment)
{
    const struct level *level = assessment->sim->level;
    return MAX(
        (assessment->model->target * team_count(level) + level->lemmings - 1) / level->lemmings, 1);
}

/* Teams share some of their work, so the cost for all lies between the mean and the sum. */
static int for_all_teams(const struct assessment *assessment, int mean)
{
    return mean * (MIN(teams_needed(assessment), TEAM_SCALE) + 1) / 2;
}

static void evaluate_crowd(const struct assessment *assessment)
{
    int target = assessment->model->target;
    struct lem_evaluation *evaluation = assessment->evaluation;
    const struct level *level = assessment->sim->level;
    int64_t total = 0;
    int needed = target, spare = level->lemmings - target;
    int too_many_lost = log_cost((unsigned)MAX(0, assessment->lost - spare) * 2 + 1);
    int too_many_dead = log_cost((unsigned)MAX(0, assessment->dead - spare) * 2 + 1);
    for (const struct lemming_group *group = assessment->groups;
         needed > 0 && group < assessment->groups + assessment->group_count; group++) {
        total += (int64_t)group->cost * MIN(group->size, needed);
        needed -= group->size;
        evaluation->follower = group->first_id;
        evaluation->features[FEATURE_CROWD] =
            hash_pair(group->end, (uint64_t)too_many_lost / SKILL_COST);
    }
    int unsaved = log_cost((unsigned)MAX(0, target - evaluation->saved) + 1);
    /* The mean alone would hardly notice a few deaths too many. */
    evaluation->crowd = for_all_teams(assessment, (int)(total / MAX(target, 1))) +
                        (3 * too_many_lost + 3 * too_many_dead + 2 * unsaved) / 16;
}

/* What is left to do for a new lemming of the team, whose path starts at the waypoint `way`. */
static int route_cost(struct assessment *assessment, const struct lem_lemming *newcomer, int way)
{
    const struct lem_evaluator *evaluator = assessment->evaluator;
    int team = newcomer->id;
    if (way == WAYPOINT_NONE)
        return assessment->newcomers[team].cost = assessment->routes[team];
    assessment->newcomers[team].end = evaluator->path_costs[way].end;
    if (evaluator->forecast.waypoints[way].fate == FATE_SAVED)
        return 0;
    if (!assessment->model->relaxed) {
        int cost = MIN(evaluator->path_costs[way].crowd + STUCK_COST,
                       lem_cost_model_cost_at_entrance(assessment->model, team) + DEAD_COST);
        return (2 * MIN(assessment->routes[team], cost) + cost) / 3;
    }
    struct lem_estimate estimate =
        lem_estimate(evaluator->estimator, newcomer, team_size(assessment->sim->level));
    assessment->newcomers[team].cost = estimate.cost;
    assessment->evaluation->features[FEATURE_JOBS] += estimate.jobs;
    return estimate.cost + STUCK_COST;
}

/* A new lemming from each entrance measures the terrain, even if all the others are dead. */
static bool evaluate_teams(struct assessment *assessment, struct error *error)
{
    struct lem_evaluation *evaluation = assessment->evaluation;
    const struct level *level = assessment->sim->level;
    int costs[TEAMS] = {0}; /* ascending */
    for (int team = 0, teams = team_count(level); team < teams; team++) {
        struct lem_lemming newcomer = lem_lemming_new(level, team);
        int way, at = team;
        if (!follow(assessment, newcomer, &way, error))
            return false;
        int cost = route_cost(assessment, &newcomer, way);
        for (; at && costs[at - 1] > cost; at--)
            costs[at] = costs[at - 1];
        costs[at] = cost;
        evaluation->lead += assessment->leaders[team].lead / teams;
        evaluation->features[FEATURE_LEADERS] +=
            hash_pair(assessment->leaders[team].nearest, !cost);
    }
    int needed = teams_needed(assessment), total = 0;
    for (int i = 0; i < needed; i++)
        total += costs[i];
    evaluation->route = for_all_teams(assessment, total / needed);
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
    *evaluation = (struct lem_evaluation){.victim = NOBODY, .follower = NOBODY};
    for (int team = 0; team < TEAMS; team++)
        evaluation->leaders[team] = NOBODY;
    struct assessment assessment = {.evaluator = evaluator,
                                    .model = evaluator->model,
                                    .sim = sim,
                                    .evaluation = evaluation,
                                    .actor = actor};
    lem_forecast_forget(&evaluator->forecast);
    lem_estimator_begin(evaluator->estimator, evaluator->model, sim);
    if (!count_everybody(&assessment, error) || !evaluate_teams(&assessment, error))
        return false;
    if (evaluator->model->relaxed)
        estimate_groups(&assessment);
    evaluate_crowd(&assessment);
    evaluate_spending(evaluator->model, sim, evaluation);
    return true;
}

void lem_evaluator_clear(struct lem_evaluator *evaluator)
{
    lem_forecast_clear(&evaluator->forecast);
    free(evaluator->path_costs);
}
