#include "lem/analysis/review.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    USUAL_SLACK = 100,
    WORK_LIMIT = 2000000000, /* updates of a lemming, by estimate: in one run, and in all trials */
};

struct review_worker { /* a thread's own */
    struct run run;
    struct plan plan;
    struct error error;
    bool failed;
};

struct trials {
    const struct level *level;
    struct review *review;
    int slack;
    struct review_worker *workers;
};

/* The longest that a trap can keep a crowd waiting for its next victim. */
static int longest_trap_wait(const struct level *level)
{
    int longest = 0;
    for (size_t i = 0; i < level->map.zone_count; i++)
        if (level->map.zones[i].busy_frames < level->time_limit)
            longest = MAX(longest, level->map.zones[i].busy_frames);
    return longest;
}

/* Runs skip ahead only once every lemming is out, every assignment due and every trap done. */
static int64_t busy_frames(const struct level *level)
{
    int64_t last = level_release_frame(level, level->lemmings - 1);
    for (size_t i = 0; i < level->plan.count; i++)
        last = MAX(last, level->plan.items[i].frame + (int64_t)level->fuse);
    return MIN(last + (int64_t)longest_trap_wait(level) * level->lemmings, level->time_limit);
}

static bool wins(struct review_worker *worker)
{
    worker->failed = worker->failed || !run_play(&worker->run, &worker->plan, &worker->error);
    return !worker->failed && run_succeeded(&worker->run);
}

/* Every frame is tried, since a plan that wins at two frames may well lose between them. */
static struct timing_slack find_slack(struct review_worker *worker, size_t index, int direction,
                                      int most)
{
    int *frame = &worker->plan.items[index].frame, own = *frame, moved = 0;
    for (; moved < most; moved++) {
        *frame += direction;
        if (!wins(worker))
            break;
    }
    *frame = own;
    return (struct timing_slack){moved, moved == most && own + moved * direction > 0};
}

static bool prepare(struct review_worker *worker, const struct level *level)
{
    if (!worker->run.sim.level) {
        worker->run.sim.stop_at_target = true;
        worker->failed = !run_init(&worker->run, level, &worker->error) ||
                         !lem_plan_copy(&worker->plan, &level->plan, &worker->error);
    }
    return !worker->failed;
}

static void review_assignment(void *context, size_t index, unsigned thread)
{
    const struct trials *trials = context;
    const struct level *level = trials->level;
    struct assignment_review *assignment = &trials->review->assignments[index];
    struct review_worker *worker = &trials->workers[thread];
    if (assignment->ruling.verdict != VERDICT_TAKEN || !prepare(worker, level))
        return;
    int frame = level->plan.items[index].frame;
    worker->plan.items[index].frame = level->time_limit; /* that is, never */
    assignment->needed = !wins(worker);
    worker->plan.items[index].frame = frame;
    if (assignment->needed) {
        assignment->early = find_slack(worker, index, -1, MIN(trials->slack, frame));
        assignment->late = find_slack(worker, index, 1, trials->slack);
    }
    assignment->varied = true;
}

/* `work` is that of one run. */
static bool vary_plan(struct review *review, const struct level *level, int slack, int64_t work,
                      struct pool *pool, struct error *error)
{
    int64_t runs_each = WORK_LIMIT / work / (int64_t)level->plan.count;
    review->too_long_to_vary = runs_each < 1;
    if (review->too_long_to_vary)
        return true;
    if (slack == SLACK_AUTOMATIC)
        slack = (int)MIN(USUAL_SLACK, (runs_each - 1) / 2);
    struct trials trials = {level, review, slack,
                            bt_allocate(bt_pool_size(pool), sizeof *trials.workers, error)};
    if (!trials.workers)
        return false;
    bt_pool_run(pool, level->plan.count, review_assignment, &trials);
    bool ok = true;
    for (struct review_worker *worker = trials.workers;
         worker < trials.workers + bt_pool_size(pool); worker++) {
        if (worker->failed) {
            *error = worker->error;
            ok = false;
        }
        run_clear(&worker->run);
        plan_clear(&worker->plan);
    }
    free(trials.workers);
    return ok;
}

static bool play_own_plan(struct review *review, struct run *run, struct error *error)
{
    const struct plan *plan = &run->sim.level->plan;
    review->assignments = bt_allocate(plan->count, sizeof *review->assignments, error);
    if (!review->assignments || !run_play(run, plan, error))
        return false;
    review->saved = run->sim.tally.saved;
    review->wins = run_succeeded(run);
    memcpy(review->skills_left, run->sim.tally.skills, sizeof review->skills_left);
    for (size_t i = 0; i < plan->count; i++)
        review->assignments[i].ruling = run->rulings[i];
    return true;
}

bool lem_review_level(struct review *review, const struct level *level, int slack,
                      struct pool *pool, struct error *error)
{
    review->played = busy_frames(level) * level->lemmings <= WORK_LIMIT;
    if (!review->played)
        return true;
    struct run run = {0};
    bool ok = run_init(&run, level, error) && run_play(&run, &(struct plan){0}, error);
    review->saved_unaided = run.sim.tally.saved;
    ok = ok && (!level->plan.count || play_own_plan(review, &run, error));
    int64_t frames = MAX(run.sim.tally.success_frame, busy_frames(level)) + 1;
    int64_t work =
        frames * level->lemmings + 100 * (int64_t)level->plan.count + 10 * run.sim.world.sand.work;
    run_clear(&run);
    return ok && (!review->wins || vary_plan(review, level, slack, work, pool, error));
}

void lem_review_clear(struct review *review)
{
    free(review->assignments);
    *review = (struct review){0};
}
