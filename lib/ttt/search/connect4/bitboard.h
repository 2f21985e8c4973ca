/* Connect Four on bitboards, four positions at a time: one in each lane of a vector.
 *
 * A bitboard goes column by column from the bottom, with a spare bit above each column, so that no
 * line wraps round and a carry stops there. A threat is an empty cell that would complete a line.
 */
#ifndef BOARDTOOLS_TTT_SEARCH_CONNECT4_BITBOARD_H
#define BOARDTOOLS_TTT_SEARCH_CONNECT4_BITBOARD_H

#include "ttt/search/score.h"

enum { LANES = 4 };

typedef uint64_t lanes __attribute__((vector_size(LANES * sizeof(uint64_t))));

struct grid_masks {
    unsigned width, height;
    uint64_t bottom, board, spare; /* the bottom row, all cells, and the spare bits */
    uint64_t even; /* the top row and every second one below it: the even rows of 7x6 */
};

/* Four positions, in each of which `own` has just made `move`. */
struct child_batch {
    lanes move, own, other, empty, playable, threats;
};

static ALWAYS_INLINE struct grid_masks masks_of(unsigned width, unsigned height)
{
    uint64_t bottom = (UINT64_MAX >> (64 - width * (height + 1))) / (ttt_bit(height + 1) - 1);
    uint64_t even = UINT64_C(0xAAAAAAAAAAAAAAAA) >> (64 - height);
    return (struct grid_masks){
        width, height, bottom, (bottom << height) - bottom, bottom << height, bottom * even};
}

static ALWAYS_INLINE lanes in_all_lanes(uint64_t cells)
{
    return (lanes){cells, cells, cells, cells};
}

/* The first cells of the lines within `cells` that go by this step. */
static ALWAYS_INLINE lanes line_starts(lanes cells, unsigned step)
{
    cells &= cells >> step;
    return cells & cells >> 2 * step;
}

static ALWAYS_INLINE bool has_line(struct grid_masks grid, uint64_t cells)
{
    lanes steps = {1, grid.height, grid.height + 1, grid.height + 2};
    lanes starts = in_all_lanes(cells) & in_all_lanes(cells) >> steps;
    starts &= starts >> 2 * steps;
    return starts[0] | starts[1] | starts[2] | starts[3];
}

static ALWAYS_INLINE lanes line_gaps(struct grid_masks grid, lanes stones)
{
    lanes gaps = stones << 1 & stones << 2 & stones << 3;
#pragma GCC unroll 3
    for (unsigned i = 0; i < 3; i++) {
        unsigned step = grid.height + i;
        gaps |= stones << step & stones << 2 * step & (stones << 3 * step | stones >> step);
        gaps |= stones >> step & stones >> 2 * step & (stones >> 3 * step | stones << step);
    }
    return gaps;
}

/* In each column, all up to and including the lowest of `cells`; all of it if there is none. */
static ALWAYS_INLINE lanes up_to(struct grid_masks grid, lanes cells)
{
    cells |= grid.spare;
    return cells ^ (cells - grid.bottom);
}

#endif
