#include "lem/solver/move_generator.h"

#include <limits.h>
#include <stdlib.h>

#include "lem/sim/constants.h"

enum { HEAVIEST = 20 };

/* Where a skill is worth trying: from `least` to `most` frames before a situation. */
static const struct move_pattern {
    enum skill skill;
    enum lem_situation situation;
    int least, most, weight;
} patterns[] = {
    {SKILL_CLIMBER, SITUATION_WALL, 0, 0, 16},      {SKILL_FLOATER, SITUATION_DROP, 0, 0, 12},
    {SKILL_FLOATER, SITUATION_LEDGE, 0, 0, 1},      {SKILL_BOMBER, SITUATION_WALL, -1, 2, 10},
    {SKILL_BOMBER, SITUATION_WALK, 0, 0, 10},       {SKILL_BOMBER, SITUATION_WORK, 0, 0, 3},
    {SKILL_BOMBER, SITUATION_AIRBORNE, 0, 0, 4},    {SKILL_BOMBER, SITUATION_BLOCKING, 0, 0, 16},
    {SKILL_BOMBER, SITUATION_BLOCKING, -400, 0, 8}, {SKILL_BLOCKER, SITUATION_WALK, 0, 0, 10},
    {SKILL_BLOCKER, SITUATION_LEDGE, 0, 12, 6},     {SKILL_BLOCKER, SITUATION_WORK, 0, 0, 2},
    {SKILL_BUILDER, SITUATION_LEDGE, 0, 0, 10},     {SKILL_BUILDER, SITUATION_LEDGE, 0, 4, 5},
    {SKILL_BUILDER, SITUATION_LEDGE, 0, 30, 6},     {SKILL_BUILDER, SITUATION_ARRIVAL, 0, 0, 6},
    {SKILL_BUILDER, SITUATION_WALL, 0, 50, 8},      {SKILL_BUILDER, SITUATION_WALK, 0, 0, 14},
    {SKILL_BUILDER, SITUATION_WORK, 0, 0, 5},       {SKILL_BASHER, SITUATION_WALL, 0, 7, 14},
    {SKILL_BASHER, SITUATION_WORK, 0, 0, 7},        {SKILL_BASHER, SITUATION_WALK, 0, 0, 12},
    {SKILL_MINER, SITUATION_WALK, 0, 0, 20},        {SKILL_MINER, SITUATION_WALL, 0, 10, 5},
    {SKILL_MINER, SITUATION_LEDGE, 0, 40, 3},       {SKILL_MINER, SITUATION_WORK, 0, 0, 4},
    {SKILL_MINER, SITUATION_ARRIVAL, 0, 0, 2},      {SKILL_DIGGER, SITUATION_WALK, 0, 0, 16},
    {SKILL_DIGGER, SITUATION_WALL, -1, 4, 3},       {SKILL_DIGGER, SITUATION_LEDGE, 0, 6, 4},
    {SKILL_DIGGER, SITUATION_WORK, 0, 0, 3},        {SKILL_DIGGER, SITUATION_ARRIVAL, 0, 0, 2},
};

static const struct move_pattern *pick_pattern(const struct lem_mutation_context *from)
{
    for (;;) {
        const struct move_pattern *pattern = &patterns[roll(from, 0, COUNT_OF(patterns) - 1)];
        if (roll(from, 1, HEAVIEST) <= pattern->weight)
            return pattern;
    }
}

static bool has_earth_ahead(const struct lem_world *world, const struct lem_lemming *lemming)
{
    for (int ahead = 1; ahead < TUNNEL_LENGTH + 4; ahead += 2)
        if (world_solid(world, lemming->x + ahead * lemming->facing, lemming->y - 4))
            return true;
    return false;
}

static bool is_sensible(const struct lem_mutation_context *from,
                        const struct lem_proposal *proposal)
{
    enum skill skill = proposal->assignment.skill;
    if (skill == SKILL_BASHER && proposal->lemming->state == STATE_WALK &&
        !has_earth_ahead(from->world, proposal->lemming) && chance(from, 90))
        return false;
    enum verdict verdict = lem_lemming_consider(proposal->lemming, from->world, skill);
    return verdict == VERDICT_TAKEN || verdict == VERDICT_OVERLAP;
}

