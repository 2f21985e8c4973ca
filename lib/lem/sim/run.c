#include "lem/sim/run.h"

#include <stdlib.h>

#include "base/memory.h"

enum { FIRST_LOOK = 64 }; /* frames between looks for a chance to skip; it grows */

struct cue {
    int64_t due; /* the assignment's frame, or its lemming's release if that is later */
    int frame;
    size_t index; /* in the plan */
};

bool run_init(struct run *run, const struct level *level, struct error *error)
{
    run->gone = allocate((size_t)level->lemmings, sizeof *run->gone, error);
    run->forecast.deadline = level->time_limit;
    return run->gone && sim_init(&run->sim, level, error);
}

void run_clear(struct run *run)
{
    sim_clear(&run->sim);
    forecast_clear(&run->forecast);
    free(run->rulings);
    free(run->cues);
    free(run->gone);
    *run = (struct run){0};
}

static int by_turn(const void *first, const void *second)
{
    const struct cue *a = first, *b = second;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static int by_due(const void *first, const void *second)
{
    const struct cue *a = first, *b = second;
    return a->due == b->due ? by_turn(a, b) : a->due < b->due ? -1 : 1;
}

bool run_start(struct run *run, const struct plan *plan, struct error *error)
{
    sim_reset(&run->sim);
    return run_resume(run, plan, error);
}

bool run_resume(struct run *run, const struct plan *plan, struct error *error)
{
    if (!RESERVE(run->rulings, run->ruling_capacity, plan->count + 1, error) ||
        !RESERVE(run->cues, run->cue_capacity, plan->count + 1, error))
        return false;
    for (size_t i = 0; i < plan->count; i++) {
        const struct assignment *item = &plan->items[i];
        int64_t release = level_release_frame(run->sim.level, item->lemming);
        run->cues[i] = (struct cue){MAX(item->frame, release), item->frame, i};
        run->rulings[i] = (struct ruling){VERDICT_ABSENT, -1};
    }
    qsort(run->cues, plan->count, sizeof *run->cues, by_due);
    run->plan = plan;
    run->waiting = run->arrived = 0;
    return true;
}

static int64_t next_due(const struct run *run)
{
    return run->arrived < run->plan->count ? run->cues[run->arrived].due : INT64_MAX;
}

static void admit_cues(struct run *run)
{
    size_t seam = run->waiting;
    while (next_due(run) <= run->sim.world.frame)
        run->cues[run->waiting++] = run->cues[run->arrived++];
    if (seam && seam < run->waiting && by_turn(&run->cues[seam - 1], &run->cues[seam]) > 0)
        qsort(run->cues, run->waiting, sizeof *run->cues, by_turn);
}

static void try_cues(struct run *run)
{
    size_t kept = 0;
    for (size_t i = 0; i < run->waiting; i++) {
        const struct assignment *item = &run->plan->items[run->cues[i].index];
        struct ruling *ruling = &run->rulings[run->cues[i].index];
        ruling->verdict = sim_assign(&run->sim, item->lemming, item->skill);
        if (ruling->verdict == VERDICT_BUSY)
            run->cues[kept++] = run->cues[i];
        else if (ruling->verdict != VERDICT_GONE)
            ruling->frame = run->sim.world.frame;
    }
    run->waiting = kept;
}

void run_until(struct run *run, int frame)
{
    struct sim *sim = &run->sim;
    while (sim->world.frame < frame && !sim_over(sim)) {
        sim_release(sim);
        admit_cues(run);
        try_cues(run);
        sim_advance(sim, run->waiting ? sim->world.frame + 1 : (int)MIN(next_due(run), frame));
    }
}

bool run_is_settled(const struct run *run)
{
    const struct sim *sim = &run->sim;
    if (next_due(run) < sim->level->time_limit)
        return false;
    for (size_t i = 0; i < run->waiting; i++) {
        const struct assignment *item = &run->plan->items[run->cues[i].index];
        const struct lemming *lemming = sim_find(sim, item->lemming);
        if (lemming && lemming->state != STATE_BLOCK)
            return false;
    }
    return sim_is_still(sim);
}

/* Once none is left, sim_advance goes straight to the last frame. */
static void drop_those_who_stay(struct run *run)
{
    struct sim *sim = &run->sim;
    int kept = 0;
    bool room = true;
    forecast_forget(&run->forecast);
    for (int i = 0; i < sim->count; i++) {
        int way = room ? forecast_follow(&run->forecast, &sim->world, sim->lemmings[i]) : 0;
        room = room && way != WAYPOINT_NONE;
        if (!room || run->forecast.waypoints[way].fate != FATE_NONE)
            sim->lemmings[kept++] = sim->lemmings[i];
    }
    sim->count = kept;
    run->waiting = 0;
}

static void rule_on_the_gone(struct run *run)
{
    const struct sim *sim = &run->sim;
    memset(run->gone, 0, (size_t)sim->level->lemmings * sizeof *run->gone);
    for (int i = 0; i < sim->tally.saved + sim->tally.dead; i++)
        run->gone[sim->departures[i].id] = true;
    for (size_t i = 0; i < run->plan->count; i++)
        if (run->rulings[i].frame < 0 && run->gone[run->plan->items[i].lemming])
            run->rulings[i].verdict = VERDICT_GONE;
}

bool run_finish(struct run *run, struct error *error)
{
    struct sim *sim = &run->sim;
    for (int wait = FIRST_LOOK; !sim_over(sim); wait += wait / 4) {
        run_until(run, sim->world.frame + wait);
        if (!run->every_frame && !sim_over(sim) && sim->tally.released == sim->cast_size &&
            run_is_settled(run))
            drop_those_who_stay(run);
    }
    rule_on_the_gone(run);
    return sim_check(sim, error);
}

bool run_play(struct run *run, const struct plan *plan, struct error *error)
{
    return run_start(run, plan, error) && run_finish(run, error);
}
