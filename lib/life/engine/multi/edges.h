/* What is seen past the edges of a bounded grid, as rectangles that are copies of cells inside it.
 * They are found by walking along life_grid_resolve, so they suit every kind of grid. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_EDGES_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_EDGES_H

#include "life/engine/multi/window.h"

struct cell_offset {
    int64_t x, y;
};

struct edge_image {
    struct box box;                  /* outside the grid */
    struct cell_offset source;       /* of its corner. All its sources lie in one tile. */
    struct cell_offset across, down; /* how the source moves with each column, and each row */
};

struct edge_images {
    struct edge_image *items;
    size_t count, capacity;
};

/* The part of a box that is on the grid. Unlike grid_box, this sets no limit to coordinates. */
struct box life_on_grid(const struct grid *grid, struct box box);

/* Adds the images that the cells of a tile can see. */
bool life_find_edge_images(const struct state_rule *rule, struct box tile,
                           struct edge_images *images, struct error *error);

static inline struct box box_grown(struct box box, int64_t margin)
{
    return box.width ? (struct box){box.x - margin, box.y - margin, box.width + 2 * margin,
                                    box.height + 2 * margin}
                     : box;
}

static inline struct cell_offset image_source(const struct edge_image *image, int64_t x, int64_t y)
{
    int64_t column = x - image->box.x, row = y - image->box.y;
    return (struct cell_offset){image->source.x + column * image->across.x + row * image->down.x,
                                image->source.y + column * image->across.y + row * image->down.y};
}

#endif
