/* Brent's cycle detection on a whole board, in any family of rules: finds the transient, the period
 * and the displacement. A board that sheds ships has no cycle. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_BOARD_CYCLE_H
#define BOARDTOOLS_LIFE_ANALYSIS_BOARD_CYCLE_H

#include "life/analysis/workspace.h"

struct life_board_cycle {
    uint64_t generations; /* that were tried */
    bool found;           /* It comes back, or dies out. */
    bool explodes;        /* which ends the search if there is a budget */
    uint64_t onset;       /* the generations before the cycle begins */
    uint64_t population;  /* then */
    struct motion motion; /* without a period if it dies out */
};

/* Gives up after `generations`, or when the budget is spent. It overwrites the universe. */
bool life_find_board_cycle(struct life_workspace *work, const struct board *board,
                           uint64_t generations, struct life_board_cycle *cycle,
                           struct error *error);

#endif
