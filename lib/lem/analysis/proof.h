/* Proofs that a level cannot be won. They are sound: a level that has a solution never gets one. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_PROOF_H
#define BOARDTOOLS_LEM_ANALYSIS_PROOF_H

#include <limits.h>

#include "lem/level/level_internal.h"

enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_UNREACHABLE, /* No lemming can get to an exit. */
    OBSTACLE_SEALED,      /* The same, and steel is all around. */
    OBSTACLE_DROP,        /* Only floaters survive their first fall, and they are too few. */
    OBSTACLE_STRANDED,    /* Some entrances lead nowhere. */
    OBSTACLE_ABILITIES,   /* Floaters or climbers are too few. */
    OBSTACLE_TIME,
    OBSTACLE_COUNT
};

struct proof {
    enum obstacle obstacle; /* OBSTACLE_NONE if there is no proof */
    char why[200];          /* lower case, no full stop */
    int least_skills;       /* With no proof: a solution uses at least so many TERRAIN_SKILLS. */
    bool sealed;  /* Steel separates every exit from every entrance; that alone is no proof. */
    bool gave_up; /* There is none because the map is too large. */
};

const char *lem_obstacle_name(enum obstacle obstacle);

/* Looks for a proof that no plan of up to `max_skills` assignments wins. INT_MAX is no limit. The
 * level's own plan is ignored. Fails only if memory runs out. */
bool lem_level_disprove(const struct level *level, int max_skills, struct proof *proof,
                        struct error *error);

#endif
