/* What plans are measured by: the way to the exit for a crowd, and the price of each skill. */
#ifndef BOARDTOOLS_LEM_SOLVER_YARDSTICK_H
#define BOARDTOOLS_LEM_SOLVER_YARDSTICK_H

#include "base/random.h"
#include "lem/solver/compass.h"

enum { TEAMS = 8 }; /* A team is the lemmings of an entrance, or of several. */

struct yardstick {
    struct compass *compass;
    int target;
    int grain;                /* bits dropped from a coordinate in a feature */
    unsigned crowd_abilities; /* those of which there are enough for a crowd, a bit each */
    int tolls[NEEDS_COUNT];   /* raised for skills that the way would use too many of */
    int prices[SKILL_COUNT];
    uint16_t *crowd_bearing;
};

/* Fills in a zeroed yardstick, which the caller must clear, also on failure. Borrows `compass`. */
bool lem_yardstick_init(struct yardstick *yardstick, struct compass *compass, struct error *error);
void lem_yardstick_clear(struct yardstick *yardstick);

/* Sets the target. Unless `random` is NULL it shakes the tolls, so that a way which only looks
 * cheap does not draw every attempt. */
bool lem_yardstick_aim(struct yardstick *yardstick, int target, struct random *random,
                       struct error *error);
/* By the crowd's bearing. */
int lem_yardstick_cost_at_entrance(const struct yardstick *yardstick, int id);

static inline int team_count(const struct level *level)
{
    return (int)MIN(MIN(level->map.entrance_count, (size_t)level->lemmings), TEAMS);
}

#endif
