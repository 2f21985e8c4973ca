/* A picture in indexed colour, and the ways to fill, magnify and draw lines on one. */
#ifndef BOARDTOOLS_SHOW_PAINT_PICTURE_H
#define BOARDTOOLS_SHOW_PAINT_PICTURE_H

#include "show/camera.h"
#include "show/palette.h"

struct show_picture { /* A zeroed one is empty. */
    int width, height;
    uint8_t *inks; /* indices into the palette, row after row, with no gaps */
    size_t capacity;
};

/* The inks are then unspecified. */
bool show_picture_resize(struct show_picture *picture, int width, int height, struct error *error);
void show_picture_clear(struct show_picture *picture); /* Frees its memory. */

static inline uint8_t *show_picture_row(const struct show_picture *picture, int64_t y)
{
    return picture->inks + y * picture->width;
}

static inline struct box show_picture_box(const struct show_picture *picture)
{
    return (struct box){0, 0, picture->width, picture->height};
}

static inline size_t show_picture_area(const struct show_picture *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

/* Whatever falls outside the picture is left out. */
void show_picture_fill(struct show_picture *picture, struct box box, uint8_t ink);
/* Draws each of `samples` as a square, from the corner on. A square's last row and column are a
 * grid line, unless `grid_ink` is INK_NONE. */
void show_picture_magnify(struct show_picture *picture, const struct show_picture *samples,
                          int scale, uint8_t grid_ink);
/* The rows from `top` on, as a picture that borrows them. */
struct show_picture show_picture_rows(const struct show_picture *picture, int top, int height);

struct show_stroke {
    uint8_t ink;
    int width;
    bool dotted;
    uint8_t behind; /* If not 0, inks from this one up stay in front of the line. */
};

void show_picture_line(struct show_picture *picture, struct show_point from, struct show_point to,
                       struct show_stroke stroke);

#endif
