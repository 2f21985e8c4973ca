/* An m,n,k game: tic-tac-toe or one of its relatives. A set of cells is a word with a bit for each,
 * in reading order from bit 0; people count the same cells from 1. */
#ifndef BOARDTOOLS_TTT_GAME_H
#define BOARDTOOLS_TTT_GAME_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { TTT_MAX_CELLS = 64, TTT_DIRECTIONS = 4 };

struct ttt_game { /* Made by ttt_game_parse; nothing to free. */
    unsigned width, height, k;
    bool misere;  /* whoever makes a line loses */
    bool gravity; /* stones fall to the bottom of their column */
    unsigned cells;
    uint64_t all;
    unsigned direction_count;
    struct ttt_direction {
        unsigned step;   /* from one cell of a line to the next */
        uint64_t starts; /* the first cells of all lines that run this way */
    } directions[TTT_DIRECTIONS];
};

/* Reads a name such as 3x3k3 or 5x4k4-misere-gravity. */
bool ttt_game_parse(struct ttt_game *game, const char *name, size_t length, struct error *error);

#endif
