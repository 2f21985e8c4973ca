#include "cli/lemplay/solver_job.h"

#include <errno.h>
#include <limits.h>

#include "cli/cli.h"

static void *solve(void *context)
{
    struct solver_job *job = context;
    job->settings.pool = bt_pool_new(cli_threads(), &job->error);
    job->ok = job->settings.pool &&
              lem_level_solve(&job->level, &job->settings, &job->solution, &job->error);
    bt_pool_free(job->settings.pool);
    job->done = true;
    return NULL;
}

bool solver_job_start(struct solver_job *job, const struct play_session *session, double seconds,
                      struct error *error)
{
    *job = (struct solver_job){
        .level = *session->level,
        .settings = {.seconds = seconds,
                     .nodes = UINT64_MAX,
                     .max_skills = INT_MAX,
                     .keep = true,
                     .first_frame = session_frame(session),
                     .monitor = &job->monitor},
        .monitor.stop = &job->stop,
    };
    job->level.plan = (struct plan){0};
    if (session_past(session, &job->level.plan, error)) {
        signals_hold(true); /* The thread inherits this, and so leaves signals to the main one. */
        errno = pthread_create(&job->thread, NULL, solve, job);
        job->running = !errno || FAIL_ERRNO(error, NULL, "cannot start the solver");
        signals_hold(false);
    }
    if (!job->running)
        plan_clear(&job->level.plan);
    return job->running;
}

bool solver_job_join(struct solver_job *job, struct error *error)
{
    pthread_join(job->thread, NULL);
    plan_clear(&job->level.plan);
    job->running = false;
    if (!job->ok)
        *error = job->error;
    return job->ok;
}
