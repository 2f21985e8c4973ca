#include "lem/solver/archive.h"

#include <limits.h>
#include <stdlib.h>

#include "base/random.h"

enum {
    VISIT_SLOTS = 1 << 18,
    WHOLE = 16,                  /* Weights are in sixteenths. */
    TOLERANCE = SKILL_COST / 10, /* A plan that costs this much more still replaces an elite, so
                                    that details can drift. */
    PLENTY = 4,                  /* of a skill: more makes no difference */
    CAUTIOUS_QUEUES = 2,         /* The first so many put a living crowd before a long route. */
    HOPELESS_COST = 8 * SKILL_COST,
    RIVAL_LIMIT = 5,
    ELITE_WEIGHT = 6,
    AGE_WEIGHT = 3,
};

struct lem_elite {
    struct lem_candidate candidate;
    uint32_t turns;
    uint32_t rival; /* another elite with the same key, counted from 1; 0 ends the list */
};

static uint32_t *visits_of(const struct lem_archive *archive, const struct lem_elite *elite,
                           enum lem_feature feature)
{
    return &archive->visits[hash_pair(elite->candidate.evaluation.features[feature], feature) %
                            VISIT_SLOTS];
}

static int weighted_cost(const struct lem_archive *archive, const struct lem_evaluation *evaluation,
                         int queue)
{
    static const struct {
        int crowd, lead, route;
    } weights[QUEUES] = {{14, 1, 8}, {22, 0, 3}, {8, 10, 6}, {4, 0, 18}};
    return (weights[queue].crowd * evaluation->crowd_cost +
            weights[queue].lead * evaluation->leader_cost +
            weights[queue].route * evaluation->entrance_cost +
            archive->parameters->spent_weight * evaluation->spent) /
           WHOLE;
}

static int default_cost(const struct lem_archive *archive, const struct lem_evaluation *evaluation)
{
    return weighted_cost(archive, evaluation, 0);
}

/* Later elites have a slight lead, which keeps the search going deeper. */
static int age_cost(size_t index)
{
    enum { FIRST = 64, LAST = 1 << 20 };
    return AGE_WEIGHT * (log_cost(LAST) - log_cost((unsigned)MIN(FIRST + index, LAST))) / WHOLE;
}

static uint32_t cost_of(const struct lem_archive *archive, int queue, const struct lem_elite *elite)
{
    static const int weights[FEATURE_COUNT] = {[FEATURE_CROWD] = 5,
                                               [FEATURE_LEADERS] = 2,
                                               [FEATURE_ACTOR] = 1,
                                               [FEATURE_SKILLS] = 5,
                                               [FEATURE_JOBS] = 6};
    int visits = ELITE_WEIGHT * log_cost(elite->turns + 1);
    for (enum lem_feature feature = 0; feature < FEATURE_COUNT; feature++)
        visits += weights[feature] * log_cost(*visits_of(archive, elite, feature) + 1);
    bool shunned = queue < CAUTIOUS_QUEUES && elite->candidate.evaluation.hopeless;
    return (uint32_t)(shunned * HOPELESS_COST + age_cost((size_t)(elite - archive->elites)) +
                      weighted_cost(archive, &elite->candidate.evaluation, queue) +
                      elite->candidate.idle * archive->parameters->idle_cost +
                      visits * archive->parameters->visit_weight / (WHOLE * WHOLE));
}

static bool enqueue(struct lem_archive *archive, size_t index, struct error *error)
{
    archive->bytes += QUEUES * sizeof(uint64_t);
    for (int queue = 0; queue < QUEUES; queue++)
        if (!bt_heap_push(&archive->queues[queue], cost_of(archive, queue, &archive->elites[index]),
                          (uint32_t)index, error))
            return false;
    return true;
}

static bool replace_elite(struct lem_archive *archive, struct lem_elite *elite,
                          const struct lem_candidate *candidate, struct error *error)
{
    struct plan plan = elite->candidate.plan;
    size_t capacity = plan.capacity;
    bool ok = lem_plan_copy(&plan, &candidate->plan, error);
    elite->candidate = *candidate;
    elite->candidate.plan = plan;
    archive->bytes += (plan.capacity - capacity) * sizeof *plan.items;
    return ok;
}

/* Pareto dominance: `a` costs about as little as `b`, and has as much left of every skill. */
static bool dominates(const struct lem_archive *archive, const struct lem_evaluation *a,
                      const struct lem_evaluation *b)
{
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        if (a->left[skill] < MIN(b->left[skill], PLENTY))
            return false;
    return default_cost(archive, a) <= default_cost(archive, b) + TOLERANCE;
}

