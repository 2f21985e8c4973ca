/* The inner loops of all the engines. kernel/ holds their one source, which is compiled for each
 * kind of circuit, for AVX-512, for AVX2 and for any processor.
 *
 * A window is 32x32 cells, few enough to stay in registers for several generations. Each generation
 * spoils one more ring of it, since what lies outside is unknown. Row 4k + i is lane k of vector i,
 * so the rows above and below a vector are mostly just other vectors. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_H

#include <stddef.h>

#include "life/engine/circuit.h"

enum { WINDOW_VECTORS = 4, WINDOW_LANES = 8 };

/* A tile is the middle 24x24 of a window, good for four generations. It is kept as the whole
 * window, with a dead rim. The rim above and below is then exactly the first and last lane. */
enum { TILE_RIM = 4, TILE_SIZE = 24 };
struct tile {
    _Alignas(32) uint32_t lanes[WINDOW_VECTORS][WINDOW_LANES];
};

/* Tiles come in blocks of 6x6. With the ring around it, a block is an 8x8 bitboard of places. */
enum { BLOCK_TILES = 6, BLOCK_AREA = BLOCK_TILES * BLOCK_TILES, PLACE_ROW = 8, PLACES = 64 };

/* The places whose window holds any of some cells of the tile at `place`. Bit 4k + b of `bytes`
 * says that byte b of lane k has one: the outer bytes and lanes are just what the neighbours see.
 */
static inline uint64_t places_that_see(uint32_t bytes, int place)
{
    uint32_t folded = bytes | bytes >> 16;
    folded |= folded >> 8;
    /* A nibble for each row of places, from the first lane, all lanes and the last lane. */
    uint64_t rows =
        (bytes >> 4 & 0xF) | ((folded | folded >> 4) & 0xF) << 8 | (bytes >> 8 & 0xF0000);
    uint64_t any = (rows + 0x0F0F0F) >> 3 & 0x020202;
    return ((rows & 0x010101) | any | (rows >> 1 & 0x040404)) << (place - PLACE_ROW - 1);
}

/* A quarter of a window, and also its middle, which is good for eight generations. */
enum { PATCH_LEVEL = 4, PATCH_SIZE = 1 << PATCH_LEVEL, PATCH_GENERATIONS = 8, PATCH_BATCH = 32 };
struct patch {
    uint16_t lanes[WINDOW_VECTORS][WINDOW_LANES / 2];
};

/* Bitmaps are stepped in whole multiples of these. */
enum { STRIP_WORDS = 4, STRIP_ROWS = 4 };

struct stride {
    const struct circuit *circuit;
    unsigned parity; /* of the first generation */
    int generations;
};

struct kernel {
    /* Each of `places` points to a tile whose twin is BLOCK_AREA further on. Steps those that are
     * `awake` from one to the other, and returns the places that see a change. */
    uint64_t (*step_tiles)(struct stride stride, struct tile *const places[PLACES], uint64_t awake,
                           bool from_twin);
    /* Gives the middle of each four patches after 0 to PATCH_GENERATIONS, for up to PATCH_BATCH. */
    void (*step_patches)(struct stride stride, const struct patch *const *quarters, size_t count,
                         struct patch *middles);
    /* One generation. It also reads the row above and below, and the word to either side. */
    void (*step_bitmap)(const struct phase *phase, const uint64_t *from, uint64_t *to,
                        ptrdiff_t row_words, ptrdiff_t words, ptrdiff_t rows);
};

extern const struct kernel life_kernels_portable[CIRCUIT_KINDS], life_kernels_avx2[CIRCUIT_KINDS],
    life_kernels_avx512[CIRCUIT_KINDS];

#endif
