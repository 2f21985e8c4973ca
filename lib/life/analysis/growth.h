/* Tests whether a board grows by the same cells in every period, as guns and puffers do.
 *
 * Such a board is engines and what they have left. Whatever would not come back if it were alone is
 * taken for an engine, and each of its cells must have the same surroundings as some cell had a
 * period before. That says nothing of a stream that has yet to hit something, so HashLife then
 * checks the population far ahead. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_GROWTH_H
#define BOARDTOOLS_LIFE_ANALYSIS_GROWTH_H

#include "life/analysis/forms.h"

struct growth {
    uint64_t period;     /* 0 if it does not grow so */
    double cells;        /* gained in a period, on average */
    uint64_t held_until; /* the last generation at which the population was as foretold */
};

struct growth_test {
    struct forms *forms;
    uint64_t rhythm;          /* a multiple of the population's period */
    uint64_t longest_period;  /* that is tried on the cells */
    uint64_t last_generation; /* to look ahead to */
};

bool life_growth_find(const struct growth_test *test, const struct board *board,
                      struct growth *growth, struct error *error);

#endif
