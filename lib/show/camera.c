#include "show/camera.h"

#include <inttypes.h>
#include <stdio.h>

static const int zoom_steps[] = {1, 2, 3, 4, 5, 6, 8, 10, 12, FREE_SHRINK_LIMIT};

static int64_t step_above(int64_t value, int64_t limit)
{
    for (size_t i = 0; i < COUNT_OF(zoom_steps); i++)
        if (zoom_steps[i] > value)
            return zoom_steps[i];
    return value > limit / 2 ? limit : 2 * value;
}

static int64_t step_below(int64_t value)
{
    if (value > FREE_SHRINK_LIMIT)
        return value / 2;
    size_t i = COUNT_OF(zoom_steps) - 1;
    while (i > 0 && zoom_steps[i] >= value)
        i--;
    return zoom_steps[i];
}

struct show_zoom show_zoom_in(struct show_zoom zoom)
{
    if (zoom.shrink > 1)
        return (struct show_zoom){1, step_below(zoom.shrink)};
    return (struct show_zoom){(int)step_above(zoom.scale, SCALE_LIMIT), 1};
}

struct show_zoom show_zoom_out(struct show_zoom zoom)
{
    if (zoom.scale > 1)
        return (struct show_zoom){(int)step_below(zoom.scale), 1};
    return (struct show_zoom){1, step_above(zoom.shrink, COORDINATE_LIMIT + 1)};
}

struct show_zoom_text show_zoom_text(struct show_zoom zoom)
{
    struct show_zoom_text result;
    if (zoom.shrink > 1)
        snprintf(result.text, sizeof result.text, "1/%" PRId64, zoom.shrink);
    else
        snprintf(result.text, sizeof result.text, "%d", zoom.scale);
    return result;
}

static int128 sample_start(int128 cell, int64_t shrink)
{
    return shrink > FREE_SHRINK_LIMIT ? cell & -(int128)shrink : cell;
}

static int128 samples_needed(int64_t first, int64_t length, int64_t shrink)
{
    return (first - sample_start(first, shrink) + length + shrink - 1) / shrink;
}

bool show_view_fits(struct box view, struct show_zoom zoom, int64_t width, int64_t height)
{
    return samples_needed(view.x, view.width, zoom.shrink) * zoom.scale <= width &&
           samples_needed(view.y, view.height, zoom.shrink) * zoom.scale <= height;
}

struct show_zoom show_zoom_to_fit(struct box view, struct show_zoom closest, int64_t width,
                                  int64_t height)
{
    struct show_zoom zoom = closest;
    while (!show_view_fits(view, zoom, width, height) && zoom.shrink <= COORDINATE_LIMIT)
        zoom = show_zoom_out(zoom);
    return zoom;
}

static struct box box_within(int128 x, int128 y, int128 width, int128 height, struct box area)
{
    int128 left = MAX(x, area.x), right = MIN(x + width, area.x + area.width);
    int128 top = MAX(y, area.y), bottom = MIN(y + height, area.y + area.height);
    if (left >= right || top >= bottom)
        return (struct box){0};
    return (struct box){(int64_t)left, (int64_t)top, (int64_t)(right - left),
                        (int64_t)(bottom - top)};
}

struct box show_view_widened(struct box view, int64_t margin, struct box area)
{
    enum { EMPTY_SIDE = 8 };
    if (!view.width)
        view = (struct box){-EMPTY_SIDE / 2, -EMPTY_SIDE / 2, EMPTY_SIDE, EMPTY_SIDE};
    int128 wide = margin;
    return box_union(view, box_within(view.x - wide, view.y - wide, view.width + 2 * wide,
                                      view.height + 2 * wide, area));
}

bool show_picture_size_check(int128 width, int128 height, struct error *error)
{
    if (MAX(width, height) > PICTURE_SIDE_LIMIT || width * height > PICTURE_AREA_LIMIT)
        return FAIL(error,
                    "the picture would be %s x %s pixels, but the limit is %d a side and 2^%d in "
                    "all; use a smaller --scale or --view",
                    decimal((uint128)width).text, decimal((uint128)height).text, PICTURE_SIDE_LIMIT,
                    __builtin_ctz(PICTURE_AREA_LIMIT));
    return true;
}

bool show_camera_cover(struct show_camera *camera, struct box view, struct show_zoom zoom,
                       struct error *error)
{
    int128 columns = samples_needed(view.x, view.width, zoom.shrink);
    int128 rows = samples_needed(view.y, view.height, zoom.shrink);
    if (!show_picture_size_check(columns * zoom.scale, rows * zoom.scale, error))
        return false;
    *camera = (struct show_camera){zoom, sample_start(view.x, zoom.shrink),
                                   sample_start(view.y, zoom.shrink), (int)columns, (int)rows};
    return true;
}

static int128 centred_start(int64_t first, int64_t length, int64_t shrink, int samples)
{
    int128 spare = samples - samples_needed(first, length, shrink);
    return sample_start(first, shrink) - spare / 2 * shrink;
}

void show_camera_centre(struct show_camera *camera, struct box view, struct show_zoom zoom,
                        struct show_size pixels)
{
    *camera = (struct show_camera){
        .zoom = zoom,
        .x = centred_start(view.x, view.width, zoom.shrink, pixels.width / zoom.scale),
        .y = centred_start(view.y, view.height, zoom.shrink, pixels.height / zoom.scale),
        .columns = (pixels.width + zoom.scale - 1) / zoom.scale,
        .rows = (pixels.height + zoom.scale - 1) / zoom.scale,
    };
}

struct box show_camera_view(const struct show_camera *camera)
{
    int128 shrink = camera->zoom.shrink;
    return box_within(camera->x, camera->y, camera->columns * shrink, camera->rows * shrink,
                      BOX_EVERYWHERE);
}

struct box show_camera_samples(const struct show_camera *camera, struct box cells)
{
    if (!cells.width)
        return cells;
    int left = show_camera_column(camera, cells.x), top = show_camera_row(camera, cells.y);
    int right = show_camera_column(camera, cells.x + cells.width - 1);
    int bottom = show_camera_row(camera, cells.y + cells.height - 1);
    return box_intersection((struct box){left, top, right - left + 1, bottom - top + 1},
                            (struct box){0, 0, camera->columns, camera->rows});
}

static int pixel_of(int128 offset, struct show_zoom zoom)
{
    enum { FAR = 1 << 26 };
    int128 sample = (offset < 0 ? offset - (zoom.shrink - 1) : offset) / zoom.shrink;
    return (int)MAX(MIN(sample * zoom.scale + zoom.scale / 2, FAR), -FAR);
}

struct show_point show_camera_pixel(const struct show_camera *camera, int64_t x, int64_t y)
{
    return (struct show_point){pixel_of(x - camera->x, camera->zoom),
                               pixel_of(y - camera->y, camera->zoom)};
}
