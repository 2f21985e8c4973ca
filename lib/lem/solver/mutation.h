/* The search's mutations: random changes that make a child plan from its parent. */
#ifndef BOARDTOOLS_LEM_SOLVER_MUTATION_H
#define BOARDTOOLS_LEM_SOLVER_MUTATION_H

#include "lem/solver/macro_move.h"
#include "lem/solver/move_generator.h"

struct lem_mutation {
    int frame;     /* the first in which a plan differs from its parent; INT_MAX if none does */
    int actor;     /* whose assignment is new or changed */
    bool triggers; /* The parent's jobs from `cut` on were dropped, to be tried as triggers. */
    int cut;
    int delay;                          /* for the actor's triggers */
    struct lem_move move;               /* if the assignment is new */
    const struct lem_macro_move *macro; /* still to be played; may be NULL */
};

/* Makes `plan` a change of the parent, in the order of frames. It must have room for `most`. */
struct lem_mutation lem_mutate(const struct lem_mutation_context *context, struct plan *plan);
/* The same, but takes out the assignment at `index`, and perhaps what depends on it. */
struct lem_mutation lem_mutate_by_omission(const struct lem_mutation_context *context, size_t index,
                                           struct plan *plan);

/* The same, but makes way for a macro move, and gives out its abilities. Borrows `macro`. */
struct lem_mutation lem_mutate_by_macro(const struct lem_mutation_context *context,
                                        const struct lem_macro_move *macro, struct plan *plan);

/* By frame, keeping the order of equals. Quick if few are out of place. */
void lem_plan_sort(struct plan *plan);

#endif
