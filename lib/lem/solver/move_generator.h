/* Proposes a new assignment, at a point of some lemming's trajectory where the skill may matter. */
#ifndef BOARDTOOLS_LEM_SOLVER_MOVE_GENERATOR_H
#define BOARDTOOLS_LEM_SOLVER_MOVE_GENERATOR_H

#include "lem/solver/move_graph.h"
#include "lem/solver/trajectory.h"

struct lem_mutation_context {
    struct random *random;
    const struct plan *parent;
    const struct plan *donor;      /* another plan, for crossover */
    const struct lem_world *world; /* as the parent leaves it */
    const struct level *level;
    const int *budget; /* for each skill */
    size_t most;       /* assignments in all */
    int first_frame;   /* for a new assignment */
    const struct lem_trajectory *trajectories;
    int trajectory_count;
    bool is_close; /* to a win, so that small changes are worth more */
    const struct lem_history *history;
    const struct lem_move_graph *graph;
    const uint16_t *distances;
};

struct lem_proposal {
    struct assignment assignment;
    const struct lem_lemming *lemming; /* as the assignment finds it */
    const struct lem_killer *killer;   /* or NULL */
};

/* False if this try came to nothing. The skill is now and then one that is all `used` up. */
bool lem_propose_move(const struct lem_mutation_context *from, const int used[SKILL_COUNT],
                      struct lem_proposal *best);

static inline struct lem_move move_of(const struct lem_proposal *proposal)
{
    return (struct lem_move){position_of(proposal->lemming), (uint8_t)proposal->assignment.skill,
                             0};
}

static inline int roll(const struct lem_mutation_context *from, int low, int high)
{
    return (int)random_between(from->random, low, high);
}

static inline bool chance(const struct lem_mutation_context *from, int percent)
{
    return roll(from, 0, 99) < percent;
}

#endif
