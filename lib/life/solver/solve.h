/* Puts questions to a SAT solver. Every board that comes back has been checked by stepping it. */
#ifndef BOARDTOOLS_LIFE_SOLVER_SOLVE_H
#define BOARDTOOLS_LIFE_SOLVER_SOLVE_H

#include "life/solver/ancestor.h"
#include "life/solver/box.h"
#include "life/solver/sat/external.h"

/* The board is borrowed. Returning false is a failure. */
typedef bool life_answer_visitor(const struct board *board, void *context, struct error *error);

struct life_solver_settings {
    struct sat_solver *solver; /* It may be NULL if there is a visitor, and `fewest` is false. */
    struct sat_budget budget;
    uint64_t most_cells; /* UINT64_MAX for any number */
    bool fewest;         /* Go on until no answer has fewer cells. */

    /* If this is set, it gets every answer once, up to place, phase and the rule's symmetries. */
    life_answer_visitor *visit;
    void *context;
    bool enumerates_outside; /* by `solver`, and not by the built-in one */
};

struct life_answer {
    /* Undecided if the budget ran out. There may then still be a board: the smallest so far. */
    enum sat_verdict verdict;
    struct board board; /* It has no cells if there is none. The caller clears it. */
    uint64_t count;     /* of those that went to the visitor instead */

    /* After a no to an ancestor question: how much more has been proved. */
    enum {
        PROVED_NO_MORE,
        PROVED_ON_GRID,     /* The search took in the whole of a bounded grid. */
        PROVED_WITH_MARGIN, /* It has no ancestor while its margin is dead. */
        PROVED_ORPHAN,      /* It has none whatever surrounds it. */
    } proof;
};

bool life_solve_ancestor(const struct life_solver_settings *settings,
                         const struct ancestor_question *question, struct life_answer *answer,
                         struct error *error);
bool life_solve_box(const struct life_solver_settings *settings,
                    const struct box_question *question, struct life_answer *answer,
                    struct error *error);

#endif
