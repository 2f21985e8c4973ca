/* Plays plans on a level, one after another: assignments wait for their lemmings, and what can no
 * longer change is skipped. */
#ifndef BOARDTOOLS_LEM_SIM_RUN_H
#define BOARDTOOLS_LEM_SIM_RUN_H

#include "lem/sim/forecast.h"
#include "lem/sim/schedule.h"

struct run {
    struct sim sim;
    const struct plan *plan;
    struct ruling *rulings; /* in the plan's order; final once the run is finished */
    bool every_frame;       /* A setting: do not skip ahead. */

    size_t ruling_capacity;
    struct lem_schedule schedule;
    struct forecast forecast;
    bool *gone; /* scratch, for each lemming */
};

/* Fills in a zeroed run, which the caller must clear, also on failure. Borrows `level`. */
bool run_init(struct run *run, const struct level *level, struct error *error);
void run_clear(struct run *run);

/* Goes back to before frame 0. Borrows `plan`. */
bool lem_run_start(struct run *run, const struct plan *plan, struct error *error);
/* Goes on from wherever the sim is, with `plan` in place of the assignments still to come. */
bool lem_run_resume(struct run *run, const struct plan *plan, struct error *error);
/* Plays up to the start of `frame`, or until the level is over. Skips nothing. */
void lem_run_until(struct run *run, int frame);
/* Whether the world will change no more, and no assignment can still be taken. */
bool lem_run_is_settled(const struct run *run);
/* Plays to the end. Lemmings that would never leave may be dropped from the sim on the way. */
bool lem_run_finish(struct run *run, struct error *error);
/* Starts and finishes. */
bool run_play(struct run *run, const struct plan *plan, struct error *error);

static inline bool run_succeeded(const struct run *run)
{
    return run->sim.tally.success_frame >= 0;
}

#endif
