/* A rectangle of inks. */
#ifndef BOARDTOOLS_SHOW_PAINT_PICTURE_H
#define BOARDTOOLS_SHOW_PAINT_PICTURE_H

#include "base/fail.h"
#include "base/geometry.h"
#include "show/theme.h"

struct picture { /* A zeroed one is empty. */
    int width, height;
    uint8_t *inks; /* row after row, with no gaps */
    size_t capacity;
};

/* The inks are then unspecified. */
bool show_picture_resize(struct picture *picture, int width, int height, struct error *error);
void show_picture_clear(struct picture *picture); /* Frees its memory. */

static inline uint8_t *picture_row(const struct picture *picture, int64_t y)
{
    return picture->inks + y * picture->width;
}

static inline struct box picture_box(const struct picture *picture)
{
    return (struct box){0, 0, picture->width, picture->height};
}

static inline size_t picture_area(const struct picture *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

/* Whatever falls outside the picture is left out. */
void show_picture_fill(struct picture *picture, struct box box, uint8_t ink);
/* Draws each of `samples` as a square, from the corner on. With `grid`, a square's last row and
 * column are a line. */
void show_picture_magnify(struct picture *picture, const struct picture *samples, int scale,
                          bool grid);

#endif
