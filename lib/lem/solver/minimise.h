/* Removes the assignments that a plan does not need. */
#ifndef BOARDTOOLS_LEM_SOLVER_MINIMISE_H
#define BOARDTOOLS_LEM_SOLVER_MINIMISE_H

#include "lem/level/level_internal.h"

struct lem_plan_test {
    /* Sets `*passes` if the plan is good enough. Returns false on failure. */
    bool (*run)(void *context, const struct plan *plan, bool *passes, struct error *error);
    void *context;
};

/* Afterwards `plan` would fail the test without any one assignment, but for the first `kept`, which
 * stay. It may be left unfinished once bt_clock_seconds passes `deadline`. */
bool lem_plan_reduce(struct plan *plan, size_t kept, struct lem_plan_test test, double deadline,
                     struct error *error);
/* The same, where the test is to save `needed`. */
bool lem_plan_minimise(struct plan *plan, size_t kept, const struct level *level, int needed,
                       double deadline, struct error *error);
/* Replays the plan in a fresh simulator. */
bool lem_plan_count_saved(const struct plan *plan, const struct level *level, int *saved,
                          struct error *error);

#endif
