#include "lem/solver/minimise.h"

#include "base/clock.h"
#include "lem/sim/run_internal.h"

enum { PAIR_LIMIT = 24 }; /* In a plan this short, a detour of two assignments is found too. */

struct plan_pruner {
    struct plan *plan, trial;
    struct lem_plan_test test;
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
    bool passes = false;
    return pruner->test.run(pruner->test.context, &pruner->trial, &passes, pruner->error) &&
           (!passes || lem_plan_copy(pruner->plan, &pruner->trial, pruner->error));
}

bool lem_plan_reduce(struct plan *plan, size_t kept, struct lem_plan_test test, double deadline,
                     struct error *error)
{
    struct plan_pruner pruner = {.plan = plan, .test = test, .deadline = deadline, .error = error};
    bool ok = true;
    for (size_t before = SIZE_MAX; ok && plan->count < before;) {
        before = plan->count;
        for (size_t i = before; ok && i-- > kept;)
            ok = try_without(&pruner, i, i);
        if (plan->count == before && before - kept <= PAIR_LIMIT)
            for (size_t i = before; i-- > kept;)
                for (size_t j = i; ok && j-- > kept;)
                    ok = try_without(&pruner, j, i);
    }
    plan_clear(&pruner.trial);
    return ok;
}

struct rescue_test {
    struct run run;
    int needed;
};

static bool saves_enough(void *context, const struct plan *plan, bool *passes, struct error *error)
{
    struct rescue_test *test = context;
    bool ok = run_play(&test->run, plan, error);
    *passes = test->run.sim.tally.saved >= test->needed;
    return ok;
}

bool lem_plan_minimise(struct plan *plan, size_t kept, const struct level *level, int needed,
                       double deadline, struct error *error)
{
    struct rescue_test test = {.needed = needed};
    bool ok =
        run_init(&test.run, level, error) &&
        lem_plan_reduce(plan, kept, (struct lem_plan_test){saves_enough, &test}, deadline, error);
    run_clear(&test.run);
    return ok;
}

bool lem_plan_count_saved(const struct plan *plan, const struct level *level, int *saved,
                          struct error *error)
{
    struct run fresh = {0};
    bool ok = run_init(&fresh, level, error) && run_play(&fresh, plan, error);
    *saved = fresh.sim.tally.saved;
    run_clear(&fresh);
    return ok;
}
