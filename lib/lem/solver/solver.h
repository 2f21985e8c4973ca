/* Searches for a plan that wins a level.
 *
 * The search is over whole plans. It picks a promising one from an archive (archive.h), mutates
 * it (mutation.h), plays the children in the simulator (worker.h) and stores them by their
 * outcomes (evaluation.h). A change may come at any time in a plan, so a route that was found
 * for one lemming can be mended afterwards for the crowd. */
#ifndef BOARDTOOLS_LEM_SOLVER_SOLVER_H
#define BOARDTOOLS_LEM_SOLVER_SOLVER_H

#include "base/pool.h"
#include "lem/analysis/proof.h"
#include "lem/solver/near_miss.h"

enum { SOLVER_GRACE_SECONDS = 2 }; /* for minimising, past the time limit */

struct lem_solver_settings {
    double seconds; /* INFINITY for no limit */
    uint64_t nodes; /* plans to try; UINT64_MAX for no limit */
    uint64_t seed;  /* Unless the clock cuts in, the result depends on neither threads nor CPU. */
    unsigned forbidden; /* a bit for each skill */
    int max_skills;     /* INT_MAX for no limit */
    int first_frame;    /* With `keep`: no assignment is added before it. */
    bool best, keep;
    bool wins_only;     /* A losing plan is neither minimised nor described. */
    bool keep_own_plan; /* The level's own plan stays if none wins, even if it breaks the limits. */
    struct pool *pool;  /* may be NULL */
    const struct monitor *monitor; /* may be NULL */
};

struct lem_solution {
    struct plan plan; /* the best found, kept assignments first */
    int saved;        /* in a fresh simulator */
    bool solved;      /* It wins within the limits. */
    bool is_own;      /* It is the level's own plan: nothing better was found. */
    uint64_t nodes;
    struct proof proof;        /* if the level is impossible */
    struct lem_near_miss miss; /* if it is not, and the plan loses */
};

/* Fills in a zeroed solution, whose plan the caller must clear, also on failure. */
bool lem_level_solve(const struct level *level, const struct lem_solver_settings *settings,
                     struct lem_solution *solution, struct error *error);

/* Whether it uses no forbidden skill, and not too many. */
bool lem_plan_is_within_limits(const struct plan *plan, const struct lem_solver_settings *settings);

#endif
