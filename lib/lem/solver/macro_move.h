/* Macro moves: one lemming carries out a relaxed plan, so that many assignments are tried as one
 * mutation. It either heads for an exit, or goes to do a job that the crowd's own plan needs, such
 * as mining back down to the crowd or building it a landing. The frames are found by playing: each
 * skill is given when the lemming gets to its place. */
#ifndef BOARDTOOLS_LEM_SOLVER_MACRO_MOVE_H
#define BOARDTOOLS_LEM_SOLVER_MACRO_MOVE_H

#include "lem/sim/run_internal.h"
#include "lem/solver/cost_model.h"
#include "lem/solver/trajectory.h"
#include "lem/solver/trigger.h"

struct lem_macro_move {
    int lemming, frame; /* who sets out, and when */
    bool for_entrance;  /* Its abilities go to everybody from its entrance. */
    struct lem_relaxed_plan route;
};

struct lem_macro_context {
    const struct lem_cost_model *model;
    const struct lem_sim *sim; /* as the parent plan leaves it */
    struct lem_relaxed_planner *planner;
    const struct lem_preferred_moves *preferred; /* may be NULL */
    struct random *random;
};

/* For the lemming of `trajectory`. False if this try came to nothing. */
bool lem_macro_move_find(const struct lem_macro_context *context,
                         const struct lem_trajectory *trajectory, struct lem_macro_move *macro);
/* Plays on, and adds up to `most` jobs to those that `triggers` has taken. It leaves the abilities
 * to the plan, and stops at the first step whose place is not reached. */
void lem_macro_move_play(const struct lem_macro_move *macro, struct run *run, size_t most,
                         struct lem_triggers *triggers);
uint64_t lem_macro_move_hash(const struct lem_macro_move *macro);

#endif
