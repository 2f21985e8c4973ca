#include "cli/view/viewport.h"

#include "cli/terminal.h"

enum { CLOSEST_SCALE = 16, PAN_PARTS = 8, LEAST_MARGIN = 2 };

static bool may_use_braille(const struct viewport *viewport)
{
    return viewport->world == WORLD_LIFE && !viewport->many_states &&
           viewport->settings->glyphs == GLYPHS_AUTO && viewport->ansi->unicode;
}

static enum show_glyph_mode mode(const struct viewport *viewport)
{
    const struct show_ansi *ansi = viewport->ansi;
    bool level = viewport->world == WORLD_LEMMINGS;
    if (viewport->braille || viewport->settings->glyphs == GLYPHS_BRAILLE)
        return GLYPH_MODE_BRAILLE;
    /* Without colour, only letters can tell steel from water, or one state from another. */
    bool needs_letters = (level || viewport->many_states) && !ansi->colour;
    if (!ansi->unicode || (needs_letters && viewport->settings->glyphs == GLYPHS_AUTO))
        return level && viewport->zoom.shrink > 1 ? GLYPH_MODE_TALL_ASCII : GLYPH_MODE_ASCII;
    return ansi->colour ? GLYPH_MODE_BLOCKS : GLYPH_MODE_MONO_BLOCKS;
}

struct show_size viewport_glyph_size(const struct viewport *viewport)
{
    return show_glyph_size(mode(viewport));
}

static struct show_size window_pixels(const struct viewport *viewport)
{
    struct show_size each = viewport_glyph_size(viewport);
    return (struct show_size){viewport->window.width * each.width,
                              viewport->window.height * each.height};
}

static int samples_in(int pixels, struct show_zoom zoom)
{
    return MAX(pixels / zoom.scale, 1);
}

static int64_t cells_in(int pixels, struct show_zoom zoom)
{
    return (int64_t)MIN((int128)samples_in(pixels, zoom) * zoom.shrink, INT64_MAX);
}

/* Where `length` cells start, to be as nearly centred on `middle` as they can within a span. */
static int64_t start_within(int128 middle, int64_t length, int64_t first, int64_t span)
{
    return (int64_t)MAX(MIN(middle - length / 2, first + (span - length)), first);
}

static struct box view_around(const struct viewport *viewport, int128 x, int128 y)
{
    struct show_size pixels = window_pixels(viewport);
    struct box limit = viewport->limit;
    int64_t width = MIN(cells_in(pixels.width, viewport->zoom), limit.width);
    int64_t height = MIN(cells_in(pixels.height, viewport->zoom), limit.height);
    return (struct box){start_within(x, width, limit.x, limit.width),
                        start_within(y, height, limit.y, limit.height), width, height};
}

static void centre_on(struct viewport *viewport, struct box box)
{
    viewport->x = box.x + box.width / 2;
    viewport->y = box.y + box.height / 2;
}

static void step_out(struct viewport *viewport)
{
    if (may_use_braille(viewport) && !viewport->braille && viewport->zoom.scale == 1)
        viewport->braille = true;
    else
        viewport->zoom = show_zoom_out(viewport->zoom);
}

static void step_in(struct viewport *viewport)
{
    if (viewport->braille && viewport->zoom.shrink == 1)
        viewport->braille = false;
    else if (viewport->zoom.scale < CLOSEST_SCALE)
        viewport->zoom = show_zoom_in(viewport->zoom);
}

/* Samples start on multiples of a large shrink, which can cost one more at each side. */
static bool shows_all(const struct viewport *viewport, struct box box)
{
    struct show_size pixels = window_pixels(viewport);
    int spare = viewport->zoom.shrink > FREE_SHRINK_LIMIT;
    return show_view_fits(box, viewport->zoom, pixels.width - spare, pixels.height - spare);
}

static void fit(struct viewport *viewport, struct box box)
{
    while (!viewport->settings->zoom.scale && !shows_all(viewport, box) &&
           viewport->zoom.shrink <= COORDINATE_LIMIT)
        step_out(viewport);
    centre_on(viewport, box);
}

