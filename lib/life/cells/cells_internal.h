/* What the library needs of a set of cells besides cells.h: its leaves, comparing and adding. */
#ifndef BOARDTOOLS_LIFE_CELLS_CELLS_INTERNAL_H
#define BOARDTOOLS_LIFE_CELLS_CELLS_INTERNAL_H

#include "base/fail.h"
#include "base/geometry.h"
#include "base/number_internal.h"
#include "life/cells/cells.h"

enum { LEAF_LEVEL = 6, LEAF_SIZE = 1 << LEAF_LEVEL };
enum { LIFE_PLANE_LIMIT = 8, LIFE_STATE_LIMIT = 1 << LIFE_PLANE_LIMIT };

struct leaf { /* A square whose corner lies on multiples of LEAF_SIZE. Bit i is column i. */
    uint64_t rows[LEAF_SIZE];
};

struct placed_leaf {
    int64_t x;
    const struct leaf *leaf;
};

/* Visits the leaves that hold cells and touch `box`: a row of them at a time, in reading order. */
typedef bool band_visitor(void *context, int64_t y, const struct placed_leaf *leaves, size_t count,
                          struct error *error);
bool life_cells_each_band(const struct cells *cells, struct box box, band_visitor *visit,
                          void *context, struct error *error);

bool life_cells_any_in(const struct cells *cells, struct box box);
bool life_cells_equal(const struct cells *a, const struct cells *b); /* in their states too */

struct cells *life_cells_copy(const struct cells *cells, struct error *error);
/* The first lays `more` over `cells`, and the second clears the cells that `mask` has. The cost is
 * proportional to the size of the second set. A failure may leave a set with states half changed.
 */
bool life_cells_add(struct cells *cells, const struct cells *more, struct error *error);
bool life_cells_subtract(struct cells *cells, const struct cells *mask, struct error *error);

/* Frees `*cells` and puts `fresh` in its place. False, with no change, if `fresh` is NULL. */
bool life_cells_replace(struct cells **cells, struct cells *fresh);

#endif
