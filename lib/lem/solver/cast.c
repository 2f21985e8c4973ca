#include "lem/solver/cast.h"

#include <stdlib.h>

#include "base/memory.h"

enum { THIN_SIZE = 7, FEWEST_AN_ENTRANCE = 3, ENTRANCE_LIMIT = 16, ACTOR = -1 };

bool lem_cast_init(struct cast *cast, const struct level *level, struct error *error)
{
    cast->level = level;
    cast->ids = bt_allocate((size_t)level->lemmings, sizeof *cast->ids, error);
    cast->weights = bt_allocate((size_t)level->lemmings, sizeof *cast->weights, error);
    return cast->ids && cast->weights;
}

void lem_cast_clear(struct cast *cast)
{
    free(cast->ids);
    free(cast->weights);
}

void lem_cast_add(struct cast *cast, int id)
{
    if (id < cast->level->lemmings && !cast->weights[id]) {
        cast->weights[id] = 1;
        cast->ids[cast->size++] = id;
    }
}

static int entrances(const struct cast *cast)
{
    return (int)cast->level->map.entrance_count;
}

void lem_cast_begin(struct cast *cast, bool thin)
{
    int lemmings = cast->level->lemmings, step = entrances(cast);
    int last = MAX(FEWEST_AN_ENTRANCE, THIN_SIZE / step) - 1;
    while (cast->size)
        cast->weights[cast->ids[--cast->size]] = 0;
    if (!thin || step > ENTRANCE_LIMIT || lemmings < 3 * step * (last + 1) / 2) {
        for (int id = 0; id < lemmings; id++)
            lem_cast_add(cast, id);
        return;
    }
    for (int first = 0; first < step; first++) {
        int left_out = (lemmings - 1 - first) / step - last;
        for (int i = 0; i <= last; i++) /* The gaps add up as the fourth power. */
            lem_cast_add(
                cast, first + step * (i + left_out * i * i * i / (last * last * last) * i / last));
    }
}

/* The lemming behind an actor is the likeliest to be in its way. */
void lem_cast_add_actors(struct cast *cast, const struct plan *plan)
{
    for (size_t i = 0; i < plan->count; i++) {
        lem_cast_add(cast, plan->items[i].lemming);
        lem_cast_add(cast, plan->items[i].lemming + entrances(cast));
    }
}

static int by_id(const void *first, const void *second)
{
    return *(const int *)first - *(const int *)second;
}

void lem_cast_put_on(struct cast *cast, struct lem_sim *sim)
{
    if (!cast_is_whole(cast))
        qsort(cast->ids, (size_t)cast->size, sizeof *cast->ids, by_id);
    sim->subset = cast_is_whole(cast) ? NULL : cast->ids;
    sim->subset_size = cast->size;
    lem_sim_reset(sim);
}

bool lem_cast_has_actors(const struct cast *cast, const struct plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        if (!cast->weights[plan->items[i].lemming])
            return false;
    return true;
}

/* The last of an entrance is always there. If all have a part, it stands for the absent anyway. */
static void weigh_entrance(struct cast *cast, int first)
{
    int step = entrances(cast), previous = first - step, stand_in = -1, absent = 0;
    for (int i = 0; i < cast->size; i++) {
        int id = cast->ids[i];
        if (id % step != first)
            continue;
        absent += (id - previous) / step - 1;
        previous = id;
        bool acts = cast->weights[id] == ACTOR;
        cast->weights[id] = 1;
        if (acts)
            continue;
        if (stand_in >= 0)
            cast->weights[stand_in] += absent / 2;
        cast->weights[id] += stand_in >= 0 ? absent - absent / 2 : absent;
        stand_in = id;
        absent = 0;
    }
    cast->weights[stand_in >= 0 ? stand_in : previous] += absent;
}

void lem_cast_weigh(struct cast *cast, const struct plan *plan, const struct plan *other)
{
    if (cast_is_whole(cast))
        return;
    for (size_t i = 0; i < plan->count; i++)
        cast->weights[plan->items[i].lemming] = ACTOR;
    for (size_t i = 0; i < other->count; i++)
        cast->weights[other->items[i].lemming] = ACTOR;
    for (int first = 0; first < entrances(cast); first++)
        weigh_entrance(cast, first);
}
