#include "lem/sim/run_internal.h"

#include <stdlib.h>

#include "base/memory.h"
#include "lem/sim/schedule.h"

enum { FIRST_LOOK = 64 }; /* frames between looks for a chance to skip; it grows */

struct lem_run_work {
    struct lem_schedule schedule;
    struct forecast forecast;
    size_t ruling_capacity;
    bool *gone; /* scratch, for each lemming */
};

bool run_init(struct run *run, const struct level *level, struct error *error)
{
    if (!(run->work = bt_allocate(1, sizeof *run->work, error)))
        return false;
    run->work->gone = bt_allocate((size_t)level->lemmings, sizeof *run->work->gone, error);
    run->work->forecast.deadline = level->time_limit;
    return run->work->gone && lem_schedule_init(&run->work->schedule, level, error) &&
           lem_sim_init(&run->sim, level, error);
}

void run_clear(struct run *run)
{
    lem_sim_clear(&run->sim);
    free(run->rulings);
    if (run->work) {
        lem_schedule_clear(&run->work->schedule);
        lem_forecast_clear(&run->work->forecast);
        free(run->work->gone);
        free(run->work);
    }
    *run = (struct run){0};
}

bool lem_run_start(struct run *run, const struct plan *plan, struct error *error)
{
    lem_sim_reset(&run->sim);
    return lem_run_resume(run, plan, error);
}

bool lem_run_resume(struct run *run, const struct plan *plan, struct error *error)
{
    run->plan = plan;
    return RESERVE(run->rulings, run->work->ruling_capacity, plan->count + 1, error) &&
           lem_schedule_load(&run->work->schedule, run->sim.level, plan, run->rulings, error);
}

void lem_run_until(struct run *run, int frame)
{
    struct lem_sim *sim = &run->sim;
    while (sim->world.frame < frame && !sim_over(sim)) {
        lem_sim_release(sim);
        int next = lem_schedule_apply(&run->work->schedule, sim);
        lem_sim_advance(sim, MIN(next, frame));
    }
}

bool lem_run_is_settled(const struct run *run)
{
    return !lem_schedule_is_pending(&run->work->schedule, &run->sim) && lem_sim_is_still(&run->sim);
}

/* Once none is left, lem_sim_advance goes straight to the last frame. */
static void drop_looping_lemmings(struct run *run)
{
    struct lem_sim *sim = &run->sim;
    int kept = 0;
    bool room = true;
    lem_forecast_forget(&run->work->forecast);
    for (int i = 0; i < sim->count; i++) {
        int way =
            room ? lem_forecast_follow(&run->work->forecast, &sim->world, sim->lemmings[i]) : 0;
        room = room && way != WAYPOINT_NONE;
        if (!room || run->work->forecast.waypoints[way].fate != FATE_NONE)
            sim->lemmings[kept++] = sim->lemmings[i];
    }
    sim->count = kept;
    lem_schedule_drop_waiting(&run->work->schedule);
}

static void reject_assignments_to_departed(struct run *run)
{
    const struct lem_sim *sim = &run->sim;
    memset(run->work->gone, 0, (size_t)sim->level->lemmings * sizeof *run->work->gone);
    for (int i = 0; i < sim->tally.saved + sim->tally.dead; i++)
        run->work->gone[sim->departures[i].id] = true;
    for (size_t i = 0; i < run->plan->count; i++)
        if (run->rulings[i].frame < 0 && run->work->gone[run->plan->items[i].lemming])
            run->rulings[i].verdict = VERDICT_GONE;
}

bool lem_run_finish(struct run *run, struct error *error)
{
    struct lem_sim *sim = &run->sim;
    for (int wait = FIRST_LOOK; !sim_over(sim); wait += wait / 4) {
        lem_run_until(run, sim->world.frame + wait);
        if (!run->every_frame && !sim_over(sim) && sim->tally.released == sim->subset_size &&
            lem_run_is_settled(run))
            drop_looping_lemmings(run);
    }
    reject_assignments_to_departed(run);
    return lem_sim_check(sim, error);
}

bool run_play(struct run *run, const struct plan *plan, struct error *error)
{
    return lem_run_start(run, plan, error) && lem_run_finish(run, error);
}
