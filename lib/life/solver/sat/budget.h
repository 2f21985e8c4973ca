/* What a SAT solver may spend, and what it answers. */
#ifndef BOARDTOOLS_LIFE_SOLVER_SAT_BUDGET_H
#define BOARDTOOLS_LIFE_SOLVER_SAT_BUDGET_H

#include <stdint.h>

#include "base/clock.h"
#include "base/monitor_internal.h"

enum sat_verdict { SAT_UNKNOWN, SAT_SATISFIABLE, SAT_UNSATISFIABLE };

struct sat_budget {
    double deadline; /* by bt_clock_seconds(); INFINITY for none */
    const struct monitor *monitor;
    uint32_t conflicts; /* for each run of an outside solver; 0 for any number */
};

static inline bool sat_budget_is_spent(const struct sat_budget *budget)
{
    return monitor_stopped(budget->monitor) || bt_clock_seconds() >= budget->deadline;
}

#endif
