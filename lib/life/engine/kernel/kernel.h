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

/* A tile is 24x4 cells: one lane of each of a window's vectors, without the halo that four
 * generations spoil at its sides. A block is 6 columns of 36 tiles. */
enum { TILE_HALO = 4, TILE_WIDTH = 24, TILE_ROWS = WINDOW_VECTORS };
enum { BLOCK_COLUMNS = 6, COLUMN_TILES = 36 };
#define TILE_CELLS (((UINT32_C(1) << TILE_WIDTH) - 1) << TILE_HALO)

struct tile_column { /* A vector may start at any tile, so there is room past the last. */
    _Alignas(32) uint32_t rows[TILE_ROWS][COLUMN_TILES + WINDOW_LANES];
};

/* A set of a block's tiles is a word for each column, in which tile i is bit i + 1. Its first and
 * last words are for the nearest columns of the blocks to the west and east. */
enum { SET_COLUMNS = BLOCK_COLUMNS + 2 };
#define FIRST_TILE UINT64_C(2)
#define LAST_TILE (UINT64_C(1) << COLUMN_TILES)
#define OWN_TILES (2 * LAST_TILE - FIRST_TILE)

struct block_tiles {
    uint64_t awake[SET_COLUMNS];
    uint64_t changed[SET_COLUMNS]; /* the tiles with a change in them or in their halos */
    unsigned awake_columns;        /* a bit for each word of `awake` that is not 0 */
    /* As in a set: for the blocks to the north, for its own row, and for the south. Each column's
     * second buffer is BLOCK_COLUMNS further on. */
    struct tile_column *columns[3][SET_COLUMNS];
};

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

struct step_parameters {
    const struct circuit *circuit;
    unsigned parity; /* of the first generation */
    int generations;
};

struct strip_plane;

struct kernel {
    /* Steps the awake tiles from one buffer to the other, for up to TILE_HALO generations, and adds
     * to `changed`. */
    void (*step_tiles)(struct step_parameters steps, struct block_tiles *const *blocks,
                       size_t count, bool from_second);
    /* Gives the middle of each four leaves after 0 to HASH_LEAF_GENERATIONS, for up to LEAF_BATCH.
     */
    void (*step_leaves)(struct step_parameters steps, const struct hash_leaf *const *quarters,
                        size_t count, struct hash_leaf *middles);
    /* One generation. It also reads the row above and below, and the word to either side. */
    void (*step_bitmap)(const struct circuit_phase *phase, const uint64_t *from, uint64_t *to,
                        ptrdiff_t row_words, ptrdiff_t words, ptrdiff_t rows);
    /* TILE_HALO generations of the lanes near a change. Returns how many lanes it stepped. */
    size_t (*step_strips)(struct step_parameters steps, struct strip_plane *plane);
};

extern const struct kernel life_kernels_portable[CIRCUIT_KINDS], life_kernels_avx2[CIRCUIT_KINDS],
    life_kernels_avx512[CIRCUIT_KINDS];

#endif
