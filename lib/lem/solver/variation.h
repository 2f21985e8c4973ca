/* Random changes to a plan. */
#ifndef BOARDTOOLS_LEM_SOLVER_VARIATION_H
#define BOARDTOOLS_LEM_SOLVER_VARIATION_H

#include "lem/solver/compass.h"
#include "lem/solver/trail.h"

struct variation {
    struct random *random;
    const struct plan *parent;
    const struct lem_world *world; /* as the parent leaves it */
    const struct level *level;
    const int *budget; /* for each skill */
    size_t most;       /* assignments in all */
    const struct trail *trails;
    int trail_count;
    bool is_close; /* to a win, so that small changes are worth more */
    const struct lore *lore;
    const struct compass *compass;
    const uint16_t *bearing;
};

static inline bool is_ability(enum skill skill)
{
    return skill == SKILL_CLIMBER || skill == SKILL_FLOATER;
}

struct novelty {
    int frame;   /* the first in which a plan differs from its parent; INT_MAX if none does */
    int actor;   /* whose assignment is new or changed */
    bool echoes; /* The parent's jobs from `cut` on were dropped, and are to be tried as echoes. */
    int cut;
    int delay;        /* for the actor's echoes */
    struct deed deed; /* if the assignment is new */
};

/* Makes `plan` a change of the parent, in the order of frames. It must have room for `most`. */
struct novelty lem_vary(const struct variation *variation, struct plan *plan);
/* The same, but only takes something out of the parent, which must not be empty. */
struct novelty lem_vary_by_omission(const struct variation *variation, struct plan *plan);

/* By frame, keeping the order of equals. Quick if few are out of place. */
void lem_plan_sort(struct plan *plan);

#endif
