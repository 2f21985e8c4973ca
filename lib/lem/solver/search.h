/* Best-first search over whole plans. In each round, plans are picked from the archive, expanded
 * on all threads at once, and added in the order of picking, so the number of threads changes
 * nothing. */
#ifndef BOARDTOOLS_LEM_SOLVER_SEARCH_H
#define BOARDTOOLS_LEM_SOLVER_SEARCH_H

#include "base/pool.h"
#include "base/random.h"
#include "lem/solver/archive.h"
#include "lem/solver/worker.h"

enum { ROUND_LIMIT = 64, DONORS = 64 };

struct lem_search {
    /* The caller fills in these, and the problem but for its model, best_saved, history and
     * `tried`. */
    struct lem_problem problem;
    struct pool *pool; /* may be NULL */
    struct random random;
    uint64_t node_limit;
    void (*after_round)(void *context);
    void *context;

    uint64_t nodes;   /* plans tried so far */
    struct plan best; /* of the last attempt: it saves the most, `problem.best_saved` */
    int best_cost;    /* which breaks ties */

    unsigned attempts;
    struct lem_move_graph graph;
    struct lem_history history;
    struct lem_archive archive;
    struct plan donors[DONORS]; /* recent parents, for crossover */
    struct lem_search_thread *threads;
    struct lem_expansion expansions[ROUND_LIMIT];
};

/* Sets up a search that is zeroed but for what the caller fills in. The caller must clear it, also
 * on failure. */
bool lem_search_init(struct lem_search *search, struct error *error);
void lem_search_clear(struct lem_search *search);

bool lem_search_may_go_on(const struct lem_search *search);
/* Restarts from the empty plan and from `hint`, keeping only the history. Ends when the target
 * is met, the budget is spent, the archive is full, or `patience` nodes have brought no gain. */
bool lem_search_attempt(struct lem_search *search, int target, const struct plan *hint,
                        uint64_t patience, struct error *error);

/* Evaluates one plan with everybody, by the costs of the last attempt. It counts as no node. */
bool lem_search_evaluate(struct lem_search *search, const struct plan *plan,
                         struct lem_evaluation *evaluation, struct error *error);

/* The heuristic cost to go, without the cost spent so far. */
static inline int remaining_cost(const struct lem_evaluation *evaluation)
{
    return 2 * evaluation->crowd_cost + evaluation->entrance_cost;
}

#endif
