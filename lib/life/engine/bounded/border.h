/* Ghost cells for bounded grids. With a border of the cells that are seen past its edges, a grid
 * runs on the plane, and its inside is right for as many generations as the border is wide. */
#ifndef BOARDTOOLS_LIFE_ENGINE_BOUNDED_BORDER_H
#define BOARDTOOLS_LIFE_ENGINE_BOUNDED_BORDER_H

#include "life/cells/cells_internal.h"
#include "life/rule/grid_internal.h"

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
