/* The lemmings that are played. Most of a crowd does the same as its neighbours, so a few can stand
 * in for the rest. That is only a guess, and whatever rests on it is checked with everybody. */
#ifndef BOARDTOOLS_LEM_SOLVER_CAST_H
#define BOARDTOOLS_LEM_SOLVER_CAST_H

#include "lem/sim/sim.h"

struct cast {
    const struct level *level;
    int *ids; /* ascending */
    int size;
    int *weights; /* by id: how many it stands for, itself included; 0 if it is not played */
};

/* Fills in a zeroed cast, which the caller must clear, also on failure. It has nobody at first. */
bool lem_cast_init(struct cast *cast, const struct level *level, struct error *error);
void lem_cast_clear(struct cast *cast);

/* To choose a cast: begin, add any number of times, and then put it on, which resets the sim. A
 * cast that is `thin` starts with the first few from each entrance and ever fewer of the later
 * ones. */
void lem_cast_begin(struct cast *cast, bool thin);
void lem_cast_add(struct cast *cast, int id);
void lem_cast_add_actors(struct cast *cast, const struct plan *plan);
void lem_cast_put_on(struct cast *cast, struct lem_sim *sim);

/* Whether it has all the actors of `plan`. */
bool lem_cast_has_actors(const struct cast *cast, const struct plan *plan);
/* Shares the absent among the nearest from their entrance who have no part in either plan. */
void lem_cast_weigh(struct cast *cast, const struct plan *plan, const struct plan *other);

static inline bool cast_is_whole(const struct cast *cast)
{
    return cast->size == cast->level->lemmings;
}

#endif
