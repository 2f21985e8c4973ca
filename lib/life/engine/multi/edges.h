/* Ghost cells for multi-state tiles: what is seen past the edges of a bounded grid, as rectangles
 * that are copies of cells inside it. They are found by walking along life_grid_resolve, so they
 * suit every kind of grid. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_EDGES_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_EDGES_H

#include "life/engine/multi/window.h"

struct cell_offset {
    int64_t x, y;
};

struct ghost_region {
    struct box box;                  /* outside the grid */
    struct cell_offset source;       /* of its corner. All its sources lie in one tile. */
    struct cell_offset across, down; /* how the source moves with each column, and each row */
};

struct ghost_regions {
    struct ghost_region *items;
    size_t count, capacity;
};

/* The part of a box that is on the grid. Unlike grid_box, this sets no limit to coordinates. */
struct box life_on_grid(const struct grid *grid, struct box box);

/* Adds the ghosts that the cells of a tile can see. */
bool life_find_ghost_regions(const struct state_rule *rule, struct box tile,
                             struct ghost_regions *ghosts, struct error *error);

static inline struct box box_grown(struct box box, int64_t margin)
{
    return box.width ? (struct box){box.x - margin, box.y - margin, box.width + 2 * margin,
                                    box.height + 2 * margin}
                     : box;
}

static inline struct cell_offset ghost_source(const struct ghost_region *ghost, int64_t x,
                                              int64_t y)
{
    int64_t column = x - ghost->box.x, row = y - ghost->box.y;
    return (struct cell_offset){ghost->source.x + column * ghost->across.x + row * ghost->down.x,
                                ghost->source.y + column * ghost->across.y + row * ghost->down.y};
}

#endif
