/* A board in play: the stones, and whose turn it is. */
#ifndef BOARDTOOLS_TTT_BOARD_H
#define BOARDTOOLS_TTT_BOARD_H

#include "ttt/game.h"

enum ttt_side { TTT_X, TTT_O };

struct ttt_board {
    uint64_t stones[2]; /* by side; a cell in both is the illegal 3 */
    enum ttt_side turn;
};

enum ttt_result { TTT_X_WON = TTT_X, TTT_O_WON = TTT_O, TTT_DRAWN, TTT_UNFINISHED };
enum ttt_value { TTT_LOSS, TTT_DRAW, TTT_WIN }; /* for the side to move, with perfect play */

static inline struct ttt_board ttt_play(struct ttt_board board, unsigned cell)
{
    board.stones[board.turn] |= (uint64_t)1 << cell;
    board.turn = board.turn == TTT_X ? TTT_O : TTT_X;
    return board;
}

enum ttt_result ttt_result(const struct ttt_game *game, struct ttt_board board);
/* The cells that may be played; none once the game is over. */
uint64_t ttt_moves(const struct ttt_game *game, struct ttt_board board);
/* Fails, with the cause, unless some game leads to this board, whichever side began. */
bool ttt_board_check(const struct ttt_game *game, struct ttt_board board, struct error *error);

#endif
