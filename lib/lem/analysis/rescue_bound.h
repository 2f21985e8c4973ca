/* An upper bound on the number of lemmings saved.
 *
 * The reachability analysis lets everyone climb and float, and ignores time. This searches its
 * terrain again from each entrance, with each set of those abilities, and so finds which ones a
 * lemming needs to reach an exit within the time limit. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_RESCUE_BOUND_H
#define BOARDTOOLS_LEM_ANALYSIS_RESCUE_BOUND_H

#include "lem/analysis/reach.h"

struct rescue_counts {
    int possible; /* could be saved if all had every ability */
    int need_floater, need_climber, need_either;
};

struct rescue_bound {
    struct rescue_counts in_time, ever;
    /* One from which a lemming is late whatever it can do, and the fewest frames that it takes. */
    const struct lem_entrance *late_entrance; /* or NULL */
    int late_frames;
    bool landed; /* whether anyone can survive the first fall without floating */
};

/* `skills` has a bit for each that may be used. */
bool lem_rescue_bound_find(struct rescue_bound *bound, struct lem_reach_context *context,
                           const struct lem_reach *within, unsigned skills, struct error *error);

int lem_rescue_counts_most_saved(const struct rescue_counts *count, int floaters, int climbers);

#endif
