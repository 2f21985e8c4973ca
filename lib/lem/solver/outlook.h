/* How promising a plan is. It is played only until the world has settled; a forecast then tells
 * where each lemming goes, and the compass how near to an exit that takes it. */
#ifndef BOARDTOOLS_LEM_SOLVER_OUTLOOK_H
#define BOARDTOOLS_LEM_SOLVER_OUTLOOK_H

#include "lem/sim/forecast.h"
#include "lem/solver/cast.h"
#include "lem/solver/yardstick.h"

enum { NOBODY = -1 };

enum feature {
    FEATURE_CROWD,   /* where the last lemming that the target needs ends up, and how many die */
    FEATURE_LEADERS, /* where the leaders come nearest to an exit */
    FEATURE_ACTOR,   /* where the lemming with the newest assignment ends up */
    FEATURE_SKILLS,  /* how many of each are left */
    FEATURE_COUNT
};

struct outlook {
    int saved;   /* if time were no limit, and every trap always ready */
    int trapped; /* of those still to die */
    /* Costs: */
    int crowd; /* what is left to do for as many as the target needs */
    int lead;  /* the same for the best placed of each team */
    int route; /* the same without abilities that the crowd cannot have, and for a newcomer */
    int spent; /* skills and time */
    uint8_t left[SKILL_COUNT];        /* up to 255 */
    uint64_t features[FEATURE_COUNT]; /* hashes */
    /* Ids worth a closer look, or NOBODY: */
    int leaders[TEAMS];
    int victim, follower; /* the first to die; the first of the last group that is needed */
};

struct appraiser { /* Ready once the first two are set and the rest is zeroed. */
    const struct yardstick *yardstick;
    const struct cast *cast;
    struct forecast forecast;
    struct prospect *prospects; /* for each waypoint */
    size_t prospect_capacity;
};

/* For a sim that is still, or over. `actor` is for FEATURE_ACTOR. */
bool lem_appraise(struct appraiser *appraiser, struct lem_sim *sim, int actor,
                  struct outlook *outlook, struct error *error);
void lem_appraiser_clear(struct appraiser *appraiser);

/* A logarithm to the base 2, in steps of a half, times SKILL_COST. `count` is at least 1. */
static inline int doublings(unsigned count)
{
    int whole = 31 - __builtin_clz(count);
    return whole * SKILL_COST + (whole && count >> (whole - 1) & 1 ? SKILL_COST / 2 : 0);
}

#endif
