#include "show/paint/picture.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool show_picture_resize(struct picture *picture, int width, int height, struct error *error)
{
    if (!RESERVE(picture->inks, picture->capacity, MAX((size_t)width * (size_t)height, 1), error))
        return false;
    picture->width = width;
    picture->height = height;
    return true;
}

void show_picture_clear(struct picture *picture)
{
    free(picture->inks);
    *picture = (struct picture){0};
}

void show_picture_fill(struct picture *picture, struct box box, uint8_t ink)
{
    box = box_intersection(box, picture_box(picture));
    for (int64_t y = box.y; y < box.y + box.height; y++)
        memset(picture_row(picture, y) + box.x, ink, (size_t)box.width);
}

static void magnify_row(uint8_t *row, int width, const uint8_t *samples, int scale, bool grid)
{
    if (scale == 1) {
        memcpy(row, samples, (size_t)width);
        return;
    }
    for (int x = 0; x < width; x += scale) {
        /* A fixed size is one store, and what it spills is painted over next. */
        if (scale <= 16 && x + 16 <= width)
            memset(row + x, *samples++, 16);
        else
            memset(row + x, *samples++, (size_t)MIN(scale, width - x));
    }
    for (int x = scale - 1; grid && x < width; x += scale)
        row[x] = INK_GRID;
}

void show_picture_magnify(struct picture *picture, const struct picture *samples, int scale,
                          bool grid)
{
    int width = MIN(picture->width, samples->width * scale);
    int height = MIN(picture->height, samples->height * scale);
    for (int y = 0; y < height; y++) {
        uint8_t *row = picture_row(picture, y);
        if (y % scale == 0)
            magnify_row(row, width, picture_row(samples, y / scale), scale, grid);
        else if (grid && y % scale == scale - 1)
            memset(row, INK_GRID, (size_t)width);
        else
            memcpy(row, row - picture->width, (size_t)width);
    }
}
