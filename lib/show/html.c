/* One page with its film inside. The painting is all done here; the script of page.html only lays
 * patches over each other, and its types describe the JSON that this file writes. */
#include <string.h>

#include "base/json.h"
#include "show/image/film.h"
#include "show/image/patch.h"
#include "show/paint/paint.h"

enum { KEY_INTERVAL = 50 }; /* A picture this often is whole, so that the slider is quick. */

static const unsigned char page[] = {
#include "show/page.html.inc"
    0};
static const char film_marker[] = "{\"the film\": \"goes here\"}";

static const struct extent room = {2048, 2048};

struct html {
    struct camera camera;
    struct picture picture;
    bool bare_around; /* The picture is of Life, and all dead but for `lit`. */
    struct box lit;
    struct box touched; /* by the last painting */
    struct patch patch;
    char title[TITLE_ROOM], notes[NOTES_ROOM]; /* the last that were written */
};

static const char *film_place(void)
{
    return strstr((const char *)page, film_marker);
}

static void write_base64(struct output *output, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t done = 0; done < size; done += 3) {
        size_t count = MIN(size - done, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)bytes[done + i] << (16 - 8 * i);
        char *text = bt_output_reserve(output, 4);
        for (size_t i = 0; i < 4; i++)
            text[i] = digits[group >> (18 - 6 * i) & 63];
        bt_output_advance(output, count + 1);
    }
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void write_palette(struct stage *stage, int ink_bits)
{
    output_text(stage->output, "\"palette\":[");
    for (int ink = 0; ink < 1 << ink_bits; ink++) {
        struct colour colour = stage->palette.colours[ink];
        bt_output_printf(stage->output, "%s\"#%02x%02x%02x\"", ink ? "," : "", colour.red,
                         colour.green, colour.blue);
    }
    bt_output_printf(stage->output,
                     "],\n\"inks\":{\"none\":%d,\"page\":%d,\"panel\":%d,\"text\":%d,\"label\":%d,"
                     "\"grid\":%d,\"dead\":%d,\"live\":%d},\n",
                     INK_NONE, INK_GUTTER, INK_PANEL, INK_TEXT, INK_LABEL, INK_GRID, INK_DEAD,
                     INK_LIVE);
}

static void write_heading(struct stage *stage)
{
    const struct html *html = stage->state;
    const struct show_settings *settings = stage->settings;
    const struct survey *survey = &stage->survey;
    bool game = survey->world == WORLD_GAME, life = survey->world == WORLD_LIFE;
    output_write(stage->output, page, (size_t)(film_place() - (const char *)page));
    bt_output_printf(stage->output,
                     "{\"width\":%d,\"height\":%d,\"scale\":%d,"
                     "\"fps\":%g,\"smooth\":%s,\"life\":%s,\"grid\":%s,\"captions\":%s,\n",
                     html->picture.width, html->picture.height,
                     game ? !!settings->zoom.scale : settings->zoom.scale,
                     show_stage_fps(stage, survey->world, survey->one_run), truth(game),
                     truth(life), truth(life && !settings->no_grid), truth(!settings->no_caption));
    write_palette(stage, show_world_ink_bits(survey->world));
    output_text(stage->output, "\"shots\":[\n");
}

/* A text stands only where it changes, and in each whole picture. */
static void write_news(struct output *output, const char *key, const char *text, char *last,
                       bool whole)
{
    if (!whole && strcmp(text, last) == 0)
        return;
    memcpy(last, text, strlen(text) + 1);
    bt_output_printf(output, "\"%s\":", key);
    bt_json_write_text(output, text);
    bt_output_char(output, ',');
}

