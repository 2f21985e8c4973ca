/* Checks a level by playing it: with no skill, with its own plan, and with each assignment of that
 * plan left out or moved in time. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_REVIEW_H
#define BOARDTOOLS_LEM_ANALYSIS_REVIEW_H

#include "base/pool.h"
#include "lem/sim/run_internal.h"

enum { SLACK_AUTOMATIC = -1 };

struct timing_slack { /* The plan still wins with the assignment moved by any number of frames up
                         to: */
    int frames;
    bool open; /* Nothing was found to fail: the slack ended first. */
};

struct assignment_review { /* of one assignment */
    struct ruling ruling;
    bool varied; /* Only then is the rest known. */
    bool needed;
    struct timing_slack early, late; /* if it is needed */
};

struct review {
    bool played; /* False if that would take too long; nothing else is then known. */
    int saved_unaided, saved;
    bool wins, too_long_to_vary;
    int skills_left[SKILL_COUNT];
    struct assignment_review *assignments; /* in the plan's order */
};

/* Moves each assignment by up to `slack` frames; SLACK_AUTOMATIC is 100, or fewer if that would
 * take long. Fills in a zeroed review, which the caller must clear, also on failure. */
bool lem_review_level(struct review *review, const struct level *level, int slack,
                      struct pool *pool, struct error *error);
void lem_review_clear(struct review *review);

#endif
