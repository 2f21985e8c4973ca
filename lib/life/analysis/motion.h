/* Finds the period and displacement of a pattern that is periodic from its first generation, under
 * any rule on any grid. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_MOTION_H
#define BOARDTOOLS_LIFE_ANALYSIS_MOTION_H

#include "base/monitor_internal.h"
#include "life/board_internal.h"
#include "life/engine/universe.h"

struct motion {
    uint64_t period; /* 0 if none was found */
    int64_t dx, dy;  /* in one period */
};

static inline bool motion_moves(struct motion motion)
{
    return motion.dx || motion.dy;
}

static inline bool motion_same_velocity(struct motion a, struct motion b)
{
    return (int128)a.dx * b.period == (int128)b.dx * a.period &&
           (int128)a.dy * b.period == (int128)b.dy * a.period;
}

/* What every period under the rule is a multiple of: 2 where the background blinks, else 1. */
static inline unsigned motion_stride(const struct rule *rule)
{
    return life_rule_alternates(rule) ? 2 : 1;
}

/* Finds the shift, if there is one, by which `start` has become `now` in `period` generations. */
bool life_motion_match(const struct board *start, const struct cells *now, uint64_t period,
                       struct motion *motion, struct error *error);

struct motion_limit {
    uint64_t generations;
    uint64_t cells;      /* the population, summed over them; 0 for any */
    uint64_t population; /* in any one; 0 for any */
};

/* Finds the first generation, within the limit, in which the board has the same cells again,
 * perhaps shifted. An empty board has none. It overwrites the universe, which it needs for
 * stepping. */
bool life_motion_find(struct universe *universe, const struct board *board,
                      struct motion_limit limit, struct motion *motion, struct error *error);

#endif
