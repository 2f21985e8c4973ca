/* A set of live cells, from one glider to a dense soup or 10^15 cells of shared parts. Build one
 * with canvas.h. Whatever returns a new set returns NULL on failure, and the caller owns it. Any
 * number of threads may read a set at once. */
#ifndef BOARDTOOLS_LIFE_CELLS_CELLS_H
#define BOARDTOOLS_LIFE_CELLS_CELLS_H

#include <stddef.h>

#include "base/fail.h"
#include "base/geometry.h"
#include "base/number_internal.h"

struct cells;

enum { LEAF_LEVEL = 6, LEAF_SIZE = 1 << LEAF_LEVEL };

struct leaf { /* A square whose corner lies on multiples of LEAF_SIZE. Bit i is column i. */
    uint64_t rows[LEAF_SIZE];
};

struct cells *cells_new(struct error *error); /* empty */
void cells_free(struct cells *cells);         /* Accepts NULL. */

/* These two take no time. */
uint128 cells_population(const struct cells *cells);
struct box cells_bounds(const struct cells *cells);

bool cells_get(const struct cells *cells, int64_t x, int64_t y);
bool life_cells_any_in(const struct cells *cells, struct box box);
bool life_cells_equal(const struct cells *a, const struct cells *b);

/* Sets the live cells of `box` in a bitmap of `stride` words a row. Bit 0 is the box's corner. */
void cells_to_bitmap(const struct cells *cells, struct box box, uint64_t *bits, size_t stride);

/* A visitor that returns false ends the walk, and has filled in the error. */
struct placed_leaf {
    int64_t x;
    const struct leaf *leaf;
};
/* Visits the leaves that hold cells and touch `box`: a row of them at a time, in reading order. */
typedef bool band_visitor(void *context, int64_t y, const struct placed_leaf *leaves, size_t count,
                          struct error *error);
bool life_cells_each_band(const struct cells *cells, struct box box, band_visitor *visit,
                          void *context, struct error *error);
/* Visits each whole horizontal run of live cells within `box`, in reading order. */
typedef bool run_visitor(void *context, int64_t x, int64_t y, int64_t length, struct error *error);
bool cells_each_run(const struct cells *cells, struct box box, run_visitor *visit, void *context,
                    struct error *error);

/* The eight symmetries about the cell (0,0), as bits. The axes are swapped first. */
enum orientation {
    ORIENT_NEGATE_X = 1,
    ORIENT_NEGATE_Y = 2,
    ORIENT_SWAP = 4,
    ORIENT_CLOCKWISE = ORIENT_SWAP | ORIENT_NEGATE_X, /* (x,y) to (-y,x) */
    ORIENT_COUNT = 8,
};

/* All of these keep shared parts shared. */
struct cells *life_cells_copy(const struct cells *cells, struct error *error);
struct cells *cells_shifted(const struct cells *cells, int64_t dx, int64_t dy, struct error *error);
struct cells *cells_oriented(const struct cells *cells, unsigned orientation, struct error *error);
struct cells *cells_clipped(const struct cells *cells, struct box box, struct error *error);
/* Lays `more` over `cells`. With two states, its time follows `more` alone. On failure `cells`
 * holds what it did. */
bool life_cells_add(struct cells *cells, const struct cells *more, struct error *error);

/* Puts `fresh` in the place of `*cells`, unless it is NULL: life_cells_replace(&c,
 * cells_shifted(c...))
 */
bool life_cells_replace(struct cells **cells, struct cells *fresh);

#endif
