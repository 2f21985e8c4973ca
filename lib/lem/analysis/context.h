/* The inputs of a reachability analysis: the level with its exits and hazards as layers, the limit
 * on work, and the skills allowed. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_CONTEXT_H
#define BOARDTOOLS_LEM_ANALYSIS_CONTEXT_H

#include "lem/level/level_internal.h"
#include <limits.h>

enum { NEVER = INT_MAX };

#define SKILL_BIT(skill) (1u << (skill))
#define TERRAIN_SKILLS                                                              \
    (SKILL_BIT(SKILL_BOMBER) | SKILL_BIT(SKILL_BUILDER) | SKILL_BIT(SKILL_BASHER) | \
     SKILL_BIT(SKILL_MINER) | SKILL_BIT(SKILL_DIGGER))

struct lem_reach_context { /* What the analyses of one level share. */
    const struct level *level;
    struct lem_layer exits, deadly;
    int work;     /* how many more moves they may make */
    bool gave_up; /* The map was too large: the analyses are unfinished, and prove nothing. */
};

/* Fills in a zeroed context, which the caller must clear, also on failure. Borrows `level`. */
bool lem_reach_context_init(struct lem_reach_context *context, const struct level *level, int work,
                            struct error *error);
void lem_reach_context_clear(struct lem_reach_context *context);

struct lem_reach_rules {
    unsigned skills;  /* those that may be used, a bit for each */
    unsigned limited; /* those of the TERRAIN_SKILLS that take a round; the rest have no limit */
    bool no_blasts;   /* Bombers may sink, but not explode. */
    /* If not NULL, this is a search for an exit on the terrain that another analysis has found. It
     * keeps to what that one has covered, and changes no terrain. */
    const struct lem_reach *within;
    bool timed; /* Expand in the order of frames (Dial's algorithm), which is much slower. */
};

#endif
