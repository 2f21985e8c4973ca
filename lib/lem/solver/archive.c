#include "lem/solver/archive.h"

#include <limits.h>
#include <stdlib.h>

#include "base/random.h"

enum {
    WEAR_SLOTS = 1 << 18,
    WHOLE = 16,              /* Weights are in sixteenths. */
    DRIFT = SKILL_COST / 16, /* A newcomer may be this much worse, which lets details wander. */
    PLENTY = 4,              /* of a skill: more makes no difference */
    RIVAL_LIMIT = 5,
    NICHE_WEAR = 6,
};

struct niche {
    struct candidate candidate;
    uint32_t turns;
    uint32_t rival; /* another niche with the same key, counted from 1; 0 ends the list */
};

static uint32_t *wear_of(const struct archive *archive, const struct niche *niche,
                         enum feature feature)
{
    return &archive
                ->wear[hash_pair(niche->candidate.outlook.features[feature], feature) % WEAR_SLOTS];
}

static int blend(const struct archive *archive, const struct outlook *outlook, int queue)
{
    static const struct {
        int crowd, lead, route;
    } weights[QUEUES] = {{16, 8, 10}, {24, 0, 0}, {6, 18, 4}, {6, 0, 16}};
    return (weights[queue].crowd * outlook->crowd + weights[queue].lead * outlook->lead +
            weights[queue].route * outlook->route + archive->temperament->thrift * outlook->spent) /
           WHOLE;
}

static int overall(const struct archive *archive, const struct outlook *outlook)
{
    return blend(archive, outlook, 0);
}

static uint32_t cost_of(const struct archive *archive, int queue, const struct niche *niche)
{
    static const int weights[FEATURE_COUNT] = {
        [FEATURE_CROWD] = 6, [FEATURE_LEADERS] = 4, [FEATURE_ACTOR] = 2, [FEATURE_SKILLS] = 2};
    int wear = NICHE_WEAR * doublings(niche->turns + 1);
    for (enum feature feature = 0; feature < FEATURE_COUNT; feature++)
        wear += weights[feature] * doublings(*wear_of(archive, niche, feature) + 1);
    return (uint32_t)(blend(archive, &niche->candidate.outlook, queue) +
                      niche->candidate.idle * archive->temperament->idle_cost +
                      wear * archive->temperament->heat / (WHOLE * WHOLE));
}

static bool enqueue(struct archive *archive, size_t index, struct error *error)
{
    archive->bytes += QUEUES * sizeof(uint64_t);
    for (int queue = 0; queue < QUEUES; queue++)
        if (!heap_push(&archive->queues[queue], cost_of(archive, queue, &archive->niches[index]),
                       (uint32_t)index, error))
            return false;
    return true;
}

static bool occupy(struct archive *archive, struct niche *niche, const struct candidate *candidate,
                   struct error *error)
{
    struct plan plan = niche->candidate.plan;
    size_t capacity = plan.capacity;
    bool ok = lem_plan_copy(&plan, &candidate->plan, error);
    niche->candidate = *candidate;
    niche->candidate.plan = plan;
    archive->bytes += (plan.capacity - capacity) * sizeof *plan.items;
    return ok;
}

/* Whether `a` is about as good as `b`, and has not used up anything that `b` has saved. */
static bool is_match_for(const struct archive *archive, const struct outlook *a,
                         const struct outlook *b)
{
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        if (a->left[skill] < MIN(b->left[skill], PLENTY))
            return false;
    return overall(archive, a) <= overall(archive, b) + DRIFT;
}

static bool add_niche(struct archive *archive, struct map_key key, uint32_t rival,
                      const struct candidate *candidate, struct error *error)
{
    size_t index = archive->count;
    if ((!archive->wear &&
         !(archive->wear = bt_allocate(WEAR_SLOTS, sizeof *archive->wear, error))) ||
        !RESERVE(archive->niches, archive->capacity, index + 1, error))
        return false;
    archive->niches[archive->count++] = (struct niche){.rival = rival};
    archive->bytes += sizeof(struct niche) + 2 * sizeof key;
    return occupy(archive, &archive->niches[index], candidate, error) &&
           bt_map_put(&archive->index, key, index + 1, error) && enqueue(archive, index, error);
}

