/* The bit-sliced inner loops of the two-state engines. loops.h is their one source, compiled for
 * each kind of circuit, for AVX-512, for AVX2 and for any processor.
 *
 * A window is 32x32 cells that are stepped for several generations without their surroundings, so
 * each generation leaves one more outer ring of cells invalid. Row 4k + i is lane k of vector i.
 * The rows above and below a vector are then other vectors, with few shuffles. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_KERNEL_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_KERNEL_H

#include <stddef.h>

#include "life/engine/kernel/circuit.h"

enum { WINDOW_VECTORS = 4, WINDOW_LANES = 8 };

/* A tile is the middle 24x24 of a window, which is valid for four generations. It is stored as the
 * whole window with a dead halo. The halo above and below is exactly the first and last lane. */
enum { TILE_HALO = 4, TILE_SIZE = 24 };
struct tile {
    _Alignas(32) uint32_t lanes[WINDOW_VECTORS][WINDOW_LANES];
};

/* Tiles come in blocks of 6x6. A block and the ring of tiles around it make 8x8 places, so a set
 * of them is a 64-bit bitboard. */
enum { BLOCK_TILES = 6, BLOCK_AREA = BLOCK_TILES * BLOCK_TILES, PLACE_ROW = 8, PLACES = 64 };

/* The places whose windows overlap some cells of the tile at `place`. Bit 4k + b of `bytes` is set
 * if byte b of lane k holds such a cell. The outer bytes and lanes are what the neighbours see. */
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

/* HashLife's leaf: a quarter of a window. It is also the size of a window's middle, which is valid
 * for eight generations. */
enum {
    HASH_LEAF_LEVEL = 4,
    HASH_LEAF_SIZE = 1 << HASH_LEAF_LEVEL,
    HASH_LEAF_GENERATIONS = 8,
    LEAF_BATCH = 32
};
struct hash_leaf {
    uint16_t lanes[WINDOW_VECTORS][WINDOW_LANES / 2];
};

/* Bitmaps are stepped in whole multiples of these. */
enum { STRIP_WORDS = 4, STRIP_ROWS = 4 };

struct steps {
    const struct circuit *circuit;
    unsigned parity; /* of the first generation */
    int generations;
};

struct strip_plane;

struct kernel {
    /* Each of `places` points to a tile whose second buffer is BLOCK_AREA further on. Steps those
     * that are `awake` from one buffer to the other, and returns the places that see a change. */
    uint64_t (*step_tiles)(struct steps steps, struct tile *const places[PLACES], uint64_t awake,
                           bool from_second);
    /* Gives the middle of each four leaves after 0 to HASH_LEAF_GENERATIONS, for up to LEAF_BATCH.
     */
    void (*step_leaves)(struct steps steps, const struct hash_leaf *const *quarters, size_t count,
                        struct hash_leaf *middles);
    /* One generation. It also reads the row above and below, and the word to either side. */
    void (*step_bitmap)(const struct circuit_phase *phase, const uint64_t *from, uint64_t *to,
                        ptrdiff_t row_words, ptrdiff_t words, ptrdiff_t rows);
    /* TILE_HALO generations of the lanes near a change. Returns how many lanes it stepped. */
    size_t (*step_strips)(struct steps steps, struct strip_plane *plane);
};

extern const struct kernel life_kernels_portable[CIRCUIT_KINDS], life_kernels_avx2[CIRCUIT_KINDS],
    life_kernels_avx512[CIRCUIT_KINDS];

#endif
