/* Finds whether a whole board ever comes back, in any family of rules, by Brent's cycle detection.
 * A board that sheds ships never does. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_RECURRING_BOARD_H
#define BOARDTOOLS_LIFE_ANALYSIS_RECURRING_BOARD_H

#include "life/analysis/workspace.h"

struct life_board_cycle {
    uint64_t generations; /* that were tried */
    bool found;           /* It comes back, or dies out. */
    uint64_t onset;       /* the generations before the cycle begins */
    uint64_t population;  /* then */
    struct motion motion; /* without a period if it dies out */
};

/* Gives up after `generations`, or when the budget is spent. It loads the universe. */
bool life_find_board_cycle(struct life_workspace *work, const struct board *board,
                           uint64_t generations, struct life_board_cycle *cycle,
                           struct error *error);

#endif
