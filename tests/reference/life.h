/* Life the plain way: a byte a cell, and a look at each neighbour. */
#ifndef BOARDTOOLS_TESTS_REFERENCE_LIFE_H
#define BOARDTOOLS_TESTS_REFERENCE_LIFE_H

#include "life/board_internal.h"

/* The cells of `board` after some generations. It must be small, and is left as it is. */
struct cells *reference_life(const struct board *board, int generations);

#endif
