#include "life/cells/points.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/canvas_internal.h"

bool life_points_add(struct points *points, struct point point, struct error *error)
{
    if (!RESERVE(points->at, points->capacity, points->count + 1, error))
        return false;
    points->at[points->count++] = point;
    return true;
}

bool life_points_append(struct points *points, const struct points *more, struct point shift,
                        struct error *error)
{
    if (!RESERVE(points->at, points->capacity, points->count + more->count, error))
        return false;
    for (size_t i = 0; i < more->count; i++)
        points->at[points->count++] = point_moved(more->at[i], shift.x, shift.y);
    return true;
}

static int reading_order(const void *first, const void *second)
{
    const struct point *a = first, *b = second;
    return point_before(*b, *a) - point_before(*a, *b);
}

void life_points_sort(struct points *points)
{
    if (points->count)
        qsort(points->at, points->count, sizeof *points->at, reading_order);
}

static bool add_run(void *context, int64_t x, int64_t y, int64_t length, struct error *error)
{
    (void)error;
    struct points *points = context;
    for (int64_t i = 0; i < length; i++)
        points->at[points->count++] = (struct point){x + i, y};
    return true;
}

bool life_points_read(struct points *points, const struct cells *cells, struct error *error)
{
    if (cells_population(cells) > POINTS_LIMIT)
        return FAIL(error, "cannot look at more than %d cells one by one", POINTS_LIMIT);
    points->count = 0;
    return RESERVE(points->at, points->capacity, cells_population(cells), error) &&
           cells_each_run(cells, cells_bounds(cells), add_run, points, error);
}

struct cells *life_points_to_cells(const struct points *points, struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return NULL;
    for (size_t i = 0; i < points->count; i++)
        canvas_set(canvas, points->at[i].x, points->at[i].y);
    return canvas_finish(canvas, error);
}

void life_points_clear(struct points *points)
{
    free(points->at);
    *points = (struct points){0};
}

size_t life_points_rank(const struct points *points, struct point point)
{
    size_t low = 0, high = points->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (point_before(points->at[middle], point))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t life_points_find(const struct points *points, struct point point)
{
    size_t at = life_points_rank(points, point);
    return at < points->count && point_equal(points->at[at], point) ? at : NOWHERE;
}

struct box life_points_bounds(const struct points *points)
{
    if (!points->count)
        return (struct box){0};
    int64_t left = INT64_MAX, right = INT64_MIN;
    for (size_t i = 0; i < points->count; i++) {
        left = MIN(left, points->at[i].x);
        right = MAX(right, points->at[i].x);
    }
    int64_t top = points->at[0].y, bottom = points->at[points->count - 1].y;
    return (struct box){left, top, right - left + 1, bottom - top + 1};
}
