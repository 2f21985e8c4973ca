/* Boards drawn in plain ASCII. */
#ifndef BOARDTOOLS_TTT_GAME_GRID_H
#define BOARDTOOLS_TTT_GAME_GRID_H

#include "base/output_internal.h"
#include "ttt/game/rules.h"

/* The line `board=0x165A9`, then a grid with one character a cell. */
void ttt_grid_write(struct output *output, const struct ttt_game *game, struct ttt_board board);

/* A roomier grid, for a person to play on. Open cells (under gravity, columns) are numbered, a
 * finished line is in brackets and otherwise the cell of `last_move` in parentheses. */
void ttt_grid_write_numbered(struct output *output, const struct ttt_game *game,
                             struct ttt_board board, uint64_t last_move, bool colour);

#endif
