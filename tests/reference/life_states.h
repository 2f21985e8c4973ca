/* Any rule the plain way: a byte a cell, and the rule's own definition for each. */
#ifndef BOARDTOOLS_TESTS_REFERENCE_LIFE_STATES_H
#define BOARDTOOLS_TESTS_REFERENCE_LIFE_STATES_H

#include "life/board_internal.h"

/* The cells of `board` after some generations. It must be small, and is left as it is. */
struct cells *reference_life_states(const struct board *board, int generations);

#endif
