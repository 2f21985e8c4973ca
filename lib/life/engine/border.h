/* A bounded grid can be run on the plane for a while, once what is seen past its edges is drawn
 * around it. After as many generations as that border is wide, the inside is still right. */
#ifndef BOARDTOOLS_LIFE_ENGINE_BORDER_H
#define BOARDTOOLS_LIFE_ENGINE_BORDER_H

#include "life/cells/cells.h"
#include "life/rule/grid.h"

int64_t life_border_width(const struct grid *grid);
/* A new set: `cells` with its border. */
struct cells *life_cells_with_border(const struct cells *cells, const struct grid *grid,
                                     struct error *error);

/* The number of dead cells between the pattern and the nearest edge. */
uint64_t life_distance_to_edge(const struct cells *cells, const struct grid *grid);

/* Moves every cell into a torus, by whole turns. Refuses a pattern that is larger than it. */
struct cells *life_cells_wrapped(const struct cells *cells, const struct grid *torus,
                                 struct error *error);

#endif
