/* A list of cells divided into parts, such as its connected components. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_PARTITION_H
#define BOARDTOOLS_LIFE_ANALYSIS_PARTITION_H

#include "life/cells/points.h"
#include "life/rule/grid_internal.h"

/* Cells farther apart than this have no neighbour in common, and so cannot interact. */
enum { TOUCHING_DISTANCE = 2 };

struct life_partition {  /* A zeroed struct has no parts. */
    size_t count;        /* of parts */
    uint32_t *labels;    /* the part of each cell of the list */
    struct point *cells; /* one part after another */
    uint32_t *ends;
    size_t label_capacity, cell_capacity, end_capacity;
};

/* A view, which must not be cleared or added to. */
static inline struct points life_part_cells(const struct life_partition *parts, size_t index)
{
    size_t start = index ? parts->ends[index - 1] : 0;
    return (struct points){parts->cells + start, parts->ends[index] - start, 0};
}

/* Finds the connected components, where cells up to `distance` apart are connected, also across
 * the edges of `grid`. They come in the order of their first cells. */
bool life_partition_clusters(struct life_partition *parts, const struct points *points,
                             const struct grid *grid, int distance, struct error *error);
/* Gives the cell i the label `map[labels[i]]`, which is below `count`. `labels` may be the
 * partition's own. */
bool life_partition_by_labels(struct life_partition *parts, const struct points *points,
                              const uint32_t *labels, const uint32_t *map, size_t count,
                              struct error *error);
void life_partition_clear(struct life_partition *parts);

#endif
