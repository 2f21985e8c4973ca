/* The camera: which cells a picture shows, and how large. Painting goes by samples: a sample is a
 * square of `shrink` cells, and is shown as a square of `scale` pixels. */
#ifndef BOARDTOOLS_SHOW_CAMERA_H
#define BOARDTOOLS_SHOW_CAMERA_H

#include "base/fail.h"
#include "base/geometry.h"
#include "base/number_internal.h"

enum {
    SCALE_LIMIT = 1024,
    PICTURE_SIDE_LIMIT = 32768,
    PICTURE_AREA_LIMIT = 1 << 29,
    /* Beyond this a shrink is a power of two and samples start on its multiples, so that each is a
     * node of the quadtree. */
    FREE_SHRINK_LIMIT = 16,
};

struct show_zoom {  /* At least one of them is 1. Zeroed, it stands for "whatever fits". */
    int scale;      /* pixels a sample */
    int64_t shrink; /* cells a sample */
};

#define ACTUAL_SIZE ((struct show_zoom){1, 1})

/* The next of a fixed series of zooms, or the same at its ends. */
struct show_zoom show_zoom_in(struct show_zoom zoom);
struct show_zoom show_zoom_out(struct show_zoom zoom);

struct show_zoom_text { /* "4" or "1/16" */
    char text[24];
};
struct show_zoom_text show_zoom_text(struct show_zoom zoom);

struct show_size {
    int width, height;
};

struct show_point {
    int x, y;
};

struct show_camera {
    struct show_zoom zoom;
    int128 x, y; /* the first cell seen, which may lie beyond the range of coordinates */
    int columns, rows;
};

/* Whether `view` would take no more than so many pixels. */
bool show_view_fits(struct box view, struct show_zoom zoom, int64_t width, int64_t height);
/* The first zoom, from `closest` outward, at which it does. */
struct show_zoom show_zoom_to_fit(struct box view, struct show_zoom closest, int64_t width,
                                  int64_t height);
/* Adds `margin` on each side, clipped to `area`. An empty view becomes a small one. */
struct box show_view_widened(struct box view, int64_t margin, struct box area);

/* Fails if a picture of this size would be beyond the limits. */
bool show_picture_size_check(int128 width, int128 height, struct error *error);
/* Just covers `view`. Fails if that takes too many pixels. */
bool show_camera_cover(struct show_camera *camera, struct box view, struct show_zoom zoom,
                       struct error *error);
/* Fills a picture of this size, with `view` in the middle. */
void show_camera_centre(struct show_camera *camera, struct box view, struct show_zoom zoom,
                        struct show_size pixels);
/* The cells that it sees. */
struct box show_camera_view(const struct show_camera *camera);

static inline int show_camera_sample(int128 offset, int64_t shrink, int count)
{
    if (offset < 0 || offset >= (int128)count * shrink)
        return offset < 0 ? -1 : count;
    if (shrink & (shrink - 1))
        return (int)offset / (int)shrink;
    return (int)(offset >> __builtin_ctzll((uint64_t)shrink));
}

/* Where a cell is seen: -1 if before the first sample, and the count if after the last. */
static inline int show_camera_column(const struct show_camera *camera, int64_t x)
{
    return show_camera_sample(x - camera->x, camera->zoom.shrink, camera->columns);
}

static inline int show_camera_row(const struct show_camera *camera, int64_t y)
{
    return show_camera_sample(y - camera->y, camera->zoom.shrink, camera->rows);
}

/* The pixel in the middle of a cell, which may lie outside the picture. */
struct show_point show_camera_pixel(const struct show_camera *camera, int64_t x, int64_t y);

/* The samples that a box of cells touches. */
struct box show_camera_samples(const struct show_camera *camera, struct box cells);

#endif
