/* The floors of a map, in regions. A region is a stretch that a lemming can walk from end to end
 * in both directions, so it has exactly one floor pixel in each of its columns. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_REGIONS_H
#define BOARDTOOLS_LEM_ANALYSIS_REGIONS_H

#include "lem/frame/frame.h"
#include "lem/level/level_internal.h"

enum { FLOOR_LIMIT = 1 << 20, NO_REGION = -1 };

enum reach {
    REACH_WALKED, /* with no skill */
    REACH_OPENED, /* The level's skills may get a lemming there. */
    REACH_NONE,   /* No plan that could still win gets one there. */
};

struct floor { /* a solid pixel under air, outside water and fire */
    int x, y, region;
    enum reach reach;
    bool in_exit;
};

struct region {
    const struct floor *left, *right;
    enum reach reach; /* the best of its floors' */
};

struct regions {
    struct floor *floors; /* by column, then from the top */
    size_t floor_count, floor_capacity;
    size_t *columns; /* where each starts in `floors`, and the last ends */
    int width;
    struct region *items; /* by their left ends */
    int count;
};

/* Fills in zeroed regions, which the caller must clear, also on failure. */
bool lem_regions_find(struct regions *regions, const struct level *level, struct error *error);
void lem_regions_clear(struct regions *regions);

const struct floor *lem_regions_floor_at(const struct regions *regions, int x, int y); /* or NULL */
const char *lem_reach_name(enum reach rating);

/* Adds a band over each floor, of the kind of its reach. */
bool lem_regions_mark(const struct regions *regions, struct frame *frame, struct error *error);

#endif
