/* The inside of a plane.
 *
 * Every tile has a twin. A round reads all tiles on one side and writes the other, so threads need
 * no locks. A tile that changed is visited again in the next round; if it then stays as it is, the
 * twins are equal, and it can sleep whichever side is current.
 *
 * Who is awake is a bitboard for each block. The kernel returns the next one, with bits in the
 * outer ring for tiles of other blocks, which life_plane_wake hands over. */
#ifndef BOARDTOOLS_LIFE_ENGINE_PLANE_BLOCKS_H
#define BOARDTOOLS_LIFE_ENGINE_PLANE_BLOCKS_H

#include "base/map.h"
#include "life/engine/plane.h"

enum { BLOCK_SIZE = BLOCK_TILES * TILE_SIZE };

#define OWN_PLACES UINT64_C(0x007E7E7E7E7E7E00)

struct block {
    struct tile tiles[2 * BLOCK_AREA];
    struct tile *places[PLACES]; /* Where there is no block, they point into `nowhere`. */
    uint64_t awake, woken;
    uint64_t used;           /* places that may hold cells, on either side */
    struct block *around[9]; /* in reading order, with itself in the middle; NULL if absent */
    int64_t x, y;            /* in blocks */
};

struct block_list {
    struct block **items;
    size_t count, capacity;
};

struct plane {
    struct tile nowhere[BLOCK_AREA + 1]; /* dead, as is its twin */
    const struct circuit *circuit;
    struct pool *pool;
    uint64_t memory;
    struct box walls; /* empty if there are none */

    struct block_list blocks; /* Past `count`, up to `allocated`, they are dead and spare. */
    size_t allocated, sweep_at;
    struct map index_at;
    struct block_list awake, stepping;

    bool on_twins;
    unsigned parity;
    struct stride last; /* Sleep holds only while the rounds are alike. */
};

/* The block at (x,y), made if need be. NULL on failure. */
struct block *life_plane_need_block(struct plane *plane, int64_t x, int64_t y, struct error *error);
bool life_plane_wake(struct plane *plane, struct block *block, uint64_t places,
                     struct error *error);
/* Makes the dead, sleeping blocks spare. */
bool life_plane_sweep(struct plane *plane, struct error *error);

static inline struct tile *current_tile(const struct plane *plane, const struct block *block,
                                        int place)
{
    return block->places[place] + (plane->on_twins ? BLOCK_AREA : 0);
}

#define TILE_ROW(tile, y) ((tile)->lanes[(y) % WINDOW_VECTORS][(y) / WINDOW_VECTORS + 1])

static inline struct box tile_box(const struct block *block, int place)
{
    return (struct box){block->x * BLOCK_SIZE + (int64_t)(place % PLACE_ROW - 1) * TILE_SIZE,
                        block->y * BLOCK_SIZE + (int64_t)(place / PLACE_ROW - 1) * TILE_SIZE,
                        TILE_SIZE, TILE_SIZE};
}

/* The bytes that hold cells, as places_that_see wants them. */
uint32_t life_tile_live_bytes(const struct tile *tile);

#endif
