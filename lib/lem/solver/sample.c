#include "lem/solver/sample.h"

#include <stdlib.h>

#include "base/memory.h"

enum { SAMPLE_SIZE = 7, FEWEST_AN_ENTRANCE = 3, ENTRANCE_LIMIT = 16, ACTOR = -1 };

bool lem_sample_init(struct lem_sample *sample, const struct level *level, struct error *error)
{
    sample->level = level;
    sample->ids = bt_allocate((size_t)level->lemmings, sizeof *sample->ids, error);
    sample->weights = bt_allocate((size_t)level->lemmings, sizeof *sample->weights, error);
    return sample->ids && sample->weights;
}

void lem_sample_clear(struct lem_sample *sample)
{
    free(sample->ids);
    free(sample->weights);
}

void lem_sample_add(struct lem_sample *sample, int id)
{
    if (id < sample->level->lemmings && !sample->weights[id]) {
        sample->weights[id] = 1;
        sample->ids[sample->size++] = id;
    }
}

static int entrances(const struct lem_sample *sample)
{
    return (int)sample->level->map.entrance_count;
}

void lem_sample_begin(struct lem_sample *sample, bool sampled)
{
    int lemmings = sample->level->lemmings, step = entrances(sample);
    int last = MAX(FEWEST_AN_ENTRANCE, SAMPLE_SIZE / step) - 1;
    while (sample->size)
        sample->weights[sample->ids[--sample->size]] = 0;
    if (!sampled || step > ENTRANCE_LIMIT || lemmings < 3 * step * (last + 1) / 2) {
        for (int id = 0; id < lemmings; id++)
            lem_sample_add(sample, id);
        return;
    }
    for (int first = 0; first < step; first++) {
        int left_out = (lemmings - 1 - first) / step - last;
        for (int i = 0; i <= last; i++) /* The gaps add up as the fourth power. */
            lem_sample_add(sample, first + step * (i + left_out * i * i * i / (last * last * last) *
                                                           i / last));
    }
}

/* The lemming behind an actor is the likeliest to be in its way. */
void lem_sample_add_actors(struct lem_sample *sample, const struct plan *plan)
{
    for (size_t i = 0; i < plan->count; i++) {
        lem_sample_add(sample, plan->items[i].lemming);
        lem_sample_add(sample, plan->items[i].lemming + entrances(sample));
    }
}

static int by_id(const void *first, const void *second)
{
    return *(const int *)first - *(const int *)second;
}

void lem_sample_apply(struct lem_sample *sample, struct lem_sim *sim)
{
    if (!sample_is_whole(sample))
        qsort(sample->ids, (size_t)sample->size, sizeof *sample->ids, by_id);
    sim->subset = sample_is_whole(sample) ? NULL : sample->ids;
    sim->subset_size = sample->size;
    lem_sim_reset(sim);
}

bool lem_sample_has_actors(const struct lem_sample *sample, const struct plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        if (!sample->weights[plan->items[i].lemming])
            return false;
    return true;
}

/* The last of an entrance is always played. If all are actors, it stands for the absent anyway. */
static void weigh_entrance(struct lem_sample *sample, int first)
{
    int step = entrances(sample), previous = first - step, representative = -1, absent = 0;
    for (int i = 0; i < sample->size; i++) {
        int id = sample->ids[i];
        if (id % step != first)
            continue;
        absent += (id - previous) / step - 1;
        previous = id;
        bool acts = sample->weights[id] == ACTOR;
        sample->weights[id] = 1;
        if (acts)
            continue;
        if (representative >= 0)
            sample->weights[representative] += absent / 2;
        sample->weights[id] += representative >= 0 ? absent - absent / 2 : absent;
        representative = id;
        absent = 0;
    }
    sample->weights[representative >= 0 ? representative : previous] += absent;
}

void lem_sample_weigh(struct lem_sample *sample, const struct plan *plan, const struct plan *other)
{
    if (sample_is_whole(sample))
        return;
    for (size_t i = 0; i < plan->count; i++)
        sample->weights[plan->items[i].lemming] = ACTOR;
    for (size_t i = 0; i < other->count; i++)
        sample->weights[other->items[i].lemming] = ACTOR;
    for (int first = 0; first < entrances(sample); first++)
        weigh_entrance(sample, first);
}
