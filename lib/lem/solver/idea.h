/* Where a new assignment might go. */
#ifndef BOARDTOOLS_LEM_SOLVER_IDEA_H
#define BOARDTOOLS_LEM_SOLVER_IDEA_H

#include "lem/solver/variation.h"

struct idea {
    struct assignment assignment;
    const struct lem_lemming *lemming; /* as the assignment finds it */
    const struct trick *trick;         /* or NULL */
};

/* False if this try came to nothing. The skill is now and then one that is all `used` up. */
bool lem_idea_find(const struct variation *from, const int used[SKILL_COUNT], struct idea *best);

static inline struct deed deed_of(const struct idea *idea)
{
    return (struct deed){spot_of(idea->lemming), (uint8_t)idea->assignment.skill, 0};
}

static inline int roll(const struct variation *from, int low, int high)
{
    return (int)random_between(from->random, low, high);
}

static inline bool chance(const struct variation *from, int percent)
{
    return roll(from, 0, 99) < percent;
}

#endif
