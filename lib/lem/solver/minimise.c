#include "lem/solver/minimise.h"

#include "base/clock.h"
#include "lem/sim/run_internal.h"

enum { PAIR_LIMIT = 24 }; /* In a plan this short, a detour of two assignments is found too. */

struct plan_pruner {
    struct run run;
    struct plan *plan, trial;
    int needed;
    double deadline;
    struct error *error;
};

/* Drops the assignments at two indices, which may be the same, if the plan can do without. */
static bool try_without(struct plan_pruner *pruner, size_t first, size_t second)
{
    if (second >= pruner->plan->count || bt_clock_seconds() > pruner->deadline)
        return true;
    pruner->trial.count = 0;
    for (size_t i = 0; i < pruner->plan->count; i++)
        if (i != first && i != second &&
            !plan_add(&pruner->trial, pruner->plan->items[i], pruner->error))
            return false;
    return run_play(&pruner->run, &pruner->trial, pruner->error) &&
           (pruner->run.sim.tally.saved < pruner->needed ||
            lem_plan_copy(pruner->plan, &pruner->trial, pruner->error));
}

bool lem_plan_minimise(struct plan *plan, size_t kept, const struct level *level, int needed,
                       double deadline, struct error *error)
{
    struct plan_pruner pruner = {
        .plan = plan, .needed = needed, .deadline = deadline, .error = error};
    bool ok = run_init(&pruner.run, level, error);
    for (size_t before = SIZE_MAX; ok && plan->count < before;) {
        before = plan->count;
        for (size_t i = before; ok && i-- > kept;)
            ok = try_without(&pruner, i, i);
        if (plan->count == before && before - kept <= PAIR_LIMIT)
            for (size_t i = before; i-- > kept;)
                for (size_t j = i; ok && j-- > kept;)
                    ok = try_without(&pruner, j, i);
    }
    run_clear(&pruner.run);
    plan_clear(&pruner.trial);
    return ok;
}
