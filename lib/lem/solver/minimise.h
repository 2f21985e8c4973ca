/* Removes the assignments that a plan does not need. */
#ifndef BOARDTOOLS_LEM_SOLVER_MINIMISE_H
#define BOARDTOOLS_LEM_SOLVER_MINIMISE_H

#include "lem/level/level_internal.h"

/* Afterwards `plan` still saves `needed`, and would not without any one assignment, but for the
 * first `kept`, which stay. It may be left unfinished once bt_clock_seconds passes `deadline`. */
bool lem_plan_minimise(struct plan *plan, size_t kept, const struct level *level, int needed,
                       double deadline, struct error *error);

#endif