/* From the `latest` stretch of the trajectory, or all of it; a `known` killer move, or any. */
static bool try_proposal(const struct lem_mutation_context *from, const int *used,
                         const struct lem_trajectory *trajectory, bool latest, bool known,
                         struct lem_proposal *proposal)
{
    static const struct move_pattern from_history = {.situation = SITUATION_KILLER};
    const struct move_pattern *pattern = known ? &from_history : pick_pattern(from);
    int first = latest ? trajectory->situations[pattern->situation].old : 0;
    int count = trajectory->situations[pattern->situation].count;
    if (first == count)
        return false;
    int step = trajectory->situations[pattern->situation].steps[roll(from, first, count - 1)] -
               roll(from, pattern->least, pattern->most);
    if (step < 0)
        return false;
    const struct lem_lemming *lemming = &trajectory->steps[MIN(step, trajectory->length - 1)];
    const struct lem_killer *killer =
        known ? history_killer(from->history, position_of(lemming)) : NULL;
    enum skill skill = killer ? killer->move.skill : pattern->skill;
    if (!from->budget[skill] || (used[skill] >= from->budget[skill] && chance(from, 92)))
        return false;
    int frame = trajectory->start + step - (skill == SKILL_BOMBER ? from->level->fuse : 0);
    *proposal = (struct lem_proposal){{trajectory->id, skill, frame}, lemming, killer};
    return is_sensible(from, proposal);
}

/* The least cost on a stretch of the line that the job would follow. */
static int distance_ahead(const struct lem_mutation_context *from,
                          const struct lem_proposal *proposal)
{
    static const struct {
        int ahead, down;
    } strides[SKILL_COUNT] = {
        [SKILL_CLIMBER] = {1, -12}, [SKILL_FLOATER] = {0, 16}, [SKILL_BOMBER] = {3, 3},
        [SKILL_BUILDER] = {8, -4},  [SKILL_BASHER] = {8, 0},   [SKILL_MINER] = {8, 4},
        [SKILL_DIGGER] = {0, 6},
    };
    const struct lem_lemming *lemming = proposal->lemming;
    int least = INT_MAX;
    for (int i = 1; i <= 3; i++) {
        int x = lemming->x + i * strides[proposal->assignment.skill].ahead * lemming->facing;
        int y = lemming->y + i * strides[proposal->assignment.skill].down;
        least = MIN(least, from->distances[graph_node(from->graph, x, y, lemming->facing)]);
    }
    return least;
}

enum move_ordering { BY_CHANCE, BY_KILLER, BY_DISTANCE, BY_HISTORY, BY_LOCALITY };

/* Assignments that work together, such as one job that cuts another short, come close in time. */
static int frames_from_plan(const struct plan *plan, int frame)
{
    int least = FRAME_LIMIT;
    for (size_t i = 0; i < plan->count; i++)
        least = MIN(least, abs(plan->items[i].frame - frame));
    return least;
}

/* Lower is better. */
static int rate_proposal(const struct lem_mutation_context *from,
                         const struct lem_proposal *proposal, enum move_ordering ordering)
{
    if (proposal->killer)
        return -score_rate(proposal->killer->score);
    if (ordering == BY_LOCALITY)
        return frames_from_plan(from->parent, proposal->assignment.frame);
    if (ordering == BY_DISTANCE)
        return distance_ahead(from, proposal);
    return -score_rate(from->history->areas[history_slot(move_area(move_of(proposal)))]);
}

/* Tournament selection: the best of a few random moves, by one of the orderings. */
bool lem_propose_move(const struct lem_mutation_context *from, const int used[SKILL_COUNT],
                      struct lem_proposal *best)
{
    static const enum move_ordering orderings[] = {BY_CHANCE,   BY_KILLER,  BY_KILLER,  BY_DISTANCE,
                                                   BY_DISTANCE, BY_HISTORY, BY_HISTORY, BY_HISTORY,
                                                   BY_LOCALITY, BY_LOCALITY};
    static const int rivals[] = {
        [BY_CHANCE] = 1, [BY_KILLER] = 3, [BY_DISTANCE] = 4, [BY_HISTORY] = 4, [BY_LOCALITY] = 3};
    const struct lem_trajectory *trajectory =
        &from->trajectories[roll(from, 0, from->trajectory_count - 1)];
    enum move_ordering ordering = orderings[roll(from, 0, COUNT_OF(orderings) - 1)];
    bool latest = chance(from, 65);
    int wanted = rivals[ordering], least = INT_MAX;
    for (int tries = 12 * wanted; tries && wanted; tries--) {
        struct lem_proposal proposal;
        if (!try_proposal(from, used, trajectory, latest, ordering == BY_KILLER, &proposal))
            continue;
        wanted--;
        int cost = rate_proposal(from, &proposal, ordering);
        if (cost < least) {
            least = cost;
            *best = proposal;
        }
    }
    return least < INT_MAX;
}
