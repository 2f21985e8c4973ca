/* Cells as a list, for work that looks at each cell in turn. */
#ifndef BOARDTOOLS_LIFE_CELLS_POINTS_H
#define BOARDTOOLS_LIFE_CELLS_POINTS_H

#include "life/cells/cells_internal.h"

/* The most cells that are ever listed at once. */
enum { POINTS_LIMIT = 1 << 24 };

#define NOWHERE SIZE_MAX

struct point {
    int64_t x, y;
};

struct points { /* In reading order. A zeroed struct is an empty list. */
    struct point *at;
    size_t count, capacity;
};

static inline struct point point_moved(struct point point, int64_t dx, int64_t dy)
{
    return (struct point){point.x + dx, point.y + dy};
}

static inline bool point_equal(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool point_before(struct point a, struct point b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

/* With these two, the caller keeps the order, or restores it with the third. */
bool life_points_add(struct points *points, struct point point, struct error *error);
bool life_points_append(struct points *points, const struct points *more, struct point shift,
                        struct error *error);
void life_points_sort(struct points *points);
/* Replaces the list with the live cells. */
bool life_points_read(struct points *points, const struct cells *cells, struct error *error);
struct cells *life_points_to_cells(const struct points *points, struct error *error);
void life_points_clear(struct points *points); /* Frees its memory; the list is then empty. */

/* How many of the list come before the point. */
size_t life_points_rank(const struct points *points, struct point point);
/* The point's index, or NOWHERE. */
size_t life_points_find(const struct points *points, struct point point);
struct box life_points_bounds(const struct points *points);

#endif