static void write_shot(struct stage *stage, const struct scene *scene, bool whole)
{
    struct html *html = stage->state;
    struct output *output = stage->output;
    struct caption caption = show_scene_caption(scene, html->camera.zoom);
    struct box box = html->patch.box;
    bt_output_printf(output, "%s{%s", stage->drawn ? ",\n" : "", whole ? "\"whole\":true," : "");
    write_news(output, "title", caption.title, html->title, whole);
    write_news(output, "notes", scene->notes ? scene->notes : "", html->notes, whole);
    output_text(output, "\"counters\":{");
    for (int i = 0; i < caption.counter_count; i++) {
        const struct counter *counter = &caption.counters[i];
        bt_output_printf(output, "%s\"%s\":", i ? "," : "", counter->label);
        if (counter->ink)
            bt_output_printf(output, "%d", counter->ink);
        else
            bt_json_write_text(output, counter->value);
    }
    bt_output_printf(output, "},\"box\":[%d,%d,%d,%d],\"lzw\":\"", (int)box.x, (int)box.y,
                     (int)box.width, (int)box.height);
    write_base64(output, html->patch.lzw.bytes, html->patch.lzw.size);
    output_text(output, "\"}");
}

/* The page does its own magnifying, so it gets one pixel a sample. A game is drawn large. */
static bool aim(struct stage *stage, struct error *error)
{
    enum { GAME_SCALE = 224 };
    struct html *html = stage->state;
    struct show_settings settings = *stage->settings;
    settings.no_caption = true;
    if (stage->survey.world == WORLD_GAME && !settings.zoom.scale)
        settings.zoom = (struct zoom){GAME_SCALE, 1};
    else if (stage->survey.world != WORLD_GAME && settings.zoom.scale)
        settings.zoom.scale = 1;
    return show_film_aim(&html->camera, &settings, &stage->survey, room, error);
}

static bool paint_afresh(struct html *html, const struct scene *scene, struct error *error)
{
    const struct camera *camera = &html->camera;
    int scale = camera->zoom.scale;
    if (scene->world != WORLD_GAME)
        return show_paint_scene(&html->picture, scene, camera, FINISH_FULL, error);
    if (!show_picture_resize(&html->picture, camera->columns * scale, camera->rows * scale, error))
        return false;
    show_paint_game(&html->picture, &scene->game, scale);
    return true;
}

/* A small pattern that travels far has a large view, so only its own box is painted again. */
static bool paint(struct html *html, const struct scene *scene, struct error *error)
{
    const struct camera *camera = &html->camera;
    struct box all = {0, 0, camera->columns, camera->rows}, was_lit = html->lit;
    bool was_bare = html->bare_around;
    html->bare_around =
        scene->world == WORLD_LIFE && box_encloses(show_camera_samples(camera, scene->ground), all);
    if (html->bare_around)
        html->lit = show_camera_samples(camera, cells_bounds(scene->cells));
    if (was_bare && html->bare_around) {
        html->touched = box_union(was_lit, html->lit);
        show_picture_fill(&html->picture, was_lit, INK_DEAD);
        return show_paint_cells(&html->picture, scene->cells, camera, INK_LIVE, error);
    }
    bool ok = paint_afresh(html, scene, error);
    html->touched = picture_box(&html->picture);
    return ok;
}

static bool draw(struct stage *stage, struct scene *scene, struct error *error)
{
    struct html *html = stage->state;
    bool whole = stage->drawn % KEY_INTERVAL == 0;
    int ink_bits = show_world_ink_bits(scene->world);
    if ((!stage->drawn && !aim(stage, error)) || !paint(html, scene, error) ||
        !(whole ? show_patch_make_whole(&html->patch, &html->picture, ink_bits, error)
                : show_patch_make(&html->patch, &html->picture, html->touched, ink_bits, error)))
        return false;
    if (!stage->drawn)
        write_heading(stage);
    write_shot(stage, scene, whole);
    return true;
}

static void finish(struct stage *stage)
{
    output_text(stage->output, "]}");
    output_text(stage->output, film_place() + strlen(film_marker));
}

static void release(void *state)
{
    struct html *html = state;
    show_picture_clear(&html->picture);
    show_patch_clear(&html->patch);
}

const struct back_end show_html_back_end = {
    .name = "html",
    .extensions = {"html", "htm"},
    .plans_ahead = true,
    .state_size = sizeof(struct html),
    .draw = draw,
    .finish = finish,
    .release = release,
};
