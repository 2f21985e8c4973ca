/* The evaluation function: how promising a plan is. The plan is played until the world has
 * settled. A forecast then tells where each lemming goes, and a relaxed plan what it still takes
 * to get each group of them to an exit. So work ahead of the crowd counts as progress, and one
 * lemming that reaches an exit alone scores little.
 *
 * The crowd is the lemmings that the target needs. A leader is the lemming of an entrance group
 * that gets nearest to an exit. */
#ifndef BOARDTOOLS_LEM_SOLVER_EVALUATION_H
#define BOARDTOOLS_LEM_SOLVER_EVALUATION_H

#include "lem/sim/forecast.h"
#include "lem/solver/estimator.h"
#include "lem/solver/sample.h"

enum { NOBODY = -1 };

enum lem_feature {
    FEATURE_CROWD,   /* where the last lemming that the target needs ends up, and how many die */
    FEATURE_LEADERS, /* where the leaders come nearest to an exit */
    FEATURE_ACTOR,   /* where the lemming with the newest assignment ends up */
    FEATURE_SKILLS,  /* how many of each are left */
    FEATURE_JOBS,    /* what the relaxed plans from the entrances still need */
    FEATURE_COUNT
};

struct lem_evaluation {
    int saved;     /* if time were no limit, and every trap always ready */
    int trapped;   /* of those still to die */
    bool hopeless; /* Too many are dead already, so only an earlier change can help. */
    /* Costs: */
    int crowd_cost;                   /* what is left to do for as many as the target needs */
    int leader_cost;                  /* the same for the leaders */
    int entrance_cost;                /* the same for a new crowd, on the terrain as it now is */
    int spent;                        /* skills and time */
    uint8_t left[SKILL_COUNT];        /* up to 255 */
    uint64_t features[FEATURE_COUNT]; /* hashes */
    /* The lemmings whose assignments are most worth changing, or NOBODY: */
    int leaders[ENTRANCE_GROUPS];
    int first_death, last_needed; /* the first to die; the first of the last group that is needed */
};

struct lem_evaluator { /* Ready once the first three are set and the rest is zeroed. */
    const struct lem_cost_model *model;
    const struct lem_sample *sample;
    struct lem_estimator *estimator;
    struct forecast forecast;
    struct lem_path_cost *path_costs; /* for each waypoint */
    size_t path_cost_capacity;
};

/* For a sim that is still, or over. `actor` is for FEATURE_ACTOR. */
bool lem_evaluate(struct lem_evaluator *evaluator, struct lem_sim *sim, int actor,
                  struct lem_evaluation *evaluation, struct error *error);
void lem_evaluator_clear(struct lem_evaluator *evaluator);

/* A logarithm to the base 2, in steps of a half, times SKILL_COST. `count` is at least 1. */
static inline int log_cost(unsigned count)
{
    int whole = 31 - __builtin_clz(count);
    return whole * SKILL_COST + (whole && count >> (whole - 1) & 1 ? SKILL_COST / 2 : 0);
}

#endif
