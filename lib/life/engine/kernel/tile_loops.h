/* The kernel of two-state tiles. It packs the awake tiles of some blocks into one long column, each
 * run of them with the tile above and below. It steps all of that, and unpacks the awake ones. What
 * the seams between runs spoil goes no further than those extra tiles. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_TILE_LOOPS_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_TILE_LOOPS_H

#include "life/engine/kernel/lanes.h"

enum {
    LANES_WORTH_STEPPING = 128,
    PACKED_LANES = LANES_WORTH_STEPPING + BLOCK_COLUMNS * (COLUMN_TILES + 2) + 4,
    LINE_LANES = PACKED_LANES + 2 * WINDOW_LANES,
};

/* Up to a vector of tiles that lie together in their column, and so in the packing. */
struct packed_piece {
    struct block_tiles *block;
    uint8_t column, first, awake; /* `awake` has a bit for each, from `first` on. */
    uint16_t at;
};

struct packing {
    _Alignas(64) uint32_t lines[TILE_ROWS][LINE_LANES];
    struct packed_piece pieces[PACKED_LANES];
};

struct packing_size {
    size_t lanes, pieces;
};

/* A vector of tiles from `first` on, with the halos that the columns on either side give. */
KERNEL void pack_tiles(struct packing *packing, size_t at, struct tile_column *const *column,
                       ptrdiff_t from, int first)
{
    const struct tile_column *west = column[-1] + from, *own = column[0] + from;
    const struct tile_column *east = column[1] + from;
    UNROLLED
    for (int i = 0; i < TILE_ROWS; i++)
        store(&packing->lines[i][at], load(&west->rows[i][first]) >> TILE_WIDTH |
                                          load(&own->rows[i][first]) |
                                          load(&east->rows[i][first]) << TILE_WIDTH);
}

KERNEL void pack_column(struct packing *packing, struct packing_size *size,
                        struct block_tiles *block, int column, ptrdiff_t from)
{
    const uint64_t awake = block->awake[column];
    if (awake & FIRST_TILE)
        pack_tiles(packing, size->lanes++, &block->columns[0][column], from, COLUMN_TILES - 1);
    for (uint64_t left = ((awake << 1 | awake | awake >> 1) & OWN_TILES) >> 1; left;) {
        int first = __builtin_ctzll(left);
        int count = __builtin_ctzll(~(left >> first) | 1 << VECTOR_LANES);
        uint64_t mask = (UINT64_C(1) << count) - 1;
        pack_tiles(packing, size->lanes, &block->columns[1][column], from, first);
        packing->pieces[size->pieces] =
            (struct packed_piece){block, (uint8_t)column, (uint8_t)first,
                                  (uint8_t)(awake >> (first + 1) & mask), (uint16_t)size->lanes};
        size->pieces += (awake >> (first + 1) & mask) != 0;
        size->lanes += (size_t)count;
        left ^= mask << first;
    }
    if (awake & LAST_TILE)
        pack_tiles(packing, size->lanes++, &block->columns[2][column], from, 0);
}

/* The other lanes of the vector get the old cells. That is right for sleeping tiles, and the awake
 * ones among them belong to later pieces. */
KERNEL void unpack_piece(const struct packing *packing, struct packed_piece piece, ptrdiff_t from)
{

    struct tile_column *column = piece.block->columns[1][piece.column];
    const struct tile_column *old = column + from;
    struct tile_column *new = column + (BLOCK_COLUMNS - from);
    vector bits = lane_powers(), changes = {0};
    vector mask = (vector)((bits & piece.awake) == bits) & TILE_CELLS;
    UNROLLED
    for (int i = 0; i < TILE_ROWS; i++) {
        vector cells = load(&old->rows[i][piece.first]);
        vector change = (cells ^ load(&packing->lines[i][piece.at])) & mask;
        store(&new->rows[i][piece.first], cells ^ change);
        changes |= change;
    }
    uint64_t *changed = &piece.block->changed[piece.column];
    changed[-1] |= (uint64_t)nonzero_lanes(changes << TILE_WIDTH) << (piece.first + 1);
    changed[0] |= (uint64_t)nonzero_lanes(changes) << (piece.first + 1);
    changed[1] |= (uint64_t)nonzero_lanes(changes >> TILE_WIDTH) << (piece.first + 1);
}

KERNEL void step_tiles(enum circuit_kind kind, struct step_parameters steps,
                       struct block_tiles *const *blocks, size_t count, bool from_second)
{
    const ptrdiff_t from = from_second ? BLOCK_COLUMNS : 0;
    struct packing packing;
    for (struct block_tiles *const *end = blocks + count; blocks < end;) {
        struct packing_size size = {0};
        for (; blocks < end && size.lanes < LANES_WORTH_STEPPING; blocks++)
            for (unsigned left = (*blocks)->awake_columns; left; left &= left - 1)
                pack_column(&packing, &size, *blocks, __builtin_ctz(left), from);
        step_lanes(kind, steps, (uint32_t *)packing.lines, LINE_LANES, size.lanes);
        for (size_t i = 0; i < size.pieces; i++)
            unpack_piece(&packing, packing.pieces[i], from);
    }
}

#endif
