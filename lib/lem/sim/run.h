/* Plays plans on a level, one after another: assignments wait for their lemmings, and what can no
 * longer change is skipped. */
#ifndef BOARDTOOLS_LEM_SIM_RUN_H
#define BOARDTOOLS_LEM_SIM_RUN_H

#include "lem/sim/state.h"

/* What came of an assignment. */
enum verdict {
    VERDICT_TAKEN,
    VERDICT_BUSY,   /* The lemming is in no state to accept it. */
    VERDICT_ABSENT, /* It is yet to be released. */
    VERDICT_GONE,
    VERDICT_BUDGET,
    VERDICT_STEEL,
    VERDICT_OVERLAP,
    VERDICT_CEILING,
    VERDICT_ALREADY,
};

struct ruling { /* on an assignment */
    enum verdict verdict;
    int frame; /* when it was taken or refused; -1 if it never came to that */
};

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
