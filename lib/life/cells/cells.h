/* A set of live cells, from one glider to a dense soup or 10^15 cells of shared parts. Build one
 * with canvas.h. Under a rule with more states, every state but 0 counts as live. Whatever returns
 * a new set returns NULL on failure, and the caller owns it. Any number of threads may read a set
 * at once. */
#ifndef BOARDTOOLS_LIFE_CELLS_CELLS_H
#define BOARDTOOLS_LIFE_CELLS_CELLS_H

#include <stddef.h>

#include "base/box.h"
#include "base/error.h"
#include "base/number.h"

struct cells;

struct cells *cells_new(struct error *error); /* empty */
void cells_free(struct cells *cells);         /* Accepts NULL. */

/* These two take no time. */
uint128 cells_population(const struct cells *cells);
struct box cells_bounds(const struct cells *cells);

bool cells_get(const struct cells *cells, int64_t x, int64_t y);
unsigned life_cells_state(const struct cells *cells, int64_t x, int64_t y);

/* Sets the live cells of `box` in a bitmap of `stride` words a row. Bit 0 is the box's corner. */
void cells_to_bitmap(const struct cells *cells, struct box box, uint64_t *bits, size_t stride);

/* Visits each whole horizontal run of live cells within `box`, in reading order. A visitor that
 * returns false ends the walk, and has filled in the error. */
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

/* These keep the states, and keep shared parts shared. */
struct cells *cells_shifted(const struct cells *cells, int64_t dx, int64_t dy, struct error *error);
struct cells *cells_oriented(const struct cells *cells, unsigned orientation, struct error *error);
struct cells *cells_clipped(const struct cells *cells, struct box box, struct error *error);

#endif
