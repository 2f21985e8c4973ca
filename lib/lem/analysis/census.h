/* How many lemmings could be saved at most, on the terrain that a flood has found possible.
 *
 * A flood lets everyone climb and float, and takes no time. The census races from each entrance
 * with each set of these abilities, and so learns what each lemming needs to be out in time. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_CENSUS_H
#define BOARDTOOLS_LEM_ANALYSIS_CENSUS_H

#include "lem/analysis/flood.h"

struct headcount {
    int hopeful; /* could be saved if all had every ability */
    int need_floater, need_climber, need_either;
};

struct census {
    struct headcount in_time, ever;
    /* One from which a lemming is late whatever it can do, and the fewest frames that it takes. */
    const struct frame_entrance *late_entrance; /* or NULL */
    int late_frames;
    bool landed; /* whether anyone can survive the first fall without floating */
};

/* `skills` has a bit for each that may be used. */
bool lem_census_take(struct census *census, struct survey *survey, const struct flood *course,
                     unsigned skills, struct error *error);

int lem_headcount_most_saved(const struct headcount *count, int floaters, int climbers);

#endif
