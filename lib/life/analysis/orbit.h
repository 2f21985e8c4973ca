/* Every phase of a board that is periodic, from which any generation can be told without stepping.
 */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_ORBIT_H
#define BOARDTOOLS_LIFE_ANALYSIS_ORBIT_H

#include "life/analysis/motion.h"
#include "life/cells/points.h"

enum { ORBIT_CELL_LIMIT = 1 << 24 }; /* over all phases */

struct orbit { /* A zeroed struct can be cleared. */
    struct motion motion;
    struct points *phases; /* one for each generation of the period */
    size_t cell_count;
};

/* The period is left 0 if the board is not periodic within the limit. It overwrites the universe.
 */
bool life_orbit_record(struct orbit *orbit, struct universe *universe, const struct board *board,
                       struct motion_limit limit, struct error *error);
void life_orbit_clear(struct orbit *orbit);
/* Replaces the list with the cells of every `stride`th phase from `first`. */
bool life_orbit_envelope(const struct orbit *orbit, unsigned first, unsigned stride,
                         struct points *envelope, struct error *error);

/* The cells some generations from the first phase are these, moved by `*shift`. */
static inline const struct points *orbit_phase(const struct orbit *orbit, int64_t generations,
                                               struct point *shift)
{
    int64_t period = (int64_t)orbit->motion.period, turns = floor_divide(generations, period);
    *shift = (struct point){turns * orbit->motion.dx, turns * orbit->motion.dy};
    return &orbit->phases[generations - turns * period];
}

#endif
