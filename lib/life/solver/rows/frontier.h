/* The breadth-first part of the row search: the nodes that are left, and the states that have been
 * seen. Two partial ships whose last rows agree have the same future, so only the first is kept.
 * That is also what ends a search in which a partial ship can repeat itself for ever. */
#ifndef BOARDTOOLS_LIFE_SOLVER_ROWS_FRONTIER_H
#define BOARDTOOLS_LIFE_SOLVER_ROWS_FRONTIER_H

#include "base/map.h"
#include "life/solver/rows/depth_first.h"

struct life_row_nodes { /* A zeroed struct is an empty list. */
    struct life_row_node *at;
    size_t count, capacity;
};

/* Adds a node with room for its rows, and returns it; NULL on failure. */
struct life_row_node *life_row_nodes_add(struct life_row_nodes *nodes, int depth, int length,
                                         struct error *error);
/* Closes the gaps left by nodes whose rows are NULL. */
void life_row_nodes_compact(struct life_row_nodes *nodes);
void life_row_nodes_clear(struct life_row_nodes *nodes);

struct life_row_states {
    const struct life_row_order *order;
    int mirror_width; /* the width, if a state and its mirror image have one future; else 0 */
    struct map seen;  /* by 128-bit fingerprint */
    size_t limit;     /* With so many, it forgets them. That costs only time. */
};

/* Adds to `nodes` those of the `children` of `parent` that have a new state, given as a set of
 * rows. If one is a whole ship, it is the last, and `*is_ship` is set. */
bool life_row_expand(struct life_row_states *states, const struct life_row_node *parent,
                     const uint64_t *children, size_t words, struct life_row_nodes *nodes,
                     bool *is_ship, struct error *error);

#endif
