/* The range of coordinates, and arithmetic on boxes. */
#ifndef BOARDTOOLS_BASE_GEOMETRY_H
#define BOARDTOOLS_BASE_GEOMETRY_H

#include <stdbool.h>

#include "base/box.h"
#include "base/macros.h"

/* Cells lie from minus this to plus this, so that a width or a distance always fits in 64 bits. */
#define COORDINATE_LIMIT ((INT64_C(1) << 62) - 1)

#define BOX_EVERYWHERE ((struct box){-COORDINATE_LIMIT, -COORDINATE_LIMIT, INT64_MAX, INT64_MAX})

static inline bool box_contains(struct box box, int64_t x, int64_t y)
{
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

static inline bool box_encloses(struct box outer, struct box inner)
{
    return !inner.width ||
           (box_contains(outer, inner.x, inner.y) &&
            box_contains(outer, inner.x + (inner.width - 1), inner.y + (inner.height - 1)));
}

static inline struct box box_intersection(struct box a, struct box b)
{
    int64_t left = MAX(a.x, b.x), right = MIN(a.x + a.width, b.x + b.width);
    int64_t top = MAX(a.y, b.y), bottom = MIN(a.y + a.height, b.y + b.height);
    if (left >= right || top >= bottom)
        return (struct box){0};
    return (struct box){left, top, right - left, bottom - top};
}

/* The smallest box around both. */
static inline struct box box_union(struct box a, struct box b)
{
    if (!a.width || !b.width)
        return a.width ? a : b;
    int64_t left = MIN(a.x, b.x), right = MAX(a.x + a.width, b.x + b.width);
    int64_t top = MIN(a.y, b.y), bottom = MAX(a.y + a.height, b.y + b.height);
    return (struct box){left, top, right - left, bottom - top};
}

/* Bit i says whether column x + i crosses the box. At least one of the 64 must. */
static inline uint64_t box_column_mask(struct box box, int64_t x)
{
    int64_t right = box.x + box.width;
    return (box.x > x ? UINT64_MAX << (box.x - x) : UINT64_MAX) &
           (right < x + 64 ? UINT64_MAX >> (x + 64 - right) : UINT64_MAX);
}

/* Rounds toward minus infinity; `divisor` is positive. */
static inline int64_t floor_divide(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int64_t floor_modulo(int64_t value, int64_t divisor)
{
    return value % divisor + (value % divisor < 0 ? divisor : 0);
}

#endif
