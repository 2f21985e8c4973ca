#include "show/image/film.h"

#include "show/paint/font.h"
#include "show/paint/paint.h"

enum {
    LIFE_SIZE_SIDE = 2048, /* Up to this, a picture outgrows its room rather than lose detail. */
    LEGIBLE_WIDTH = 320,   /* for a caption in large letters */
    GRID_SCALE = 6,
    MARGIN = 2,
    BAND_PADDING = 3, /* in dots, as are the next three */
    LINE_GAP = 2,
    COUNTER_GAP = 7,
    SWATCH_SIDE = 7,
};

static struct zoom fitting_zoom(enum world world, struct box view, struct extent room)
{
    enum { LIFE_CLOSEST = 16, LEVEL_CLOSEST = 4, GAME_CLOSEST = 112 };
    if (world == WORLD_GAME) {
        int scale = (int)MIN(room.width / view.width, room.height / view.height);
        return (struct zoom){MIN(MAX(scale, GRID_SCALE), GAME_CLOSEST), 1};
    }
    struct zoom closest = {world == WORLD_LIFE ? LIFE_CLOSEST : LEVEL_CLOSEST, 1};
    struct zoom zoom = show_zoom_to_fit(view, closest, room.width, room.height);
    bool exact = room.width >= LEGIBLE_WIDTH * 3 / 2 &&
                 show_view_fits(view, LIFE_SIZE, LIFE_SIZE_SIDE, LIFE_SIZE_SIDE);
    return zoom.shrink > 1 && exact ? LIFE_SIZE : zoom;
}

/* Shows more of the plane on both sides, where the caption would otherwise be cut. */
static struct box wide_enough(struct box view, struct zoom zoom, struct box ground)
{
    int128 wanted = (int128)(LEGIBLE_WIDTH + zoom.scale - 1) / zoom.scale * zoom.shrink;
    int64_t margin = (int64_t)MIN(MAX(wanted - view.width + 1, 0) / 2, COORDINATE_LIMIT);
    struct box wider = show_view_widened(view, margin, ground);
    return (struct box){wider.x, view.y, wider.width, view.height};
}

bool show_film_aim(struct camera *camera, const struct show_settings *settings,
                   const struct survey *survey, struct extent room, struct error *error)
{
    bool game = survey->world == WORLD_GAME, free_view = game || !settings->view.width;
    struct box view =
        free_view ? show_view_widened(survey->subject, MARGIN, survey->ground) : settings->view;
    struct zoom zoom = settings->zoom;
    if (!zoom.scale) {
        zoom = fitting_zoom(survey->world, view, room);
        if (free_view && !settings->no_caption && room.width >= LEGIBLE_WIDTH)
            view = wide_enough(view, zoom, survey->ground);
    }
    if (game)
        zoom.shrink = 1;
    return show_camera_cover(camera, view, zoom, error);
}

bool show_film_plan(struct film *film, const struct show_settings *settings,
                    const struct survey *survey, struct extent room, struct error *error)
{
    const struct camera *camera = &film->camera;
    if (!show_film_aim(&film->camera, settings, survey, room, error))
        return false;
    int scale = camera->zoom.scale, width = camera->columns * scale, height = camera->rows * scale;
    film->grid = survey->world == WORLD_LIFE && scale >= GRID_SCALE && !settings->no_grid;
    film->titled = survey->titled;
    film->dot = settings->no_caption ? 0 : width < LEGIBLE_WIDTH ? 1 : 2 + width / LIFE_SIZE_SIDE;
    film->band = film->dot *
                 (2 * BAND_PADDING - 1 + FONT_HEIGHT + (film->titled ? LINE_GAP + FONT_HEIGHT : 0));
    if (film->dot) { /* Video encoders want even sides. */
        film->band += (film->band + height) % 2;
        width += settings->zoom.scale ? 0 : width % 2;
    }
    if (!show_picture_resize(&film->picture, width, film->band + height, error))
        return false;
    show_picture_fill(&film->picture, picture_box(&film->picture), INK_PANEL);
    return true;
}

void show_film_follow(struct film *film, const struct show_settings *settings, struct box view)
{
    int width = film->picture.width, height = film->picture.height - film->band;
    struct zoom zoom = film->camera.zoom;
    if (!settings->zoom.scale)
        zoom = show_zoom_to_fit(view, zoom, width, height);
    show_camera_centre(&film->camera, view, zoom, (struct extent){width, height});
    film->grid &= zoom.scale >= GRID_SCALE;
}

/* A number that was cut short would be a wrong one, so a counter is whole or left out. */
static void write_counters(struct picture *picture, struct pen pen, const struct caption *caption)
{
    int swatch = SWATCH_SIDE * pen.size;
    for (int i = 0; i < caption->counter_count; i++) {
        const struct counter *counter = &caption->counters[i];
        int width = show_font_width(counter->label, pen.size) + show_font_width(" ", pen.size) +
                    (counter->ink ? swatch : show_font_width(counter->value, pen.size));
        int end = pen.x + width;
        if (end > picture->width)
            return;
        pen.ink = INK_LABEL;
        show_font_write(picture, &pen, counter->label, end);
        show_font_write(picture, &pen, " ", end);
        pen.ink = INK_TEXT;
        if (counter->ink)
            show_picture_fill(picture, (struct box){pen.x, pen.y, swatch, swatch}, counter->ink);
        else
            show_font_write(picture, &pen, counter->value, end);
        pen.x = end + COUNTER_GAP * pen.size;
    }
}

static void write_caption(struct film *film, const struct scene *scene)
{
    struct caption caption = show_scene_caption(scene, film->camera.zoom);
    struct picture *picture = &film->picture;
    int inset = BAND_PADDING * film->dot;
    struct pen pen = {inset + film->dot, inset, film->dot, INK_TEXT};
    show_picture_fill(picture, (struct box){0, 0, picture->width, film->band}, INK_PANEL);
    if (film->titled) {
        struct pen title_pen = pen;
        show_font_write(picture, &title_pen, caption.title, picture->width - inset);
        pen.y += (FONT_HEIGHT + LINE_GAP) * film->dot;
    }
    write_counters(picture, pen, &caption);
}

bool show_film_shoot(struct film *film, const struct scene *scene, struct error *error)
{
    int scale = film->camera.zoom.scale;
    struct picture below = {film->picture.width, film->picture.height - film->band,
                            picture_row(&film->picture, film->band), 0};
    if (film->dot)
        write_caption(film, scene);
    if (scene->world == WORLD_GAME) {
        show_paint_game(&below, &scene->game, scale);
        return true;
    }
    if (!show_paint_scene(&film->samples, scene, &film->camera, FINISH_FULL, error))
        return false;
    show_picture_magnify(&below, &film->samples, scale, film->grid);
    return true;
}

void show_film_clear(struct film *film)
{
    show_picture_clear(&film->picture);
    show_picture_clear(&film->samples);
}
