/* One HTML page with its animation inside. The boards are all painted here, and the page's scripts
 * lay their deltas over each other. Only ids and trails are drawn there, to suit its zoom. */
#include <string.h>

#include "show/html/data.h"
#include "show/image/raster.h"
#include "show/paint/paint.h"

enum { KEY_INTERVAL = 50 }; /* A picture this often is whole, so that the slider is quick. */

static const unsigned char page[] = {
#include "show/html/page.html.inc"
    0};

static const unsigned char style[] = {
#include "show/html/page.css.inc"
    0};

static const unsigned char scripts[] = {
#include "show/html/picture.js.inc"
    '\n',
#include "show/html/view.js.inc"
    '\n',
#include "show/html/level.js.inc"
    '\n',
#include "show/html/pointer.js.inc"
    '\n',
#include "show/html/controls.js.inc"
    0};

static const struct show_size room = {2048, 2048};

struct html_writer {
    struct show_camera camera;
    struct show_picture picture;
    bool bare_around; /* The picture is of Life, and all dead but for `lit`. */
    struct box lit;
    struct box touched; /* by the last painting */
    struct show_delta delta;
    char title[TITLE_ROOM], notes[NOTES_ROOM]; /* the last that were written */
    struct show_run_position latest;
    const char *rest_of_page;
};

/* Writes the page up to a placeholder, and skips that. */
static void copy_page_to(struct show_renderer *renderer, const char *placeholder)
{
    struct html_writer *html = renderer->state;
    const char *from = html->rest_of_page ? html->rest_of_page : (const char *)page;
    const char *end = strstr(from, placeholder);
    output_write(renderer->output, from, (size_t)(end - from));
    html->rest_of_page = end + strlen(placeholder);
}

/* The page does its own magnifying, so it gets one pixel a sample. A diagram is drawn large. */
static bool choose_camera(struct show_renderer *renderer, struct error *error)
{
    enum { GAME_SCALE = 224, GAME_SIDE = 1100, PLOT_SCALE = 3 };
    struct html_writer *html = renderer->state;
    const struct show_summary *summary = &renderer->summary;
    struct show_settings settings = *renderer->settings;
    settings.no_caption = true;
    if (show_world_has_cells(summary->world)) {
        settings.zoom.scale = MIN(settings.zoom.scale, 1);
    } else if (!settings.zoom.scale) {
        int side = (int)MAX(summary->area.width, summary->area.height);
        int scale = summary->world == WORLD_PLOT ? PLOT_SCALE : MIN(GAME_SCALE, GAME_SIDE / side);
        settings.zoom = (struct show_zoom){scale, 1};
    }
    return show_choose_camera(&html->camera, &settings, summary, room, error);
}

static bool paint_afresh(struct html_writer *html, const struct show_scene *scene,
                         struct error *error)
{
    const struct show_camera *camera = &html->camera;
    int scale = camera->zoom.scale;
    if (show_world_has_cells(scene->world))
        return show_paint_scene(&html->picture, scene, camera, DETAIL_FULL, error);
    if (!show_picture_resize(&html->picture, camera->columns * scale, camera->rows * scale, error))
        return false;
    show_paint_diagram(&html->picture, scene, scale);
    return true;
}

/* A small pattern that travels far has a large view, so only its own box is painted again. */
static bool paint(struct html_writer *html, const struct show_scene *scene, struct error *error)
{
    const struct show_camera *camera = &html->camera;
    struct box all = {0, 0, camera->columns, camera->rows}, was_lit = html->lit;
    bool was_bare = html->bare_around;
    html->bare_around = scene->world == WORLD_LIFE && !scene->states &&
                        box_encloses(show_camera_samples(camera, scene->area), all);
    if (html->bare_around)
        html->lit = show_camera_samples(camera, cells_bounds(scene->cells));
    if (was_bare && html->bare_around) {
        html->touched = box_union(was_lit, html->lit);
        show_picture_fill(&html->picture, was_lit, INK_DEAD);
        return show_paint_cells(&html->picture, scene->cells, camera, INK_LIVE, error);
    }
    bool ok = paint_afresh(html, scene, error);
    html->touched = show_picture_box(&html->picture);
    return ok;
}

/* A text stands only where it changes, and in each key frame. */
static const char *if_new(const char *text, char *last, bool key)
{
    if (!key && strcmp(text, last) == 0)
        return NULL;
    return memcpy(last, text, strlen(text) + 1);
}

static bool draw(struct show_renderer *renderer, struct show_scene *scene, struct error *error)
{
    struct html_writer *html = renderer->state;
    bool key = renderer->drawn % KEY_INTERVAL == 0;
    int ink_bits = show_ink_bits(renderer);
    if ((!renderer->drawn && !choose_camera(renderer, error)) || !paint(html, scene, error) ||
        !(key ? show_delta_key_frame(&html->delta, &html->picture, ink_bits, error)
              : show_delta_next(&html->delta, &html->picture, html->touched, ink_bits, error)))
        return false;
    struct show_page_frame frame = {
        .scene = scene,
        .camera = &html->camera,
        .picture = &html->picture,
        .delta = &html->delta,
        .key = key,
        .restart = !show_scene_follows(scene, html->latest),
        .new_title = if_new(scene->caption.title, html->title, key),
        .new_notes = if_new(scene->notes ? scene->notes : "", html->notes, key),
    };
    html->latest = scene->position;
    if (!renderer->drawn) {
        copy_page_to(renderer, "@page.css\n");
        output_text(renderer->output, (const char *)style);
        copy_page_to(renderer, "@data");
        show_page_begin_data(renderer, &frame);
    }
    show_page_write_frame(renderer, &frame);
    return true;
}

static void finish(struct show_renderer *renderer)
{
    const struct html_writer *html = renderer->state;
    show_page_end_data(renderer);
    copy_page_to(renderer, "@scripts\n");
    output_text(renderer->output, (const char *)scripts);
    output_text(renderer->output, html->rest_of_page);
}

static void release(void *state)
{
    struct html_writer *html = state;
    show_picture_clear(&html->picture);
    show_delta_clear(&html->delta);
}

const struct show_back_end show_html_back_end = {
    .name = "html",
    .extensions = {"html", "htm"},
    .two_pass = true,
    .state_size = sizeof(struct html_writer),
    .draw = draw,
    .finish = finish,
    .release = release,
};
