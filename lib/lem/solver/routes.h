/* Finds solutions of a level that take different routes (route_signature.h).
 *
 * As in Yen's algorithm for the k shortest paths, each solution gives rise to subproblems that
 * forbid one part of it: a kind of skill, or a region of floor. The solver tries them all in turn,
 * with a budget that doubles at each pass. */
#ifndef BOARDTOOLS_LEM_SOLVER_ROUTES_H
#define BOARDTOOLS_LEM_SOLVER_ROUTES_H

#include "lem/solver/route_signature.h"
#include "lem/solver/solver.h"

enum { ROUTE_LIMIT = 12 };

struct lem_route {
    struct plan plan;
    int saved;   /* in a fresh simulator */
    bool is_own; /* It is the level's own plan. */
    struct lem_route_signature signature;
    int nearest; /* the index of the most similar earlier route; -1 for the first */
    struct lem_text_buffer contrast; /* with that one; for the first, its skills */
};

struct lem_routes {
    struct lem_route items[ROUTE_LIMIT + 1]; /* the fewest assignments first */
    int count;
    struct lem_solution first; /* of the search with nothing more forbidden */
    uint64_t nodes;            /* of all the searches */
};

/* Fills in zeroed routes, which the caller must clear, also on failure. The budget in `settings`
 * is for all of them; `best` is ignored. If none is found, `first` says why. */
bool lem_routes_find(struct lem_routes *routes, const struct level *level,
                     const struct lem_solver_settings *settings, struct error *error);
void lem_routes_clear(struct lem_routes *routes);

#endif
