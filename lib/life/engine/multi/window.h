/* What a multi-state kernel works on: some rows of a tile, with the cells around them.
 *
 * Cells are kept as bit planes, one for each bit of the state numbers, and each a bitmap in reading
 * order. A kernel computes all the planes of the next generation with bitwise logic on vectors. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_WINDOW_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_WINDOW_H

#include "base/geometry.h"
#include "life/engine/kernel/compile.h"
#include "life/engine/multi/cache.h"
#include "life/engine/multi/sums.h"

/* A tile of range 1. Larger ranges have larger tiles, whose sides are still powers of two. */
enum { STATE_TILE_WORDS = STRIP_WORDS, STATE_TILE_ROWS = 64 };

/* A rule, compiled, with the shape of its tiles and windows. */
struct state_rule {
    const struct rule *source;
    bool transposed; /* The cells are stored transposed, and all below matches them. */
    struct grid grid;
    struct circuit circuit; /* of the two-state rule underneath */
    struct sum_plan *sums;  /* for Larger than Life */
    const struct state_kernel *kernel;
    uint64_t row_cost; /* of one row of a tile */
    unsigned states;
    int planes, range;
    int tile_words, tile_rows;
    int margin_words;      /* of a window, on each side */
    ptrdiff_t row_words;   /* of a window */
    ptrdiff_t plane_words; /* from one plane of a window to the next */
};

/* One thread's. Each pointer to words is to the first row to be stepped, at the tile's left side,
 * in the first of several planes. */
struct state_window {
    _Alignas(64) const struct state_rule *rule;
    uint64_t *cells; /* valid for the rule's range around the rows */
    uint64_t *next, *scratch;
    void *lanes; /* room for kernels that take a byte or more for a cell */
    struct transition_cache transitions;
    int64_t x, y;    /* of that first cell */
    struct box seen; /* by the awake cells */
    uint64_t generation;
    int rows;                 /* a multiple of STRIP_ROWS */
    int first_word, end_word; /* A kernel may leave the other columns out. */
};

struct state_kernel {
    /* Fills in `next`. */
    void (*step)(struct state_window *window);
    int scratch_planes;
    unsigned row_cost; /* for 256 cells, in the unit of engine.h; Larger than Life adds its terms */

    /* Copies a rectangle of words, with the given words from row to row. */
    void (*copy)(uint64_t *to, ptrdiff_t to_stride, const uint64_t *from, ptrdiff_t from_stride,
                 int words, int rows);
    /* Stores `part` of `next` in a tile's planes, and returns the box around what that changed. The
     * boxes count from the tile's corner, and the window's first row is the tile's row `top`. */
    struct box (*store)(const struct state_window *window, int top, struct box part,
                        uint64_t *tile);
};

/* By the rule's family. */
extern const struct state_kernel life_state_kernels_portable[], life_state_kernels_avx2[],
    life_state_kernels_avx512[];

/* The kernel of rule tables, which is not vector code. */
void life_step_table(struct state_window *window);

/* Borrows `source`, which is not two-state. */
bool life_state_rule_init(struct state_rule *rule, const struct rule *source, struct error *error);
void life_state_rule_clear(struct state_rule *rule); /* Accepts a zeroed one. */

size_t life_state_window_bytes(const struct state_rule *rule);
bool life_state_window_init(struct state_window *window, const struct state_rule *rule,
                            struct error *error);
void life_state_window_clear(struct state_window *window); /* Accepts a zeroed one. */

#endif