static void start(struct viewport *viewport, const struct show_scene *scene, struct box limit,
                  struct box wanted)
{
    const struct show_settings *settings = viewport->settings;
    viewport->world = scene->world;
    viewport->many_states = scene->states != NULL;
    viewport->manual = false;
    viewport->limit = settings->view.width ? settings->view : limit;
    viewport->zoom = settings->zoom.scale ? settings->zoom : ACTUAL_SIZE;
    viewport->braille = may_use_braille(viewport) && viewport->zoom.shrink > 1;
    if (!settings->zoom.scale && show_glyph_size(mode(viewport)).height == 2)
        viewport->zoom = show_zoom_in(viewport->zoom);
    fit(viewport, settings->view.width ? settings->view : wanted);
}

void viewport_fit_still(struct viewport *viewport, const struct show_scene *scene)
{
    struct box view = show_view_widened(show_scene_bounds(scene), 1, scene->area);
    start(viewport, scene, view, view);
}

static struct box room_to_grow(const struct show_scene *scene)
{
    struct box bounds = show_scene_bounds(scene);
    return show_view_widened(bounds, LEAST_MARGIN + MIN(bounds.width, bounds.height) / 6,
                             scene->area);
}

void viewport_fit_run(struct viewport *viewport, const struct show_scene *scene)
{
    start(viewport, scene, scene->area, room_to_grow(scene));
}

void viewport_follow(struct viewport *viewport, const struct show_scene *scene)
{
    if (!viewport->manual && !viewport->settings->view.width && !viewport->settings->zoom.scale &&
        !box_encloses(view_around(viewport, viewport->x, viewport->y), show_scene_bounds(scene)))
        fit(viewport, room_to_grow(scene));
}

void viewport_reveal(struct viewport *viewport, int64_t x, int64_t y)
{
    struct box view = view_around(viewport, viewport->x, viewport->y);
    int64_t across = view.width / PAN_PARTS, down = view.height / PAN_PARTS;
    if (x < view.x + across || x >= view.x + view.width - across)
        viewport->x = x;
    if (y < view.y + 2 * down || y >= view.y + view.height - down)
        viewport->y = y;
}

/* By eighths of the window, and by a step of zoom in (1) or out (-1). */
static void move(struct viewport *viewport, const struct show_scene *scene, int right, int down,
                 int in)
{
    struct box view = view_around(viewport, viewport->x, viewport->y);
    struct show_size pixels = window_pixels(viewport);
    viewport->manual = true;
    viewport->limit = box_union(viewport->limit, scene->area);
    centre_on(viewport, view);
    /* Whole samples, so that the picture slides and does not shimmer. */
    int128 across = cells_in(pixels.width / PAN_PARTS, viewport->zoom);
    int128 along = cells_in(pixels.height / PAN_PARTS, viewport->zoom);
    centre_on(viewport,
              view_around(viewport, viewport->x + right * across, viewport->y + down * along));
    if (in > 0)
        step_in(viewport);
    if (in < 0)
        step_out(viewport);
}

bool viewport_take_key(struct viewport *viewport, const struct show_scene *scene, int event)
{
    switch (event) {
    case '=':
    case '+': move(viewport, scene, 0, 0, 1); break;
    case '-': move(viewport, scene, 0, 0, -1); break;
    case '0': viewport_fit_run(viewport, scene); break;
    case TERMINAL_LEFT: move(viewport, scene, -1, 0, 0); break;
    case TERMINAL_RIGHT: move(viewport, scene, 1, 0, 0); break;
    case TERMINAL_UP: move(viewport, scene, 0, -1, 0); break;
    case TERMINAL_DOWN: move(viewport, scene, 0, 1, 0); break;
    default: return false;
    }
    return true;
}

bool viewport_camera(const struct viewport *viewport, struct show_camera *camera,
                     struct error *error)
{
    struct show_size pixels = window_pixels(viewport);
    if (!show_camera_cover(camera, view_around(viewport, viewport->x, viewport->y), viewport->zoom,
                           error))
        return false;
    camera->columns = MIN(camera->columns, samples_in(pixels.width, viewport->zoom));
    camera->rows = MIN(camera->rows, samples_in(pixels.height, viewport->zoom));
    return true;
}

bool viewport_draw(const struct viewport *viewport, const struct show_scene *scene,
                   struct show_glyph_grid *grid, struct error *error)
{
    struct show_camera camera;
    return viewport_camera(viewport, &camera, error) &&
           show_grid_draw(grid, scene, &camera, mode(viewport), error);
}
