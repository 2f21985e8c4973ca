/* The storage of a tiling: blocks of tiles in a hash map, linked to their neighbours.
 *
 * Tiles are double-buffered. A round reads one buffer and writes the other, so threads need no
 * locks. A tile that changed is stepped again in the next round. If it then stays the same, its two
 * buffers are equal, and it can sleep whichever is current. */
#ifndef BOARDTOOLS_LIFE_ENGINE_TILE_BLOCKS_H
#define BOARDTOOLS_LIFE_ENGINE_TILE_BLOCKS_H

#include "base/bits.h"
#include "base/geometry.h"
#include "base/map.h"
#include "base/pool.h"
#include "life/engine/kernel/kernel.h"

enum { BLOCK_SIZE = BLOCK_COLUMNS * TILE_WIDTH };
_Static_assert(BLOCK_SIZE == COLUMN_TILES * TILE_ROWS, "a block is square");

struct tile_block {
    struct block_tiles tiles;     /* first, so that a pointer to it is one to the block */
    uint64_t used[SET_COLUMNS];   /* the tiles that may hold cells, in either buffer */
    struct tile_block *around[9]; /* in reading order, with itself in the middle; NULL if absent */
    int64_t x, y;                 /* in blocks */
    struct tile_column buffers[2 * BLOCK_COLUMNS];
};

struct block_list {
    struct block_tiles **items;
    size_t count, capacity;
};

struct tiling {
    struct tile_column dead[BLOCK_COLUMNS + 1]; /* both buffers of a column of no block */
    const struct circuit *circuit;
    struct pool *pool;
    uint64_t memory;
    struct box clip; /* empty if there is none */

    struct block_list blocks; /* Past `count`, up to `allocated`, they are dead and spare. */
    size_t allocated, sweep_at;
    struct map index_at;
    struct block_list awake, stepping;

    struct detached_ship *ships; /* of ships.h */
    size_t ship_count, ship_capacity;
    uint64_t full_rounds; /* in a row, of TILE_HALO generations */

    bool on_second;
    unsigned parity;
    struct step_parameters last; /* A round of another length or parity wakes all. */
};

/* Makes every block dead and spare. */
void life_blocks_clear(struct tiling *tiling);
void life_blocks_free(struct tiling *tiling);
uint64_t life_blocks_bytes(const struct tiling *tiling);

/* The block at (x,y), or NULL. */
struct tile_block *life_block_at(const struct tiling *tiling, int64_t x, int64_t y);
/* Adds cells to the current buffer, and wakes what sees them. Each row has 64 from `x` on. */
bool life_blocks_add_rows(struct tiling *tiling, int64_t x, int64_t y, const uint64_t *rows,
                          int height, struct error *error);
/* Wakes the block's `changed` tiles and those above and below them, and empties that set. */
bool life_block_wake(struct tiling *tiling, struct tile_block *block, struct error *error);
/* Wakes what sees any of the block's cells. */
bool life_block_wake_all(struct tiling *tiling, struct tile_block *block, struct error *error);

/* Whether a sleeping tile holds a cell. If none does, only the awake ones count as used. */
bool life_block_has_sleeping_cells(struct tile_block *block);
/* Kills its cells and puts it to sleep. It is for the caller to take it off the list. */
void life_block_erase(struct tile_block *block);
/* Makes the dead, sleeping blocks spare, if enough have been made since the last time. */
bool life_blocks_sweep(struct tiling *tiling, struct error *error);

static inline struct tile_block *listed_block(const struct block_list *list, size_t index)
{
    return (struct tile_block *)list->items[index];
}

/* Columns count from 1, as they do in sets. */
static inline struct tile_column *block_column(const struct tile_block *block, int column,
                                               bool second)
{
    return block->tiles.columns[1][column] + (second ? BLOCK_COLUMNS : 0);
}

/* The corner of a tile, counted from its block's. */
static inline struct box tile_box(int column, int tile)
{
    return (struct box){(int64_t)(column - 1) * TILE_WIDTH, (int64_t)tile * TILE_ROWS, TILE_WIDTH,
                        TILE_ROWS};
}

/* The index in its column of the first tile in a set's word. */
static inline int first_tile(uint64_t tiles)
{
    return __builtin_ctzll(tiles) - 1;
}

static inline size_t count_tiles(const uint64_t set[SET_COLUMNS])
{
    return count_bits(set, SET_COLUMNS * sizeof *set);
}

#endif
