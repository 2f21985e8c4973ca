#include "life/engine/bounded/border.h"

#include <inttypes.h>

#include "life/cells/canvas_internal.h"

enum { TORUS_BORDER = 64 };

int64_t life_border_width(const struct grid *grid)
{
    struct box box = grid_box(grid);
    return grid_is_plain_torus(grid) ? MIN(TORUS_BORDER, MIN(box.width, box.height)) : 1;
}

uint64_t life_distance_to_edge(const struct cells *cells, const struct grid *grid)
{
    struct box box = grid_box(grid), bounds = cells_bounds(cells);
    int64_t across = MIN(bounds.x - box.x, box.x + box.width - (bounds.x + bounds.width));
    int64_t down = MIN(bounds.y - box.y, box.y + box.height - (bounds.y + bounds.height));
    if (!bounds.width)
        return UINT64_MAX;
    return (uint64_t)(!grid->width ? down : !grid->height ? across : MIN(across, down));
}

/* Adds to `tiling` what falls within `view` when `cells` is moved by (dx,dy). */
static bool add_moved(struct cells *tiling, const struct cells *cells, struct box view, int64_t dx,
                      int64_t dy, struct error *error)
{
    struct box source = {view.x - dx, view.y - dy, view.width, view.height};
    if (!life_cells_any_in(cells, source))
        return true;
    struct cells *part = cells_clipped(cells, source, error);
    bool done = part && life_cells_replace(&part, cells_shifted(part, dx, dy, error)) &&
                life_cells_add(tiling, part, error);
    cells_free(part);
    return done;
}

/* What `view` shows of nine copies of `cells`, a turn of the torus apart. */
static struct cells *tiled(const struct cells *cells, const struct grid *torus, struct box view,
                           struct error *error)
{
    struct cells *tiling = cells_clipped(cells, view, error);
    for (int i = 0; tiling && i < 9; i++) {
        int across = i % 3 - 1, down = i / 3 - 1;
        if (i == 4 || (across && !torus->width) || (down && !torus->height))
            continue;
        if (!add_moved(tiling, cells, view, across * torus->width, down * torus->height, error)) {
            cells_free(tiling);
            return NULL;
        }
    }
    return tiling;
}

struct cells *life_cells_wrapped(const struct cells *cells, const struct grid *torus,
                                 struct error *error)
{
    struct box box = grid_box(torus), bounds = cells_bounds(cells);
    if (bounds.width > box.width || bounds.height > box.height) {
        error_set(error,
                  "the pattern is %" PRId64 "x%" PRId64 ", larger than the torus, %" PRId64
                  "x%" PRId64,
                  bounds.width, bounds.height, torus->width, torus->height);
        return NULL;
    }
    struct cells *near =
        cells_shifted(cells, -floor_divide(bounds.x - box.x, box.width) * box.width,
                      -floor_divide(bounds.y - box.y, box.height) * box.height, error);
    struct cells *wrapped = near ? tiled(near, torus, box, error) : NULL;
    cells_free(near);
    return wrapped;
}

struct border_drawing {
    const struct cells *cells;
    const struct grid *grid;
    struct canvas *canvas;
};

static bool is_inside(const struct grid *grid, int64_t x, int64_t y)
{
    return box_contains(grid_box(grid), x, y);
}

static void draw_if_alive(const struct border_drawing *border, int64_t x, int64_t y)
{
    int64_t seen_x = x, seen_y = y;
    if (!is_inside(border->grid, x, y) && life_grid_resolve(border->grid, &seen_x, &seen_y) &&
        cells_get(border->cells, seen_x, seen_y))
        canvas_set(border->canvas, x, y);
}

/* Edges are joined both ways, so a cell shows up next to the one that it sees past its own edge. */
static bool draw_images(void *context, int64_t left, int64_t y, int64_t length, struct error *error)
{
    static const int sides[4][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    const struct border_drawing *border = context;
    for (int64_t x = left; x < left + length; x++)
        for (int i = 0; i < 4; i++) {
            int64_t far_x = x + sides[i][0], far_y = y + sides[i][1];
            if (is_inside(border->grid, far_x, far_y) ||
                !life_grid_resolve(border->grid, &far_x, &far_y))
                continue;
            for (int j = 0; j < 4; j++)
                draw_if_alive(border, far_x + sides[j][0], far_y + sides[j][1]);
        }
    return life_canvas_check(border->canvas, error);
}

static bool draw_border(struct border_drawing *border, struct error *error)
{
    struct box box = grid_box(border->grid);
    struct box edges[4] = {
        {box.x, box.y, box.width, 1},
        {box.x, box.y, 1, box.height},
        {box.x, box.y + box.height - 1, box.width, 1},
        {box.x + box.width - 1, box.y, 1, box.height},
    };
    for (int i = 0; i < 4; i++) {
        draw_if_alive(border, i & 1 ? box.x + box.width : box.x - 1,
                      i & 2 ? box.y + box.height : box.y - 1);
        if (!cells_each_run(border->cells, edges[i], draw_images, border, error))
            return false;
    }
    return true;
}

struct cells *life_cells_with_border(const struct cells *cells, const struct grid *grid,
                                     struct error *error)
{
    if (grid->kind == GRID_PLANE)
        return life_cells_copy(cells, error);
    if (grid_is_plain_torus(grid)) {
        struct grid larger = {.width = grid->width ? grid->width + 2 * life_border_width(grid) : 0,
                              .height =
                                  grid->height ? grid->height + 2 * life_border_width(grid) : 0};
        return tiled(cells, grid, grid_box(&larger), error);
    }
    struct border_drawing border = {cells, grid, canvas_new(error)};
    if (!border.canvas || !draw_border(&border, error)) {
        canvas_free(border.canvas);
        return NULL;
    }
    struct cells *whole = canvas_finish(border.canvas, error);
    if (whole && life_cells_add(whole, cells, error))
        return whole;
    cells_free(whole);
    return NULL;
}
