/* Tests whether a board grows linearly, as guns and puffers do.
 *
 * The board is split into engines, the parts that are not periodic in isolation, and their output.
 * The surroundings of every engine cell must recur one period later. That says nothing of a stream
 * that has yet to hit something, so HashLife then checks the population far ahead. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_GROWTH_H
#define BOARDTOOLS_LIFE_ANALYSIS_GROWTH_H

#include "life/analysis/recurrence.h"

struct life_growth {     /* A zeroed struct can be cleared. */
    uint64_t period;     /* of the engines; 0 if the board does not grow so */
    double cells;        /* gained in a period, on average */
    uint64_t held_until; /* the last generation at which the population was as foretold */
    char code[96];       /* Catagolue's, which begins with yl */

    struct cells *far;                           /* the board in that generation */
    struct point travels[ENGINE_VELOCITY_LIMIT]; /* how far its engines have moved by then */
    size_t travel_count;
};

struct life_growth_test {
    uint64_t population_period; /* a multiple of it, or 0 if none is known */
    uint64_t longest_period;
    uint64_t last_generation; /* to look ahead to */
};

/* Gives up when the budget is spent. It overwrites the universe. */
bool life_growth_find(struct life_growth *growth, struct life_workspace *work,
                      const struct board *board, const struct life_growth_test *test,
                      struct error *error);
/* Whether these cells lie, as seen from an engine, where its output does. */
bool life_growth_has_emitted(const struct life_growth *growth, const struct points *cells);
void life_growth_clear(struct life_growth *growth);

#endif
