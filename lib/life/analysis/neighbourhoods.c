#include "life/analysis/neighbourhoods.h"

struct neighbourhood_scan {
    const struct points *points;
    const struct grid *grid;
    life_neighbourhood_visitor *visit;
    void *context;
};

static bool is_interior(const struct grid *grid, struct point centre)
{
    return !grid_is_bounded(grid) ||
           life_surface_is_flat(grid, (struct box){centre.x, centre.y, 1, 1});
}

/* Slides a window along the row y. The cells of the three rows that it sees begin at `first`. */
static bool scan_row(const struct neighbourhood_scan *scan, int64_t y, size_t first,
                     struct error *error)
{
    enum { EAST_COLUMNS = 0333 }; /* In octal, a digit is a row. */
    const struct point *at = scan->points->at;
    size_t next[3], end[3];
    for (int row = 0; row < 3; row++) {
        for (next[row] = first; first < scan->points->count && at[first].y == y - 1 + row;)
            first++;
        end[row] = first;
    }
    for (struct life_neighbourhood seen = {.centre.y = y};; seen.centre.x++) {
        if (!(seen.alive = (seen.alive & EAST_COLUMNS) << 1)) {
            int64_t x = INT64_MAX;
            for (int row = 0; row < 3; row++)
                x = next[row] < end[row] ? MIN(x, at[next[row]].x) : x;
            if (x == INT64_MAX)
                return true;
            seen.centre.x = x - 1;
        }
        for (int row = 0, east = 6; row < 3; row++, east -= 3) {
            seen.members[east + 2] = seen.members[east + 1];
            seen.members[east + 1] = seen.members[east];
            if (next[row] < end[row] && at[next[row]].x == seen.centre.x + 1) {
                seen.members[east] = (uint32_t)next[row]++;
                seen.alive |= 1u << east;
            }
        }
        if (is_interior(scan->grid, seen.centre) && !scan->visit(scan->context, &seen, error))
            return false;
    }
}

static bool visit_on_edge(const struct neighbourhood_scan *scan, struct point centre,
                          struct error *error)
{
    struct life_neighbourhood seen = {.centre = centre};
    struct point cell;
    for (unsigned bit = 0; bit < NEIGHBOURHOOD_CELLS; bit++) {
        size_t index = surface_neighbour(scan->grid, centre, bit, &cell)
                           ? life_points_find(scan->points, cell)
                           : NOWHERE;
        seen.members[bit] = (uint32_t)index;
        seen.alive |= (unsigned)(index != NOWHERE) << bit;
    }
    return scan->visit(scan->context, &seen, error);
}

static bool scan_edges(const struct neighbourhood_scan *scan, struct error *error)
{
    struct points centres = {0};
    struct cells *near = life_surface_spread(scan->grid, scan->points, error);
    bool done = near && life_points_read(&centres, near, error);
    for (size_t i = 0; done && i < centres.count; i++)
        done = is_interior(scan->grid, centres.at[i]) || visit_on_edge(scan, centres.at[i], error);
    cells_free(near);
    life_points_clear(&centres);
    return done;
}

bool life_each_neighbourhood(const struct points *points, const struct grid *grid,
                             life_neighbourhood_visitor *visit, void *context, struct error *error)
{
    struct neighbourhood_scan scan = {points, grid, visit, context};
    int64_t y = INT64_MIN;
    for (size_t first = 0; first < points->count; y++) {
        y = MAX(y, points->at[first].y - 1);
        if (!scan_row(&scan, y, first, error))
            return false;
        while (first < points->count && points->at[first].y < y)
            first++;
    }
    return !grid_is_bounded(grid) || scan_edges(&scan, error);
}
