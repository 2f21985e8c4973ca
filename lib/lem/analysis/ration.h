/* The ways to hold a flood to a level's budget: by all skills that change the terrain together, or
 * by one of them with the others free. A winning run stays inside every one of these floods. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_RATION_H
#define BOARDTOOLS_LEM_ANALYSIS_RATION_H

#include "lem/analysis/flood.h"

struct ration {
    struct flood_rules rules;
    int rounds;       /* after round 0 */
    enum skill skill; /* the one that is rationed, or SKILL_COUNT for all */
};

enum { RATION_LIMIT = 1 + SKILL_COUNT };

/* Lists those worth trying, the one for all skills first, and returns how many there are. */
int lem_rations_list(const struct level *level, int max_skills,
                     struct ration rations[RATION_LIMIT]);

/* A flood from every entrance that is used, yet to be run. NULL on failure. */
struct flood *lem_ration_start(const struct ration *ration, struct survey *survey,
                               struct error *error);

#endif
