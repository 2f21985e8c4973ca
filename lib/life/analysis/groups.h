/* A list of cells, dealt out into groups. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_GROUPS_H
#define BOARDTOOLS_LIFE_ANALYSIS_GROUPS_H

#include "life/analysis/points.h"

/* Cells farther apart than this have no neighbour in common. */
enum { TOUCHING_DISTANCE = 2 };

struct groups {          /* A zeroed struct has none. */
    struct point *cells; /* one group after another */
    uint32_t *ends;
    size_t count;
};

/* A view that must not be cleared or added to. */
static inline struct points groups_at(const struct groups *groups, size_t index)
{
    size_t start = index ? groups->ends[index - 1] : 0;
    return (struct points){groups->cells + start, groups->ends[index] - start, 0};
}

/* Replaces the groups. Each point has a label below `count`; a label may go unused. */
bool life_groups_deal(struct groups *groups, const struct points *points, const uint32_t *labels,
                      size_t count, struct error *error);
void life_groups_clear(struct groups *groups);

/* Labels the points so that those in touch, directly or through others, are alike. The caller frees
 * the result; NULL on failure. */
uint32_t *life_label_clusters(const struct points *points, size_t *count, struct error *error);

#endif
