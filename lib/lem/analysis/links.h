/* The edges of the region graph. Each was found by playing one lemming on the untouched terrain, so
 * each is real; what takes several skills or lemmings together is not among them. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_LINKS_H
#define BOARDTOOLS_LEM_ANALYSIS_LINKS_H

#include "base/map.h"
#include "lem/analysis/regions.h"

enum { TO_EXIT = -1 };

/* The ways that take no skill, numbered on from the skills. */
enum { BY_WALKING = SKILL_COUNT, BY_FALLING };

struct link {
    int from;         /* a region, or NO_REGION for an entrance */
    int to;           /* a region, or TO_EXIT */
    int by;           /* a skill, or one of the above */
    int count;        /* of that skill: a bridge may take several builders */
    int x, y, facing; /* where it starts */
};

struct links { /* A zeroed one is empty. */
    struct link *items;
    size_t count, capacity;
    struct map places; /* in `items`: a skill is listed only where it is needed */
};

/* The caller must clear `links`, also on failure. */
bool lem_links_find(struct links *links, const struct level *level, const struct regions *regions,
                    struct error *error);
void lem_links_clear(struct links *links);

#endif
