/* A flood covers every pixel that a lemming's foot could get to, under any plan, and some more.
 *
 * It forgets the order of events. Earth that some lemming could cut may from then on be earth or
 * air, whichever suits each step, and so may air where one could lay a brick. Any worker may stop,
 * and with a blocker in the level anyone may turn. Under these lenient rules the flood grows until
 * nothing is new, so what it has not covered is out of every plan's reach.
 *
 * Rounds keep it from using a skill more often than the level allows. Round n starts the rationed
 * skills wherever round n - 1 has been, and lets all work go on to its end. By induction, a run
 * that has used n of them, in any order and by any lemmings, is still inside round n. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_FLOOD_H
#define BOARDTOOLS_LEM_ANALYSIS_FLOOD_H

#include <limits.h>

#include "lem/level/level.h"

enum { NEVER = INT_MAX };

#define SKILL_BIT(skill) (1u << (skill))
#define TERRAIN_SKILLS                                                              \
    (SKILL_BIT(SKILL_BOMBER) | SKILL_BIT(SKILL_BUILDER) | SKILL_BIT(SKILL_BASHER) | \
     SKILL_BIT(SKILL_MINER) | SKILL_BIT(SKILL_DIGGER))

struct survey { /* What the floods of one level share. */
    const struct level *level;
    struct layer exits, deadly;
    int work;     /* how many more moves they may make */
    bool gave_up; /* The map was too large: the floods are unfinished, and prove nothing. */
};

/* Fills in a zeroed survey, which the caller must clear, also on failure. Borrows `level`. */
bool lem_survey_init(struct survey *survey, const struct level *level, int work,
                     struct error *error);
void lem_survey_clear(struct survey *survey);

struct flood_rules {
    unsigned skills;   /* those that may be used, a bit for each */
    unsigned rationed; /* those of the TERRAIN_SKILLS that take a round; the rest have no limit */
    bool no_blasts;    /* Bombers may sink, but not explode. */
    /* If not NULL, this is a race: it keeps to what that flood has covered, and changes no
     * terrain. */
    const struct flood *course;
    bool timed; /* The race goes in the order of frames, which is much slower. */
};

struct flood;

/* Borrows `survey`. NULL on failure. */
struct flood *lem_flood_new(struct survey *survey, struct flood_rules rules, struct error *error);
void lem_flood_free(struct flood *flood); /* Accepts NULL. */

/* Before it is run. */
void lem_flood_add_entrance(struct flood *flood, const struct frame_entrance *entrance);
/* Goes on to the end of that round, or if `until_exit` only until an exit has been reached. */
bool lem_flood_run(struct flood *flood, int last_round, bool until_exit, struct error *error);
int lem_flood_round(const struct flood *flood); /* the latest that has begun */
/* The last round that is complete: -1 before round 0 is, INT_MAX once none would add anything. */
int lem_flood_rounds_done(const struct flood *flood);

bool lem_flood_covers(const struct flood *flood, int x, int y);
bool lem_flood_has_landed(const struct flood *flood);
/* NEVER if no exit is reached. In a timed race, the fewest updates that take a lemming into one; in
 * any other race, no fewer than that. */
int lem_flood_exit_frames(const struct flood *flood);

#endif
