/* A rollout plays one plan in the simulator, as far as it takes to evaluate it. */
#ifndef BOARDTOOLS_LEM_SOLVER_ROLLOUT_H
#define BOARDTOOLS_LEM_SOLVER_ROLLOUT_H

#include "lem/sim/run_internal.h"
#include "lem/solver/problem.h"
#include "lem/solver/sample.h"
#include "lem/solver/trigger.h"

/* Frames between checks of a run: few enough to catch a builder while it shrugs. */
enum { ROLLOUT_STEP = 8 };

struct lem_rollout {
    const struct lem_problem *problem;
    struct run run;
    struct lem_sample sample;
    struct plan script; /* what the run plays: some kept assignments, then some of a plan */
    int *kept_until;    /* the frame of the ruling on each kept one, or -1 */
    struct lem_triggers triggers; /* for the next lem_rollout_evaluate */
    struct lem_evaluator evaluator;
};

/* Fills in a zeroed rollout, which the caller must clear, also on failure. Borrows the rest. */
bool lem_rollout_init(struct lem_rollout *rollout, const struct lem_problem *problem,
                      struct lem_estimator *estimator, struct error *error);
void lem_rollout_clear(struct lem_rollout *rollout);

/* Goes back to before frame 0, with a sample for the candidate and `extras`, so many more ids. */
void lem_rollout_reset(struct lem_rollout *rollout, const struct lem_candidate *candidate,
                       const int *extras, int count);
/* Has the run go on with the assignments that are yet to come. After frame 0, the last
 * lem_rollout_note_kept says which of the kept ones those are. */
bool lem_rollout_resume(struct lem_rollout *rollout, const struct plan *plan, struct error *error);
void lem_rollout_note_kept(struct lem_rollout *rollout); /* for a run that began at frame 0 */

/* Resumes, plays until the world has settled, and fills in the evaluation. Leaves in the plan only
 * the assignments that were taken, with the frames in which they were. */
bool lem_rollout_evaluate(struct lem_rollout *rollout, struct lem_candidate *candidate,
                          struct error *error);

static inline bool rollout_has_settled(const struct lem_rollout *rollout)
{
    const struct run *run = &rollout->run;
    return sim_over(&run->sim) ||
           (run->sim.world.frame >= rollout->problem->first_frame && lem_run_is_settled(run));
}

#endif
