/* What the parts of the search share. */
#ifndef BOARDTOOLS_LEM_SOLVER_QUEST_H
#define BOARDTOOLS_LEM_SOLVER_QUEST_H

#include "base/clock.h"
#include "lem/solver/outlook.h"
#include "lem/solver/variation.h"

enum { TRIED_BITS = 1 << 24 };

struct quest { /* It changes only between rounds. */
    const struct level *level;
    const struct plan *kept; /* goes before every plan */
    int budget[SKILL_COUNT]; /* what that leaves */
    size_t most;             /* assignments in a plan; at least 1 */
    struct yardstick yardstick;
    int record; /* A plan that promises to save more is played in full, to be sure. */
    struct lore *lore;
    uint8_t *tried; /* a bit for each hash of a plan */
    const struct monitor *monitor;
    double deadline;
};

struct candidate {
    struct plan plan;
    bool thin; /* It may be played with a thin cast. */
    int idle;  /* assignments added since the last that brought progress */
    struct novelty novelty;
    struct outlook outlook;
};

static inline bool quest_is_called_off(const struct quest *quest)
{
    return monitor_stopped(quest->monitor) || bt_clock_seconds() >= quest->deadline;
}

#endif
