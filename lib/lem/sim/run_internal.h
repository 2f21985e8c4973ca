/* Plays a plan in parts: up to a frame, on from there, and to the end. */
#ifndef BOARDTOOLS_LEM_SIM_RUN_INTERNAL_H
#define BOARDTOOLS_LEM_SIM_RUN_INTERNAL_H

#include "lem/sim/forecast.h"
#include "lem/sim/run.h"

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

#endif
