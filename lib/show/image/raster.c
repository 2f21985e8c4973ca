#include "show/image/raster.h"

#include "show/paint/font.h"
#include "show/paint/paint.h"

enum {
    ACTUAL_SIZE_SIDE = 2048, /* Up to this, a picture outgrows its room rather than lose detail. */
    LEGIBLE_WIDTH = 320,     /* for a caption in large letters */
    GRID_SCALE = 6,
    MARGIN = 2,
    BAND_PADDING = 3, /* in dots, as are the next two */
    LINE_GAP = 2,
    COUNTER_GAP = 7,
};

static struct show_zoom fitting_zoom(enum show_world world, struct box view, struct show_size room)
{
    enum { LIFE_CLOSEST = 16, LEVEL_CLOSEST = 4, GAME_CLOSEST = 112, PLOT_SCALE = 2 };
    if (world == WORLD_PLOT)
        return (struct show_zoom){PLOT_SCALE, 1};
    if (world == WORLD_GAME) {
        int scale = (int)MIN(room.width / view.width, room.height / view.height);
        return (struct show_zoom){MIN(MAX(scale, GRID_SCALE), GAME_CLOSEST), 1};
    }
    struct show_zoom closest = {world == WORLD_LIFE ? LIFE_CLOSEST : LEVEL_CLOSEST, 1};
    struct show_zoom zoom = show_zoom_to_fit(view, closest, room.width, room.height);
    bool exact = room.width >= LEGIBLE_WIDTH * 3 / 2 &&
                 show_view_fits(view, ACTUAL_SIZE, ACTUAL_SIZE_SIDE, ACTUAL_SIZE_SIDE);
    return zoom.shrink > 1 && exact ? ACTUAL_SIZE : zoom;
}

/* Shows more of the plane on both sides, where the caption would otherwise be cut. */
static struct box wide_enough(struct box view, struct show_zoom zoom, struct box area)
{
    int128 wanted = (int128)(LEGIBLE_WIDTH + zoom.scale - 1) / zoom.scale * zoom.shrink;
    int64_t margin = (int64_t)MIN(MAX(wanted - view.width + 1, 0) / 2, COORDINATE_LIMIT);
    struct box wider = show_view_widened(view, margin, area);
    return (struct box){wider.x, view.y, wider.width, view.height};
}

bool show_choose_camera(struct show_camera *camera, const struct show_settings *settings,
                        const struct show_summary *summary, struct show_size room,
                        struct error *error)
{
    bool diagram = !show_world_has_cells(summary->world),
         free_view = diagram || !settings->view.width;
    struct box view =
        free_view ? show_view_widened(summary->bounds, MARGIN, summary->area) : settings->view;
    struct show_zoom zoom = settings->zoom;
    if (!zoom.scale) {
        zoom = fitting_zoom(summary->world, view, room);
        if (free_view && !settings->no_caption && room.width >= LEGIBLE_WIDTH)
            view = wide_enough(view, zoom, summary->area);
    }
    if (diagram)
        zoom.shrink = 1;
    return show_camera_cover(camera, view, zoom, error);
}

int show_font_scale_for_width(int width)
{
    return width < LEGIBLE_WIDTH ? 1 : 2 + width / ACTUAL_SIZE_SIDE;
}

bool show_raster_plan(struct show_raster *raster, const struct show_settings *settings,
                      const struct show_summary *summary, struct show_size room,
                      struct error *error)
{
    const struct show_camera *camera = &raster->camera;
    if (!show_choose_camera(&raster->camera, settings, summary, room, error))
        return false;
    int scale = camera->zoom.scale, width = camera->columns * scale;
    int lines = FONT_HEIGHT + (summary->titled ? LINE_GAP + FONT_HEIGHT : 0);
    raster->grid_lines = summary->world == WORLD_LIFE && scale >= GRID_SCALE && !settings->no_grid;
    raster->titled = summary->titled;
    raster->font_scale = show_font_scale_for_width(width);
    raster->scene_height = camera->rows * scale;
    raster->caption_height =
        settings->no_caption ? 0 : raster->font_scale * (2 * BAND_PADDING - 1 + lines);
    if (raster->caption_height) { /* Video encoders want even sides. */
        raster->caption_height += (raster->caption_height + raster->scene_height) % 2;
        width += settings->zoom.scale ? 0 : width % 2;
    }
    int legend_top = raster->caption_height + raster->scene_height;
    int legend_scale = show_legend_font_scale(&summary->legend, width, raster->font_scale);
    int legend_height = show_legend_height(&summary->legend, width, legend_scale);
    if (!show_picture_resize(&raster->picture, width, legend_top + legend_height, error))
        return false;
    struct show_picture band = show_picture_rows(&raster->picture, legend_top, legend_height);
    show_picture_fill(&raster->picture, show_picture_box(&raster->picture), INK_PANEL);
    show_paint_legend(&band, &summary->legend, legend_scale);
    return true;
}

