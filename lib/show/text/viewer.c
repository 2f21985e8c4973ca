#include "show/text/viewer.h"

enum { CLOSEST_SCALE = 16, PAN_PARTS = 8, LEAST_MARGIN = 2 };

static bool may_dot(const struct viewer *viewer)
{
    return viewer->world == WORLD_LIFE && viewer->settings->glyphs == GLYPHS_AUTO &&
           viewer->style->unicode;
}

static enum lettering lettering(const struct viewer *viewer)
{
    const struct style *style = viewer->style;
    bool level = viewer->world == WORLD_LEMMINGS;
    if (viewer->dotted || viewer->settings->glyphs == GLYPHS_BRAILLE)
        return LETTERING_BRAILLE;
    /* Without colour, only letters can tell steel from water. */
    if (!style->unicode || (level && !style->colour && viewer->settings->glyphs == GLYPHS_AUTO))
        return level && viewer->zoom.shrink > 1 ? LETTERING_TALL_ASCII : LETTERING_ASCII;
    return style->colour ? LETTERING_BLOCKS : LETTERING_MONO_BLOCKS;
}

static struct extent window_pixels(const struct viewer *viewer)
{
    struct extent each = show_lettering_extent(lettering(viewer));
    return (struct extent){viewer->window.width * each.width, viewer->window.height * each.height};
}

static int samples_in(int pixels, struct zoom zoom)
{
    return MAX(pixels / zoom.scale, 1);
}

static int64_t cells_in(int pixels, struct zoom zoom)
{
    return (int64_t)MIN((int128)samples_in(pixels, zoom) * zoom.shrink, INT64_MAX);
}

/* Where `length` cells start, to be as nearly centred on `middle` as they can within a span. */
static int64_t start_within(int128 middle, int64_t length, int64_t first, int64_t span)
{
    return (int64_t)MAX(MIN(middle - length / 2, first + (span - length)), first);
}

static struct box view_around(const struct viewer *viewer, int128 x, int128 y)
{
    struct extent pixels = window_pixels(viewer);
    struct box limit = viewer->limit;
    int64_t width = MIN(cells_in(pixels.width, viewer->zoom), limit.width);
    int64_t height = MIN(cells_in(pixels.height, viewer->zoom), limit.height);
    return (struct box){start_within(x, width, limit.x, limit.width),
                        start_within(y, height, limit.y, limit.height), width, height};
}

static void centre_on(struct viewer *viewer, struct box box)
{
    viewer->x = box.x + box.width / 2;
    viewer->y = box.y + box.height / 2;
}

static void step_out(struct viewer *viewer)
{
    if (may_dot(viewer) && !viewer->dotted && viewer->zoom.scale == 1)
        viewer->dotted = true;
    else
        viewer->zoom = show_zoom_out(viewer->zoom);
}

static void step_in(struct viewer *viewer)
{
    if (viewer->dotted && viewer->zoom.shrink == 1)
        viewer->dotted = false;
    else if (viewer->zoom.scale < CLOSEST_SCALE)
        viewer->zoom = show_zoom_in(viewer->zoom);
}

/* Samples start on multiples of a large shrink, which can cost one more at each side. */
static bool shows_all(const struct viewer *viewer, struct box box)
{
    struct extent pixels = window_pixels(viewer);
    int spare = viewer->zoom.shrink > FREE_SHRINK_LIMIT;
    return show_view_fits(box, viewer->zoom, pixels.width - spare, pixels.height - spare);
}

static void take_in(struct viewer *viewer, struct box box)
{
    while (!viewer->settings->zoom.scale && !shows_all(viewer, box) &&
           viewer->zoom.shrink <= COORDINATE_LIMIT)
        step_out(viewer);
    centre_on(viewer, box);
}

static void start(struct viewer *viewer, const struct scene *scene, struct box limit,
                  struct box wanted)
{
    const struct show_settings *settings = viewer->settings;
    viewer->world = scene->world;
    viewer->steered = false;
    viewer->limit = settings->view.width ? settings->view : limit;
    viewer->zoom = settings->zoom.scale ? settings->zoom : LIFE_SIZE;
    viewer->dotted = may_dot(viewer) && viewer->zoom.shrink > 1;
    if (!settings->zoom.scale && show_lettering_extent(lettering(viewer)).height == 2)
        viewer->zoom = show_zoom_in(viewer->zoom);
    take_in(viewer, settings->view.width ? settings->view : wanted);
}

void show_viewer_frame_still(struct viewer *viewer, const struct scene *scene)
{
    struct box view = show_view_widened(show_scene_subject(scene), 1, scene->ground);
    start(viewer, scene, view, view);
}

static struct box room_to_grow(const struct scene *scene)
{
    struct box subject = show_scene_subject(scene);
    return show_view_widened(subject, LEAST_MARGIN + MIN(subject.width, subject.height) / 6,
                             scene->ground);
}

void show_viewer_frame_film(struct viewer *viewer, const struct scene *scene)
{
    start(viewer, scene, scene->ground, room_to_grow(scene));
}

void show_viewer_follow(struct viewer *viewer, const struct scene *scene)
{
    if (!viewer->steered && !viewer->settings->view.width && !viewer->settings->zoom.scale &&
        !box_encloses(view_around(viewer, viewer->x, viewer->y), show_scene_subject(scene)))
        take_in(viewer, room_to_grow(scene));
}

void show_viewer_steer(struct viewer *viewer, const struct scene *scene, int right, int down,
                       int in)
{
    struct box view = view_around(viewer, viewer->x, viewer->y);
    struct extent pixels = window_pixels(viewer);
    viewer->steered = true;
    viewer->limit = box_union(viewer->limit, scene->ground);
    centre_on(viewer, view);
    /* Whole samples, so that the picture slides and does not shimmer. */
    int128 across = cells_in(pixels.width / PAN_PARTS, viewer->zoom);
    int128 along = cells_in(pixels.height / PAN_PARTS, viewer->zoom);
    centre_on(viewer, view_around(viewer, viewer->x + right * across, viewer->y + down * along));
    if (in > 0)
        step_in(viewer);
    if (in < 0)
        step_out(viewer);
}

bool show_viewer_draw(const struct viewer *viewer, const struct scene *scene, struct sheet *sheet,
                      struct error *error)
{
    struct extent pixels = window_pixels(viewer);
    struct camera camera;
    if (!show_camera_cover(&camera, view_around(viewer, viewer->x, viewer->y), viewer->zoom, error))
        return false;
    camera.columns = MIN(camera.columns, samples_in(pixels.width, viewer->zoom));
    camera.rows = MIN(camera.rows, samples_in(pixels.height, viewer->zoom));
    return show_sheet_draw(sheet, scene, &camera, lettering(viewer), error);
}
