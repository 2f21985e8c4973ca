/* The question that the row search answers: is there a ship, or an oscillator, of any length in a
 * strip of some width? This turns it into the search's terms, and the rows back into a board. */
#ifndef BOARDTOOLS_LIFE_SOLVER_SHIP_H
#define BOARDTOOLS_LIFE_SOLVER_SHIP_H

#include "life/analysis/motion.h"
#include "life/solver/rows/search.h"

struct life_ship_question {
    struct rule rule;
    struct motion motion;
    uint64_t width;         /* across the motion, in all */
    size_t symmetry;        /* as numbered by life_symmetry_name */
    bool gutter;            /* It is mirrored about a dead middle column. */
    uint64_t shard, shards; /* The first is counted from 1. */
};

/* Fails on a question that the row search cannot do. */
bool life_ship_problem(const struct life_ship_question *question, struct life_row_problem *problem,
                       struct error *error);

/* The rest need a question that passed that check. */

/* The question as options of lifesolve. */
struct life_ship_title {
    char text[320];
};
struct life_ship_title life_ship_title(const struct life_ship_question *question);

/* Draws the ship, which it checks by stepping, or else the longest partial one. The board has no
 * cells if there is neither. The caller clears it, also after a failure. */
bool life_ship_draw(const struct life_ship_question *question,
                    const struct life_row_progress *progress, struct board *board,
                    struct error *error);

#endif
