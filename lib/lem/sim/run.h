/* Plays plans on a level, one after another. An assignment to a busy lemming is retried in later
 * frames. Once the world is static, the run skips to its end. */
#ifndef BOARDTOOLS_LEM_SIM_RUN_H
#define BOARDTOOLS_LEM_SIM_RUN_H

#include "lem/sim/state.h"

struct run {
    struct lem_sim sim;
    const struct plan *plan;
    struct ruling *rulings; /* in the plan's order; final once the run is finished */
    bool every_frame;       /* A setting: do not skip ahead. */
    struct lem_run_work *work;
};

/* Fills in a zeroed run, which the caller must clear, also on failure. Borrows `level`. */
bool run_init(struct run *run, const struct level *level, struct error *error);
void run_clear(struct run *run);

/* Plays the level from its start to its end. Borrows `plan`. */
bool run_play(struct run *run, const struct plan *plan, struct error *error);

static inline bool run_succeeded(const struct run *run)
{
    return run->sim.tally.success_frame >= 0;
}

#endif
