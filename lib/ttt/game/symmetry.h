/* The turns and mirrorings that leave a game the same. */
#ifndef BOARDTOOLS_TTT_GAME_SYMMETRY_H
#define BOARDTOOLS_TTT_GAME_SYMMETRY_H

#include "ttt/game/rules.h"

enum { TTT_MAX_SYMMETRIES = 8 };

/* Stones in one word: the occupied cells above, and below those of the side that began. Which of X
 * and O that was makes no difference to a game, so solver and table always call it X. */
typedef uint64_t ttt_pattern;

struct ttt_permutation {
    uint8_t of[TTT_MAX_CELLS]; /* where each cell goes */
};

/* In the order of ttttable(5); the first changes nothing. Returns how many there are. */
unsigned ttt_list_symmetries(const struct ttt_game *game,
                             struct ttt_permutation list[TTT_MAX_SYMMETRIES]);

static inline uint64_t ttt_permuted(const struct ttt_permutation *permutation, uint64_t cells)
{
    uint64_t image = 0;
    for (; cells; cells &= cells - 1)
        image |= ttt_bit(permutation->of[ttt_first(cells)]);
    return image;
}

struct ttt_symmetries { /* In the order of ttttable(5); the first changes nothing. */
    unsigned count;
    uint8_t product[TTT_MAX_SYMMETRIES][TTT_MAX_SYMMETRIES]; /* [g][h] is h and then g */
    uint8_t inverse[TTT_MAX_SYMMETRIES];
    uint32_t images[TTT_MAX_SYMMETRIES][4][256]; /* of each byte of a set of cells */
};

void ttt_symmetries_find(struct ttt_symmetries *symmetries, const struct ttt_game *game);

static inline ttt_pattern ttt_pattern_make(uint32_t occupied, uint32_t xs)
{
    return (uint64_t)occupied << 32 | xs;
}

static inline uint32_t ttt_pattern_cells(ttt_pattern pattern)
{
    return (uint32_t)(pattern >> 32);
}

static inline uint32_t ttt_pattern_stones(ttt_pattern pattern, enum ttt_side side)
{
    return (uint32_t)pattern ^ (side == TTT_X ? 0 : ttt_pattern_cells(pattern));
}

/* The side that moves when there are this many stones, X having begun. */
static inline enum ttt_side ttt_mover(unsigned stones)
{
    return stones % 2 ? TTT_O : TTT_X;
}

static inline ttt_pattern ttt_pattern_of(struct ttt_board board)
{
    uint32_t occupied = ttt_occupied(board);
    bool x_began = board.turn == ttt_mover(ttt_count(occupied));
    return ttt_pattern_make(occupied, board.stones[x_began ? TTT_X : TTT_O]);
}

static inline struct ttt_board ttt_pattern_board(ttt_pattern pattern)
{
    return (struct ttt_board){
        .stones = {ttt_pattern_stones(pattern, TTT_X), ttt_pattern_stones(pattern, TTT_O)},
        .turn = ttt_mover(ttt_count(ttt_pattern_cells(pattern))),
    };
}

static inline uint32_t ttt_cells_image(const struct ttt_symmetries *symmetries, unsigned g,
                                       uint32_t cells)
{
    const uint32_t(*images)[256] = symmetries->images[g];
    return images[0][cells & 255] | images[1][cells >> 8 & 255] | images[2][cells >> 16 & 255] |
           images[3][cells >> 24];
}

static inline ttt_pattern ttt_image(const struct ttt_symmetries *symmetries, unsigned g,
                                    ttt_pattern pattern)
{
    return ttt_pattern_make(ttt_cells_image(symmetries, g, ttt_pattern_cells(pattern)),
                            ttt_cells_image(symmetries, g, (uint32_t)pattern));
}

/* The least of a pattern's images. `*g`, unless NULL, is a symmetry that gives it. */
ttt_pattern ttt_least_image(const struct ttt_symmetries *symmetries, ttt_pattern pattern,
                            unsigned *g);
/* The first symmetry that takes `from` to `to`; there must be one. */
unsigned ttt_symmetry_between(const struct ttt_symmetries *symmetries, ttt_pattern from,
                              ttt_pattern to);

#endif
