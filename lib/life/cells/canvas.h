/* Builds a set of cells, drawn in any order. Drawing cannot fail: a failure is kept until
 * canvas_finish. */
#ifndef BOARDTOOLS_LIFE_CELLS_CANVAS_H
#define BOARDTOOLS_LIFE_CELLS_CANVAS_H

#include "life/cells/cells.h"

struct canvas;

struct canvas *canvas_new(struct error *error);
void canvas_free(struct canvas *canvas); /* Accepts NULL. */

void canvas_set(struct canvas *canvas, int64_t x, int64_t y);
/* The state is below 256. Where two states are drawn on one cell, their bits are joined. */
void life_canvas_set_state_run(struct canvas *canvas, int64_t x, int64_t y, uint64_t length,
                               unsigned state);

/* Frees the canvas, also on failure. */
struct cells *canvas_finish(struct canvas *canvas, struct error *error);

#endif
