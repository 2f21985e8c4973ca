#include "life/analysis/surface.h"

#include "life/cells/canvas_internal.h"
#include "life/cells/states.h"

enum { VIEW_SIDE = 128 };

struct box life_surface_around(const struct grid *grid, struct box box, int64_t margin)
{
    struct box all = grid_box(grid), grown = box.width ? box_grown(box, margin) : box;
    if (box_encloses(all, grown))
        return grown;
    if (grid->kind == GRID_PLANE)
        return box_intersection(all, grown);
    return (struct box){grid->width ? all.x : grown.x, grid->height ? all.y : grown.y,
                        grid->width ? all.width : grown.width,
                        grid->height ? all.height : grown.height};
}

bool life_surface_is_flat(const struct grid *grid, struct box box)
{
    return box_encloses(box_grown(grid_box(grid), -1), box);
}

bool life_surface_allows_shift(const struct grid *grid, int64_t dx, int64_t dy)
{
    return grid->kind == GRID_TORUS || (!(dx && grid->width) && !(dy && grid->height));
}

/* Brings a coordinate into a side, and returns how many times it went round. */
static int64_t wrap_coordinate(int64_t *coordinate, int64_t side)
{
    int64_t turns = side ? floor_divide(*coordinate + side / 2, side) : 0;
    *coordinate -= turns * side;
    return turns;
}

/* How far some turns along one axis move a place along the other, whose side is given. */
static int64_t shift_after_wraps(int64_t turns, int64_t shift, int64_t side)
{
    return shift ? turns % side * (shift % side) : 0;
}

struct point life_surface_wrap(const struct grid *grid, struct point place)
{
    if (grid->kind != GRID_TORUS)
        return place;
    place.y +=
        shift_after_wraps(wrap_coordinate(&place.x, grid->width), grid->shift_y, grid->height);
    place.x +=
        shift_after_wraps(wrap_coordinate(&place.y, grid->height), grid->shift_x, grid->width);
    wrap_coordinate(&place.x, grid->width);
    return place;
}

struct cells *life_surface_spread(const struct grid *grid, const struct points *points,
                                  struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return NULL;
    struct point cell;
    for (size_t i = 0; i < points->count; i++)
        for (unsigned bit = 0; bit < NEIGHBOURHOOD_CELLS; bit++)
            if (surface_neighbour(grid, points->at[i], bit, &cell))
                canvas_set(canvas, cell.x, cell.y);
    return canvas_finish(canvas, error);
}

struct surface_walker {
    struct point at;
    struct point east, south; /* the walker's own directions, which an edge may turn or mirror */
};

/* What becomes of a direction that is carried over the top or bottom edge, or else over a side. */
static struct point direction_across_edge(const struct grid *grid, struct point way,
                                          bool top_or_bottom)
{
    if (grid->kind == GRID_SPHERE)
        return top_or_bottom ? (struct point){-way.y, way.x} : (struct point){way.y, -way.x};
    if (grid->kind == GRID_CROSS || (grid->kind == GRID_KLEIN && grid->twist_x == top_or_bottom))
        return top_or_bottom ? (struct point){-way.x, way.y} : (struct point){way.x, -way.y};
    return way;
}

/* Takes a step of -1, 0 or 1 along each of the walker's axes, but not along both. */
static bool walk(const struct grid *grid, struct surface_walker *walker, int east, int south)
{
    struct point step = {walker->east.x * east + walker->south.x * south,
                         walker->east.y * east + walker->south.y * south};
    walker->at = point_moved(walker->at, step.x, step.y);
    if (box_contains(grid_box(grid), walker->at.x, walker->at.y))
        return true;
    walker->east = direction_across_edge(grid, walker->east, step.y);
    walker->south = direction_across_edge(grid, walker->south, step.y);
    return life_grid_resolve(grid, &walker->at.x, &walker->at.y);
}

struct surface_view {
    const struct grid *grid;
    const struct cells *cells;
    struct box box;
    struct canvas *canvas;
};

static void view_column(const struct surface_view *view, struct surface_walker start, int64_t x)
{
    for (int way = -1; way <= 1; way += 2) {
        struct surface_walker walker = start;
        int64_t y = 0;
        do {
            unsigned state = life_cells_state(view->cells, walker.at.x, walker.at.y);
            if (state)
                life_canvas_set_state_run(view->canvas, x, y, 1, state);
            y += way;
        } while (box_contains(view->box, x, y) && walk(view->grid, &walker, 0, way));
    }
}

/* On a grid that wraps, a view longer than the side would show cells twice. */
static int64_t view_side(const struct grid *grid, int64_t side)
{
    return side && grid->kind != GRID_PLANE ? MIN(side, VIEW_SIDE) : VIEW_SIDE;
}

struct cells *life_surface_unfold(const struct grid *grid, const struct cells *cells,
                                  struct point anchor, struct error *error)
{
    int64_t width = view_side(grid, grid->width), height = view_side(grid, grid->height);
    struct surface_view view = {grid, cells, {-(width / 2), -(height / 2), width, height}, NULL};
    if (!(view.canvas = canvas_new(error)))
        return NULL;
    for (int way = -1; way <= 1; way += 2) {
        struct surface_walker walker = {anchor, {1, 0}, {0, 1}};
        int64_t x = 0;
        do {
            view_column(&view, walker, x);
            x += way;
        } while (box_contains(view.box, x, 0) && walk(grid, &walker, way, 0));
    }
    return canvas_finish(view.canvas, error);
}
