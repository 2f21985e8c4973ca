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

static inline enum ttt_side ttt_other(enum ttt_side side)
{
    return side == TTT_X ? TTT_O : TTT_X;
}

static inline char ttt_side_letter(enum ttt_side side)
{
    return side == TTT_X ? 'X' : 'O';
}

static inline uint64_t ttt_occupied(struct ttt_board board)
{
    return board.stones[TTT_X] | board.stones[TTT_O];
}

static inline struct ttt_board ttt_play(struct ttt_board board, unsigned cell)
{
    board.stones[board.turn] |= ttt_bit(cell);
    board.turn = ttt_other(board.turn);
    return board;
}

/* 'X', 'O', ' ' or, for the illegal 3, '?'. */
char ttt_cell_letter(struct ttt_board board, unsigned cell);
/* The cells of the lines that either side has made. */
uint64_t ttt_winning_cells(const struct ttt_game *game, struct ttt_board board);
enum ttt_result ttt_result(const struct ttt_game *game, struct ttt_board board);
/* The cells that may be played; none once the game is over. */
uint64_t ttt_moves(const struct ttt_game *game, struct ttt_board board);
/* Where `side`, if it were to move, would win at once. Never in misere play. */
uint64_t ttt_winning_moves(const struct ttt_game *game, struct ttt_board board, enum ttt_side side);

/* Whose turn the stones show it to be; `first` if they do not. */
enum ttt_side ttt_infer_turn(const struct ttt_game *game, struct ttt_board board,
                             enum ttt_side first);
/* Fails, with the cause, unless some game leads to this board, whichever side began. */
bool ttt_board_check(const struct ttt_game *game, struct ttt_board board, struct error *error);

#endif
