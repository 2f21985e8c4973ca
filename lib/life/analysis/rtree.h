/* A packed R-tree: finds the rectangles that overlap a given one, without looking at them all. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_RTREE_H
#define BOARDTOOLS_LIFE_ANALYSIS_RTREE_H

#include <stddef.h>

#include "base/fail.h"
#include "base/number_internal.h"

struct life_rectangle { /* On each of two axes, from `low` to `high`, both included. */
    int128 low[2], high[2];
};

struct life_rtree { /* A zeroed struct is empty. */
    struct life_rtree_item {
        struct life_rectangle rectangle;
        int128 band;
        size_t id;
    } * items;
    struct life_rectangle *nodes; /* in heap order; each bounds a range of the items */
    size_t count, capacity, node_capacity;
};

/* Items are ordered by `band`, which should follow the first axis, and then along the second. */
bool life_rtree_add(struct life_rtree *tree, struct life_rectangle rectangle, int128 band,
                    size_t id, struct error *error);
/* Call it after the last addition, and before a search. */
bool life_rtree_pack(struct life_rtree *tree, struct error *error);
void life_rtree_clear(struct life_rtree *tree);

/* Visits each item that overlaps `*query`, which the visitor may shrink. */
typedef void life_rtree_visitor(void *context, size_t id);
void life_rtree_search(const struct life_rtree *tree, const struct life_rectangle *query,
                       life_rtree_visitor *visit, void *context);

#endif
