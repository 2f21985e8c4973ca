/* The quick ways to draw on a canvas: by words, runs, bitmaps and bit planes. */
#ifndef BOARDTOOLS_LIFE_CELLS_CANVAS_INTERNAL_H
#define BOARDTOOLS_LIFE_CELLS_CANVAS_INTERNAL_H

#include "life/cells/canvas.h"
#include "life/cells/cells_internal.h"

enum {
    CANVAS_RUN_LIMIT = 1 << 24, /* A run this long takes 128 MiB. */
    CANVAS_SHORT_RUN = 1 << 10,
    CANVAS_LONG_RUN_CELL_LIMIT = 1000000000, /* in all the longer runs together */
};

/* Sets the cell (x + i, y) for each bit i. */
void life_canvas_set_bits(struct canvas *canvas, int64_t x, int64_t y, uint64_t bits);
void life_canvas_set_run(struct canvas *canvas, int64_t x, int64_t y, uint64_t length);
/* The inverse of cells_to_bitmap. Bits beyond the box are ignored. */
void life_canvas_set_bitmap(struct canvas *canvas, struct box box, const uint64_t *bits,
                            size_t stride);

/* For more states. The calls above draw state 1, and where states overlap their bits are joined.
 * This is the canvas for one bit of the state: borrowed, and never NULL. */
struct canvas *life_canvas_plane(struct canvas *canvas, unsigned bit);
/* The inverse of life_cells_to_bytes. */
void life_canvas_set_bytes(struct canvas *canvas, struct box box, const uint8_t *states,
                           size_t stride);

/* The leaves drawn on so far, in all planes. */
size_t life_canvas_leaf_count(const struct canvas *canvas);
/* False, with the cause, once drawing has failed. A reader asks once a line. */
bool life_canvas_check(struct canvas *canvas, struct error *error);

#endif
