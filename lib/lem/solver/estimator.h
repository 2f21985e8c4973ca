/* Estimates what it still takes to save a group of lemmings, by the cost of its relaxed plan. A
 * transposition table keeps the answers, since many plans leave the same terrain. */
#ifndef BOARDTOOLS_LEM_SOLVER_ESTIMATOR_H
#define BOARDTOOLS_LEM_SOLVER_ESTIMATOR_H

#include "lem/sim/sim.h"
#include "lem/solver/cost_model.h"

enum { ESTIMATE_SLOTS = 1 << 14 };

struct lem_estimate {
    int cost;
    uint32_t jobs; /* a hash of what the plan does, and roughly where */
};

enum lem_estimator_mode {
    ESTIMATE_ALONE,
    ESTIMATE_PARENT, /* Searches at length, and notes the moves of the relaxed plans. */
    ESTIMATE_CHILD,  /* Prefers those moves, and searches little. */
};

struct lem_estimator { /* A zeroed one is ready. */
    const struct lem_cost_model *model;
    const struct lem_sim *sim;
    uint64_t terrain; /* a hash of it, or 0 if not yet known */
    enum lem_estimator_mode mode;
    struct lem_preferred_moves preferred;
    struct lem_relaxed_planner planner;
    struct {
        uint64_t key;
        struct lem_estimate estimate;
    } table[ESTIMATE_SLOTS];
};

/* ESTIMATE_PARENT forgets the moves of the last parent. */
void lem_estimator_set_mode(struct lem_estimator *estimator, enum lem_estimator_mode mode);
/* Needed whenever the sim has changed. Borrows both. */
void lem_estimator_begin(struct lem_estimator *estimator, const struct lem_cost_model *model,
                         const struct lem_sim *sim);
/* For `size` lemmings like `start`. */
struct lem_estimate lem_estimate(struct lem_estimator *estimator, const struct lem_lemming *start,
                                 int size);

#endif