void show_raster_follow(struct show_raster *raster, const struct show_settings *settings,
                        struct box view)
{
    struct show_size pixels = {raster->picture.width, raster->scene_height};
    struct show_zoom zoom = raster->camera.zoom;
    if (!settings->zoom.scale)
        zoom = show_zoom_to_fit(view, zoom, pixels.width, pixels.height);
    show_camera_centre(&raster->camera, view, zoom, pixels);
    raster->grid_lines &= zoom.scale >= GRID_SCALE;
}

/* A number that was cut short would be a wrong one, so a counter is whole or left out. */
static void write_counters(struct show_picture *picture, struct show_pen pen,
                           const struct show_caption *caption)
{
    for (int i = 0; i < caption->counter_count; i++) {
        const struct show_counter *counter = &caption->counters[i];
        int end = pen.x + show_font_width(counter->label, pen.size) +
                  show_font_width(" ", pen.size) + show_font_width(counter->value, pen.size);
        if (end > picture->width)
            return;
        pen.ink = INK_LABEL;
        show_font_write(picture, &pen, counter->label, end);
        show_font_write(picture, &pen, " ", end);
        pen.ink = INK_TEXT;
        show_font_write(picture, &pen, counter->value, end);
        pen.x = end + COUNTER_GAP * pen.size;
    }
}

static void write_caption(struct show_raster *raster, const struct show_scene *scene)
{
    struct show_caption caption = show_scene_caption(scene, raster->camera.zoom);
    struct show_picture band = show_picture_rows(&raster->picture, 0, raster->caption_height);
    int inset = BAND_PADDING * raster->font_scale;
    struct show_pen pen = {inset + raster->font_scale, inset, raster->font_scale, INK_TEXT};
    show_picture_fill(&band, show_picture_box(&band), INK_PANEL);
    if (raster->titled) {
        struct show_pen title_pen = pen;
        show_font_write(&band, &title_pen, caption.title, band.width - inset);
        pen.y += (FONT_HEIGHT + LINE_GAP) * raster->font_scale;
    }
    write_counters(&band, pen, &caption);
}

bool show_raster_draw(struct show_raster *raster, const struct show_scene *scene,
                      struct error *error)
{
    int scale = raster->camera.zoom.scale;
    uint8_t grid_ink = scene->states ? scene->states->grid_ink : INK_GRID;
    struct show_picture middle =
        show_picture_rows(&raster->picture, raster->caption_height, raster->scene_height);
    if (raster->caption_height)
        write_caption(raster, scene);
    if (!show_world_has_cells(scene->world)) {
        show_paint_diagram(&middle, scene, scale);
        return true;
    }
    if (!show_paint_scene(&raster->samples, scene, &raster->camera, DETAIL_FULL, error))
        return false;
    show_picture_magnify(&middle, &raster->samples, scale,
                         raster->grid_lines ? grid_ink : INK_NONE);
    if (scene->ids || scene->trails) {
        /* A column that was added to make the width even is not painted with the rest. */
        int covered = MIN(raster->camera.columns * scale, middle.width);
        show_picture_fill(&middle, (struct box){covered, 0, 1, middle.height}, INK_PANEL);
        show_paint_overlay(&middle, scene, &raster->camera);
    }
    return true;
}

void show_raster_clear(struct show_raster *raster)
{
    show_picture_clear(&raster->picture);
    show_picture_clear(&raster->samples);
}
