/* Runs the solver on a thread of its own, so that the screen and the keys stay alive meanwhile. */
#ifndef BOARDTOOLS_CLI_LEMPLAY_SOLVER_JOB_H
#define BOARDTOOLS_CLI_LEMPLAY_SOLVER_JOB_H

#include <pthread.h>

#include "cli/lemplay/session.h"
#include "lem/solver/solver.h"

struct solver_job { /* A zeroed one is idle. */
    bool running;
    atomic_bool stop, done;
    struct lem_solution solution;

    pthread_t thread;
    struct level level; /* the session's, with only the past of its plan */
    struct lem_solver_settings settings;
    struct monitor monitor;
    bool ok;
    struct error error;
};

/* Looks for a win that leaves the session's past as it is. */
bool solver_job_start(struct solver_job *job, const struct play_session *session, double seconds,
                      struct error *error);
/* Waits for its end; set `stop` to hasten that. The caller then owns the solution's plan. */
bool solver_job_join(struct solver_job *job, struct error *error);

#endif
