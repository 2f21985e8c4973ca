/* The rules as operations on sets of cells (bitboards), and the small things that all of the
 * library needs of a game and a board. */
#ifndef BOARDTOOLS_TTT_GAME_RULES_H
#define BOARDTOOLS_TTT_GAME_RULES_H

#include "base/fail.h"
#include "ttt/board.h"

enum {
    TTT_TABLE_CELLS = 32, /* the most for a game that has a table */
    TTT_MAX_LINES = TTT_DIRECTIONS * TTT_MAX_CELLS,
};

bool ttt_game_make(struct ttt_game *game, unsigned width, unsigned height, unsigned k, bool misere,
                   bool gravity, struct error *error);
struct ttt_game ttt_game_default(void); /* 3x3k3 */
bool ttt_game_equal(const struct ttt_game *a, const struct ttt_game *b);

struct ttt_game_name {
    char text[32];
};
struct ttt_game_name ttt_game_name(const struct ttt_game *game);

/* Lists the cells of each line, and returns how many lines there are. */
unsigned ttt_list_lines(const struct ttt_game *game, uint64_t lines[TTT_MAX_LINES]);
/* The cells of every complete line among `stones`; 0 if there is none. */
uint64_t ttt_lines(const struct ttt_game *game, uint64_t stones);
/* The other cells, empty or not, where one more of `stones` would complete a line. */
uint64_t ttt_line_gaps(const struct ttt_game *game, uint64_t stones);
/* Where the next stone may go. */
uint64_t ttt_open_cells(const struct ttt_game *game, uint64_t occupied);
/* Where the last stone may have gone. */
uint64_t ttt_top_cells(const struct ttt_game *game, uint64_t occupied);
uint64_t ttt_column(const struct ttt_game *game, unsigned x);

/* The cells one row above, or one row below. Those below may lie beyond the board. */
static inline uint64_t ttt_above(const struct ttt_game *game, uint64_t cells)
{
    return cells >> (game->width - 1) >> 1; /* in two steps, as a row may fill the word */
}

static inline uint64_t ttt_below(const struct ttt_game *game, uint64_t cells)
{
    return cells << (game->width - 1) << 1;
}

/* People name a move by a number from 1: that of its column under gravity, else that of its cell.
 */
const char *ttt_move_noun(const struct ttt_game *game);
unsigned ttt_last_move_number(const struct ttt_game *game);
unsigned ttt_move_number(const struct ttt_game *game, unsigned cell);
/* The numbers of these moves as a set, with number 1 in bit 0. */
uint64_t ttt_move_numbers(const struct ttt_game *game, uint64_t moves);
/* The cells that a number may stand for; none if it is out of range. */
uint64_t ttt_numbered_cells(const struct ttt_game *game, uint64_t number);

/* The first cell of each complete line among `stones` that runs in one direction. */
static inline uint64_t ttt_line_starts(const struct ttt_game *game, unsigned direction,
                                       uint64_t stones)
{
    uint64_t starts = game->directions[direction].starts;
    for (unsigned i = 0; i < game->k; i++)
        starts &= stones >> i * game->directions[direction].step;
    return starts;
}

static inline uint64_t ttt_bit(unsigned cell)
{
    return (uint64_t)1 << cell;
}

static inline unsigned ttt_count(uint64_t cells)
{
    return (unsigned)__builtin_popcountll(cells);
}

static inline unsigned ttt_first(uint64_t cells) /* There must be one. */
{
    return (unsigned)__builtin_ctzll(cells);
}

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

/* 'X', 'O', ' ' or, for the illegal 3, '?'. */
char ttt_cell_letter(struct ttt_board board, unsigned cell);
/* The cells of the lines that either side has made. */
uint64_t ttt_winning_cells(const struct ttt_game *game, struct ttt_board board);
/* Where `side`, if it were to move, would win at once. Never in misere play. */
uint64_t ttt_winning_moves(const struct ttt_game *game, struct ttt_board board, enum ttt_side side);

/* Whose turn the stones show it to be; `first` if they do not. */
enum ttt_side ttt_infer_turn(const struct ttt_game *game, struct ttt_board board,
                             enum ttt_side first);

#endif