static bool add_elite(struct lem_archive *archive, struct map_key key, uint32_t rival,
                      const struct lem_candidate *candidate, struct error *error)
{
    size_t index = archive->count;
    if ((!archive->visits &&
         !(archive->visits = bt_allocate(VISIT_SLOTS, sizeof *archive->visits, error))) ||
        !RESERVE(archive->elites, archive->capacity, index + 1, error))
        return false;
    archive->elites[archive->count++] = (struct lem_elite){.rival = rival};
    archive->bytes += sizeof(struct lem_elite) + 2 * sizeof key;
    return replace_elite(archive, &archive->elites[index], candidate, error) &&
           bt_map_put(&archive->index, key, index + 1, error) && enqueue(archive, index, error);
}

/* Sets `*novel` if the candidate gets a slot and no elite under this key dominates it. */
static bool offer(struct lem_archive *archive, struct map_key key,
                  const struct lem_candidate *candidate, bool *novel, struct error *error)
{
    const struct lem_evaluation *evaluation = &candidate->evaluation;
    uint64_t first = 0;
    bt_map_get(&archive->index, key, &first);
    struct lem_elite *weakest = NULL;
    int rivals = 0;
    for (uint64_t next = first; next; next = archive->elites[next - 1].rival, rivals++) {
        struct lem_elite *elite = &archive->elites[next - 1];
        const struct lem_evaluation *old = &elite->candidate.evaluation;
        if (dominates(archive, old, evaluation))
            return !dominates(archive, evaluation, old) ||
                   replace_elite(archive, elite, candidate, error);
        if (dominates(archive, evaluation, old)) {
            weakest = elite;
            rivals = RIVAL_LIMIT;
            break;
        }
        if (!weakest ||
            default_cost(archive, old) > default_cost(archive, &weakest->candidate.evaluation))
            weakest = elite;
    }
    if (rivals < RIVAL_LIMIT) {
        *novel = true;
        return add_elite(archive, key, (uint32_t)first, candidate, error);
    }
    *novel = default_cost(archive, evaluation) <=
             default_cost(archive, &weakest->candidate.evaluation) + TOLERANCE;
    if (!*novel)
        return true;
    weakest->turns = 0;
    return replace_elite(archive, weakest, candidate, error) &&
           enqueue(archive, (size_t)(weakest - archive->elites), error);
}

bool lem_archive_add(struct lem_archive *archive, const struct lem_candidate *candidate,
                     bool *novel, struct error *error)
{
    const uint64_t *features = candidate->evaluation.features;
    uint64_t crowd = features[FEATURE_CROWD] + candidate->sampled;
    struct map_key by_progress = {crowd, features[FEATURE_LEADERS] + features[FEATURE_JOBS]};
    struct map_key by_move = {
        ~crowd, hash_pair(features[FEATURE_ACTOR], move_area(candidate->mutation.move))};
    bool novel_move = false;
    *novel = false;
    archive->least = MIN(archive->least, default_cost(archive, &candidate->evaluation));
    return offer(archive, by_progress, candidate, novel, error) &&
           (*novel || offer(archive, by_move, candidate, &novel_move, error));
}

void lem_archive_begin(struct lem_archive *archive, const struct lem_search_parameters *parameters)
{
    lem_archive_clear(archive);
    archive->parameters = parameters;
    archive->least = INT_MAX;
}

/* Visit counts only grow, so a queue updates a cost lazily, when its elite comes to the head. */
const struct lem_candidate *lem_archive_pick(struct lem_archive *archive, bool *first_turn)
{
    int queue = (int)(archive->turns++ % QUEUES);
    struct bt_heap *heap = &archive->queues[queue];
    for (;;) {
        struct lem_elite *elite = &archive->elites[bt_heap_index(heap)];
        uint32_t cost = cost_of(archive, queue, elite);
        if (cost > bt_heap_cost(heap)) {
            bt_heap_replace_cheapest(heap, cost, bt_heap_index(heap));
            continue;
        }
        *first_turn = !elite->turns++;
        for (enum lem_feature feature = 0; feature < FEATURE_COUNT; feature++)
            ++*visits_of(archive, elite, feature);
        return &elite->candidate;
    }
}

void lem_archive_clear(struct lem_archive *archive)
{
    for (size_t i = 0; i < archive->count; i++)
        plan_clear(&archive->elites[i].candidate.plan);
    for (int queue = 0; queue < QUEUES; queue++)
        free(archive->queues[queue].entries);
    bt_map_clear(&archive->index);
    free(archive->elites);
    free(archive->visits);
    *archive = (struct lem_archive){0};
}
