/* The rules of tic-tac-toe and its relatives. A set of cells is a word with a bit for each, in
 * reading order from bit 0; people count the same cells from 1. */
#ifndef BOARDTOOLS_TTT_GAME_H
#define BOARDTOOLS_TTT_GAME_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { TTT_MAX_CELLS = 32, TTT_DIRECTIONS = 4 };

struct ttt_game { /* Made by ttt_game_make or ttt_game_parse; nothing to free. */
    unsigned width, height, k;
    bool misere;  /* whoever makes a line loses */
    bool gravity; /* stones fall to the bottom of their column */
    unsigned cells;
    uint32_t all;
    unsigned direction_count;
    struct ttt_direction {
        unsigned step;   /* from one cell of a line to the next */
        uint32_t starts; /* the first cells of all lines that run this way */
    } directions[TTT_DIRECTIONS];
};

bool ttt_game_make(struct ttt_game *game, unsigned width, unsigned height, unsigned k, bool misere,
                   bool gravity, struct error *error);
/* Reads a name such as 3x3k3 or 5x4k4-misere-gravity. */
bool ttt_game_parse(struct ttt_game *game, const char *name, size_t length, struct error *error);
struct ttt_game ttt_game_default(void); /* 3x3k3 */
bool ttt_game_equal(const struct ttt_game *a, const struct ttt_game *b);

struct ttt_game_name {
    char text[32];
};
struct ttt_game_name ttt_game_name(const struct ttt_game *game);

/* The cells of every complete line among `stones`; 0 if there is none. */
uint32_t ttt_lines(const struct ttt_game *game, uint32_t stones);
/* The other cells, empty or not, where one more of `stones` would complete a line. */
uint32_t ttt_line_gaps(const struct ttt_game *game, uint32_t stones);
/* Where the next stone may go. */
uint32_t ttt_open_cells(const struct ttt_game *game, uint32_t occupied);
/* Where the last stone may have gone. */
uint32_t ttt_top_cells(const struct ttt_game *game, uint32_t occupied);
uint32_t ttt_column(const struct ttt_game *game, unsigned x);

/* The first cell of each complete line among `stones` that runs in one direction. */
static inline uint32_t ttt_line_starts(const struct ttt_game *game, unsigned direction,
                                       uint32_t stones)
{
    uint32_t starts = game->directions[direction].starts;
    for (unsigned i = 0; i < game->k; i++)
        starts &= stones >> i * game->directions[direction].step;
    return starts;
}

static inline uint32_t ttt_bit(unsigned cell)
{
    return (uint32_t)1 << cell;
}

static inline unsigned ttt_count(uint32_t cells)
{
    return (unsigned)__builtin_popcount(cells);
}

static inline unsigned ttt_first(uint32_t cells) /* There must be one. */
{
    return (unsigned)__builtin_ctz(cells);
}

#endif
