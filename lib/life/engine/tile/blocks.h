/* The storage of a tiling: blocks of tiles in a hash map, linked to their neighbours.
 *
 * Tiles are double-buffered. A round reads one buffer and writes the other, so threads need no
 * locks. A tile that changed is stepped again in the next round. If it then stays the same, its two
 * buffers are equal, and it can sleep whichever is current.
 *
 * Each block has a bitboard of its awake tiles. The kernel returns the next one, with bits in the
 * outer ring for tiles of other blocks, which life_tiling_wake passes on. */
#ifndef BOARDTOOLS_LIFE_ENGINE_TILE_BLOCKS_H
#define BOARDTOOLS_LIFE_ENGINE_TILE_BLOCKS_H

#include "base/map.h"
#include "life/engine/tile/tiling.h"

enum { BLOCK_SIZE = BLOCK_TILES * TILE_SIZE };

#define OWN_PLACES UINT64_C(0x007E7E7E7E7E7E00)

struct tile_block {
    struct tile tiles[2 * BLOCK_AREA];
    struct tile *places[PLACES]; /* Where there is no block, they point into `dead_tiles`. */
    uint64_t awake, woken;
    uint64_t used;                /* places that may hold cells, in either buffer */
    struct tile_block *around[9]; /* in reading order, with itself in the middle; NULL if absent */
    int64_t x, y;                 /* in blocks */
};

struct block_list {
    struct tile_block **items;
    size_t count, capacity;
};

/* A small spaceship, or several with one velocity, that has been taken off the tiles. */
enum { SHIP_CELLS = 48 };
struct parked_ship {
    int64_t x, y;   /* of its block's corner, in cells, when it was parked */
    uint64_t round; /* then */
    int dx, dy;     /* in each round */
    struct box box; /* of its cells, from that corner */
    size_t count;
    uint16_t cells[SHIP_CELLS]; /* 256 y + x, in order */
};

struct tiling {
    struct tile dead_tiles[BLOCK_AREA + 1]; /* enough for both buffers of one tile */
    const struct circuit *circuit;
    struct pool *pool;
    uint64_t memory;
    struct box clip; /* empty if there are none */

    struct block_list blocks; /* Past `count`, up to `allocated`, they are dead and spare. */
    size_t allocated, sweep_at;
    struct map index_at;
    struct block_list awake, stepping;

    struct parked_ship *ships;
    size_t ship_count, ship_capacity;
    uint64_t full_rounds; /* in a row, of TILE_HALO generations */

    bool on_second;
    unsigned parity;
    struct steps last; /* A round of another length or parity wakes all. */
};

/* The block at (x,y), made if need be. NULL on failure. */
struct tile_block *life_tiling_need_block(struct tiling *tiling, int64_t x, int64_t y,
                                          struct error *error);
bool life_tiling_wake(struct tiling *tiling, struct tile_block *block, uint64_t places,
                      struct error *error);
struct tile_block *life_tiling_block(const struct tiling *tiling, int64_t x,
                                     int64_t y); /* or NULL */
/* Narrows the block's `used` to the tiles that are awake or hold cells. */
void life_tiling_forget_dead(const struct tiling *tiling, struct tile_block *block);
/* Makes the dead, sleeping blocks spare. */
bool life_tiling_sweep(struct tiling *tiling, struct error *error);

static inline struct tile *current_tile(const struct tiling *tiling, const struct tile_block *block,
                                        int place)
{
    return block->places[place] + (tiling->on_second ? BLOCK_AREA : 0);
}

#define TILE_ROW(tile, y) ((tile)->lanes[(y) % WINDOW_VECTORS][(y) / WINDOW_VECTORS + 1])

static inline struct box tile_box(const struct tile_block *block, int place)
{
    return (struct box){block->x * BLOCK_SIZE + (int64_t)(place % PLACE_ROW - 1) * TILE_SIZE,
                        block->y * BLOCK_SIZE + (int64_t)(place / PLACE_ROW - 1) * TILE_SIZE,
                        TILE_SIZE, TILE_SIZE};
}

/* The bytes that hold cells, as places_that_see wants them. */
uint32_t life_tile_live_bytes(const struct tile *tile);

#endif
