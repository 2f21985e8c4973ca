/* The geometry of a grid whose edges may be joined: neighbours, shifts and unfolding. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_SURFACE_H
#define BOARDTOOLS_LIFE_ANALYSIS_SURFACE_H

#include "life/cells/points.h"
#include "life/rule/grid_internal.h"

enum { NEIGHBOURHOOD_CELLS = 9, CENTRE_BIT = 4 };

/* Finds the cell that stands for one bit of the neighbourhood of `centre`. False if there is none,
 * as past the edge of a bounded plane. */
static inline bool surface_neighbour(const struct grid *grid, struct point centre, unsigned bit,
                                     struct point *cell)
{
    *cell = point_moved(centre, 1 - (int)(bit % 3), 1 - (int)(bit / 3));
    return box_contains(grid_box(grid), cell->x, cell->y) ||
           (grid_is_bounded(grid) && life_grid_resolve(grid, &cell->x, &cell->y));
}

static inline struct box box_grown(struct box box, int64_t margin)
{
    return (struct box){box.x - margin, box.y - margin, box.width + 2 * margin,
                        box.height + 2 * margin};
}

/* A box that holds every cell within `margin` of `box`. Where edges are joined and it would cross
 * one, that is the whole grid. */
struct box life_surface_around(const struct grid *grid, struct box box, int64_t margin);

/* Whether the cells of `box` and all their neighbours lie as they would on the plane. */
bool life_surface_is_flat(const struct grid *grid, struct box box);

/* Whether every pattern behaves the same after this shift. */
bool life_surface_allows_shift(const struct grid *grid, int64_t dx, int64_t dy);

/* On a torus, the cell that any place of the plane stands for. On other grids, the place itself. */
struct point life_surface_wrap(const struct grid *grid, struct point place);

/* The cells, with all their neighbours. */
struct cells *life_surface_spread(const struct grid *grid, const struct points *points,
                                  struct error *error);

/* The live cells near `anchor` as someone standing there sees them: across the edges, and laid out
 * on the plane with the anchor at (0,0). */
struct cells *life_surface_unfold(const struct grid *grid, const struct cells *cells,
                                  struct point anchor, struct error *error);

#endif
