#include "show/paint/picture.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool show_picture_resize(struct show_picture *picture, int width, int height, struct error *error)
{
    if (!RESERVE(picture->inks, picture->capacity, MAX((size_t)width * (size_t)height, 1), error))
        return false;
    picture->width = width;
    picture->height = height;
    return true;
}

void show_picture_clear(struct show_picture *picture)
{
    free(picture->inks);
    *picture = (struct show_picture){0};
}

void show_picture_fill(struct show_picture *picture, struct box box, uint8_t ink)
{
    box = box_intersection(box, show_picture_box(picture));
    for (int64_t y = box.y; y < box.y + box.height; y++)
        memset(show_picture_row(picture, y) + box.x, ink, (size_t)box.width);
}

static void magnify_row(uint8_t *row, int width, const uint8_t *samples, int scale,
                        uint8_t grid_ink)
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
    for (int x = scale - 1; grid_ink != INK_NONE && x < width; x += scale)
        row[x] = grid_ink;
}

void show_picture_magnify(struct show_picture *picture, const struct show_picture *samples,
                          int scale, uint8_t grid_ink)
{
    int width = MIN(picture->width, samples->width * scale);
    int height = MIN(picture->height, samples->height * scale);
    for (int y = 0; y < height; y++) {
        uint8_t *row = show_picture_row(picture, y);
        if (y % scale == 0)
            magnify_row(row, width, show_picture_row(samples, y / scale), scale, grid_ink);
        else if (grid_ink != INK_NONE && y % scale == scale - 1)
            memset(row, grid_ink, (size_t)width);
        else
            memcpy(row, row - picture->width, (size_t)width);
    }
}

struct show_picture show_picture_rows(const struct show_picture *picture, int top, int height)
{
    return (struct show_picture){picture->width, height, show_picture_row(picture, top), 0};
}

static void put_dot(struct show_picture *picture, int64_t x, int64_t y, struct show_stroke stroke)
{
    struct box dot = {x - stroke.width / 2, y - stroke.width / 2, stroke.width, stroke.width};
    dot = box_intersection(dot, show_picture_box(picture));
    for (int64_t row = dot.y; row < dot.y + dot.height; row++) {
        uint8_t *inks = show_picture_row(picture, row) + dot.x;
        for (int64_t i = 0; i < dot.width; i++)
            if (!stroke.behind || inks[i] < stroke.behind)
                inks[i] = stroke.ink;
    }
}

/* A dot for each step along the longer axis, as far as that lies in the picture. */
void show_picture_line(struct show_picture *picture, struct show_point from, struct show_point to,
                       struct show_stroke stroke)
{
    bool steep = abs(to.y - from.y) > abs(to.x - from.x);
    if (steep) {
        from = (struct show_point){from.y, from.x};
        to = (struct show_point){to.y, to.x};
    }
    struct show_point start = from.x < to.x ? from : to, end = from.x < to.x ? to : from;
    int64_t run = MAX(end.x - start.x, 1), rise = end.y - start.y;
    int last = MIN(end.x, steep ? picture->height : picture->width);
    for (int along = MAX(start.x, 0); along <= last; along++) {
        int64_t across = start.y + floor_divide(2 * rise * (along - start.x) + run, 2 * run);
        if (!stroke.dotted || along % (3 * stroke.width) == 0)
            put_dot(picture, steep ? across : along, steep ? along : across, stroke);
    }
}