/* Sets `*news` if the candidate is more than a match for what was under this key. */
static bool offer(struct archive *archive, struct map_key key, const struct candidate *candidate,
                  bool *news, struct error *error)
{
    const struct outlook *outlook = &candidate->outlook;
    uint64_t first = 0;
    bt_map_get(&archive->index, key, &first);
    struct niche *weakest = NULL;
    int rivals = 0;
    for (uint64_t next = first; next; next = archive->niches[next - 1].rival, rivals++) {
        struct niche *niche = &archive->niches[next - 1];
        const struct outlook *old = &niche->candidate.outlook;
        if (is_match_for(archive, old, outlook))
            return !is_match_for(archive, outlook, old) || occupy(archive, niche, candidate, error);
        if (is_match_for(archive, outlook, old)) {
            weakest = niche;
            rivals = RIVAL_LIMIT;
            break;
        }
        if (!weakest || overall(archive, old) > overall(archive, &weakest->candidate.outlook))
            weakest = niche;
    }
    if (rivals < RIVAL_LIMIT) {
        *news = true;
        return add_niche(archive, key, (uint32_t)first, candidate, error);
    }
    *news = overall(archive, outlook) <= overall(archive, &weakest->candidate.outlook) + DRIFT;
    if (!*news)
        return true;
    weakest->turns = 0;
    return occupy(archive, weakest, candidate, error) &&
           enqueue(archive, (size_t)(weakest - archive->niches), error);
}

bool lem_archive_add(struct archive *archive, const struct candidate *candidate, bool *news,
                     struct error *error)
{
    const uint64_t *features = candidate->outlook.features;
    uint64_t crowd = features[FEATURE_CROWD] + candidate->thin;
    struct map_key by_progress = {crowd, features[FEATURE_LEADERS]};
    struct map_key by_deed = {
        ~crowd, hash_pair(features[FEATURE_ACTOR], deed_site(candidate->novelty.deed))};
    bool novel = false;
    *news = false;
    archive->least = MIN(archive->least, overall(archive, &candidate->outlook));
    return offer(archive, by_progress, candidate, news, error) &&
           (*news || offer(archive, by_deed, candidate, &novel, error));
}

void lem_archive_begin(struct archive *archive, const struct temperament *temperament)
{
    lem_archive_clear(archive);
    archive->temperament = temperament;
    archive->least = INT_MAX;
}

/* Wear only grows, so a queue learns of it when a niche comes to its head. */
const struct candidate *lem_archive_pick(struct archive *archive, bool *first_turn)
{
    int queue = (int)(archive->turns++ % QUEUES);
    struct heap *heap = &archive->queues[queue];
    for (;;) {
        struct niche *niche = &archive->niches[heap_index(heap)];
        uint32_t cost = cost_of(archive, queue, niche);
        if (cost > heap_cost(heap)) {
            heap_replace_cheapest(heap, cost, heap_index(heap));
            continue;
        }
        *first_turn = !niche->turns++;
        for (enum feature feature = 0; feature < FEATURE_COUNT; feature++)
            ++*wear_of(archive, niche, feature);
        return &niche->candidate;
    }
}

void lem_archive_clear(struct archive *archive)
{
    for (size_t i = 0; i < archive->count; i++)
        plan_clear(&archive->niches[i].candidate.plan);
    for (int queue = 0; queue < QUEUES; queue++)
        free(archive->queues[queue].entries);
    bt_map_clear(&archive->index);
    free(archive->niches);
    free(archive->wear);
    *archive = (struct archive){0};
}
