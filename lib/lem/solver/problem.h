/* The problem that a search is to solve, and the candidate plans that its parts hand each other. */
#ifndef BOARDTOOLS_LEM_SOLVER_PROBLEM_H
#define BOARDTOOLS_LEM_SOLVER_PROBLEM_H

#include "base/clock.h"
#include "lem/solver/evaluation.h"
#include "lem/solver/mutation.h"

enum {
    SOLVER_PLAN_LIMIT = 4096, /* assignments that the search adds */
    TRIED_BITS = 1 << 24,
};

struct lem_problem { /* It changes only between rounds. */
    const struct level *level;
    const struct plan *kept; /* goes before every plan */
    int budget[SKILL_COUNT]; /* what that leaves */
    size_t most;             /* assignments in a plan; at least 1 */
    int first_frame;         /* in which one may be added */
    struct lem_cost_model model;
    int best_saved; /* The most saved so far. A plan forecast to beat it is played in full. */
    struct lem_history *history;
    uint8_t *tried; /* a bit for each hash of a plan */
    const struct monitor *monitor;
    double deadline;
};

struct lem_candidate {
    struct plan plan;
    bool sampled; /* It may be played with a sample of the lemmings. */
    int idle;     /* assignments added since the last that brought progress */
    struct lem_mutation mutation;
    struct lem_evaluation evaluation;
};

static inline void problem_skills_left(const struct lem_problem *problem, const struct plan *plan,
                                       int left[SKILL_COUNT])
{
    memcpy(left, problem->budget, sizeof problem->budget);
    for (size_t i = 0; i < plan->count; i++)
        left[plan->items[i].skill]--;
}

static inline bool search_must_stop(const struct lem_problem *problem)
{
    return monitor_stopped(problem->monitor) || bt_clock_seconds() >= problem->deadline;
}

#endif
