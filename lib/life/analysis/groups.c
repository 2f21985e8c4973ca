#include "life/analysis/groups.h"

#include <stdlib.h>

#include "life/analysis/sets.h"

bool life_groups_deal(struct groups *groups, const struct points *points, const uint32_t *labels,
                      size_t count, struct error *error)
{
    life_groups_clear(groups);
    if (!(groups->cells = bt_allocate(points->count + 1, sizeof *groups->cells, error)) ||
        !(groups->ends = bt_allocate(count + 1, sizeof *groups->ends, error)))
        return false;
    groups->count = count;
    /* Each end begins as the group's start, and moves up as the group fills. */
    for (size_t i = 0; i < points->count; i++)
        groups->ends[labels[i] + 1]++;
    for (size_t i = 1; i < count; i++)
        groups->ends[i] += groups->ends[i - 1];
    for (size_t i = 0; i < points->count; i++)
        groups->cells[groups->ends[labels[i]]++] = points->at[i];
    return true;
}

void life_groups_clear(struct groups *groups)
{
    free(groups->cells);
    free(groups->ends);
    *groups = (struct groups){0};
}

uint32_t *life_label_clusters(const struct points *points, size_t *count, struct error *error)
{
    uint32_t *sets = sets_new(points->count, error);
    if (!sets)
        return NULL;
    const struct point *at = points->at;
    for (int up = 0; up <= TOUCHING_DISTANCE; up++)
        for (size_t i = 0, first = 0; i < points->count; i++) {
            while (point_before(at[first], point_moved(at[i], -TOUCHING_DISTANCE, -up)))
                first++;
            struct point past = point_moved(at[i], TOUCHING_DISTANCE + 1, -up);
            for (size_t j = first; j < i && point_before(at[j], past); j++)
                sets_join(sets, i, j);
        }
    *count = sets_number(sets, points->count);
    return sets;
}
