/* Arithmetic on the eight orientations of cells.h. */
#ifndef BOARDTOOLS_LIFE_CELLS_ORIENTATION_H
#define BOARDTOOLS_LIFE_CELLS_ORIENTATION_H

#include "life/cells/cells_internal.h"

/* The orientation that does `first`, and then `second`. */
static inline unsigned orientation_then(unsigned first, unsigned second)
{
    if (second & ORIENT_SWAP)
        first = (first & ORIENT_SWAP) | (first & ORIENT_NEGATE_X ? ORIENT_NEGATE_Y : 0) |
                (first & ORIENT_NEGATE_Y ? ORIENT_NEGATE_X : 0);
    return first ^ second;
}

/* The orientation that does `first`, and then turns clockwise. */
static inline unsigned orientation_turned(unsigned first, unsigned quarter_turns)
{
    for (unsigned i = 0; i < quarter_turns; i++)
        first = orientation_then(first, ORIENT_CLOCKWISE);
    return first;
}

static inline void orient_point(unsigned orientation, int64_t *x, int64_t *y)
{
    int64_t across = orientation & ORIENT_SWAP ? *y : *x,
            down = orientation & ORIENT_SWAP ? *x : *y;
    *x = orientation & ORIENT_NEGATE_X ? -across : across;
    *y = orientation & ORIENT_NEGATE_Y ? -down : down;
}

#endif
