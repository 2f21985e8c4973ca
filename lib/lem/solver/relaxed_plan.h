/* Finds the jobs that would take a lemming, or a crowd, to an exit: which gaps to bridge and which
 * walls to cut, on the terrain as it now is and within the skills that are left.
 *
 * It is a relaxed plan, as in the FF planner: time is ignored, and a job does not change the
 * terrain for the next. The search is weighted A*, with a distance map for its heuristic. The
 * plan's cost evaluates a state, and its steps are the moves most worth trying. */
#ifndef BOARDTOOLS_LEM_SOLVER_RELAXED_PLAN_H
#define BOARDTOOLS_LEM_SOLVER_RELAXED_PLAN_H

#include "lem/solver/relaxed_moves.h"

enum { RELAXED_STEPS = 24 };

struct lem_relaxed_plan {
    bool reached; /* If not, the steps lead as near to an exit as they can. */
    bool gave_up; /* at the query's node limit */
    int cost;     /* with a guess for the rest of the way */
    int count;    /* Steps beyond RELAXED_STEPS are left out. */
    struct lem_relaxed_step steps[RELAXED_STEPS];
};

/* Without noise, the plan depends only on the query. */
void lem_relaxed_plan_find(struct lem_relaxed_planner *planner,
                           const struct lem_relaxed_query *query, struct lem_relaxed_plan *plan);
/* Adds the plan's steps to `moves`. */
void lem_relaxed_plan_prefer(const struct lem_relaxed_plan *plan,
                             struct lem_preferred_moves *moves);

#endif
