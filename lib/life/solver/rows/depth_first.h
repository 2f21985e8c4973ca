/* The depth-first part of the row search: one thread's way through the subtree of one node. */
#ifndef BOARDTOOLS_LIFE_SOLVER_ROWS_DEPTH_FIRST_H
#define BOARDTOOLS_LIFE_SOLVER_ROWS_DEPTH_FIRST_H

#include "life/solver/rows/successors.h"

/* A partial ship, with the place where the search below it has got to. What is left to search is
 * every sequence that starts with the first `depth` rows and does not sort before all `length`. */
struct life_row_node {
    life_row *rows; /* to be freed */
    int depth, length;
};

struct life_row_dfs; /* For one thread at a time. */

size_t life_row_dfs_bytes(const struct life_row_order *order, int columns);
/* Borrows the order and the successors. NULL on failure. */
struct life_row_dfs *life_row_dfs_new(const struct life_row_order *order,
                                      const struct life_successors *successors,
                                      struct error *error);
void life_row_dfs_free(struct life_row_dfs *dfs); /* Accepts NULL. */

struct life_row_dive {
    int target;        /* a length */
    uint64_t budget;   /* of work */
    int record;        /* a length, which each longer partial ship raises */
    life_row *longest; /* where that ship is copied; it has room for the target and a window */

    uint64_t work; /* This and the end are results. */
    enum life_dive_end {
        LIFE_DIVE_EXHAUSTED,
        LIFE_DIVE_REACHED, /* the target */
        LIFE_DIVE_PAUSED,  /* by the budget */
        LIFE_DIVE_SHIP,    /* The node's rows are now a whole ship of the full period. */
    } end;
};

/* Searches on from where the node has got to, and moves that place forward. */
bool life_row_dfs_dive(struct life_row_dfs *dfs, struct life_row_node *node,
                       struct life_row_dive *dive, struct error *error);

/* Fills a set with the rows that can follow the first `depth`, and are left to search. */
bool life_row_dfs_children(struct life_row_dfs *dfs, const struct life_row_node *node,
                           uint64_t *children, struct error *error);

#endif
