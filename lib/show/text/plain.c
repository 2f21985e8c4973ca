/* Text for a pipe or a file: plain ASCII, with each scene in a view of its own. */
#include <inttypes.h>

#include "base/text.h"
#include "show/back_end.h"
#include "show/text/sheet.h"
#include "ttt/grid.h"

/* A Life board is exact as long as a program might want it so; past that it is only for the eye. */
enum { EXACT_SIDE = 1024, LEGIBLE_SIDE = 120 };

static struct zoom fitting_zoom(const struct scene *scene, struct box view)
{
    if (scene->world == WORLD_LIFE && view_fits(view, LIFE_SIZE, EXACT_SIDE, EXACT_SIDE))
        return LIFE_SIZE;
    return zoom_to_fit(view, LIFE_SIZE, LEGIBLE_SIDE, LEGIBLE_SIDE);
}

static void write_caption(struct output *output, const struct caption *caption, struct box view,
                          struct zoom zoom)
{
    for (int i = 0; i < caption->counter_count; i++)
        output_printf(output, "%s%s=%s", i ? " " : "", caption->counters[i].label,
                      caption->counters[i].value);
    if (view.width)
        output_printf(output, " view=%" PRId64 ",%" PRId64 ",%" PRId64 "x%" PRId64, view.x, view.y,
                      view.width, view.height);
    if (zoom.scale > 1 || zoom.shrink > 1)
        output_printf(output, " scale=%s", zoom_text(zoom).text);
    if (*caption->title) {
        char title[TITLE_ROOM];
        text_make_plain(title, sizeof title, caption->title, true);
        output_printf(output, " title=%s", title);
    }
    output_char(output, '\n');
}

static void write_row(struct output *output, const struct glyph *glyphs, int count)
{
    while (count > 0 && glyphs[count - 1].character == ' ')
        count--;
    for (int done = 0; done < count; done += OUTPUT_RESERVE_LIMIT) {
        size_t size = (size_t)MIN(count - done, OUTPUT_RESERVE_LIMIT);
        char *text = output_reserve(output, size);
        for (size_t i = 0; i < size; i++)
            text[i] = (char)glyphs++->character;
        output_advance(output, size);
    }
    output_char(output, '\n');
}

static bool draw(struct stage *stage, struct scene *scene, struct error *error)
{
    const struct show_settings *settings = stage->settings;
    struct sheet *sheet = stage->state;
    if (scene->world == WORLD_GAME) {
        ttt_grid_write(stage->output, &scene->game.game, scene->game.board);
        return true;
    }
    struct box view = settings->view.width ? settings->view : scene_subject(scene);
    struct zoom zoom = settings->zoom.scale ? settings->zoom : fitting_zoom(scene, view);
    bool tall = scene->world == WORLD_LEMMINGS && zoom.shrink > 1;
    struct camera camera;
    if (!camera_cover(&camera, view, zoom, error) ||
        !sheet_draw(sheet, scene, &camera, tall ? LETTERING_TALL_ASCII : LETTERING_ASCII, error))
        return false;
    if (!settings->no_caption)
        write_caption(stage->output, &scene->caption, camera_view(&camera), zoom);
    for (int row = 0; row < sheet->rows; row++)
        write_row(stage->output, sheet_row(sheet, row), sheet->columns);
    return true;
}

static void release(void *sheet)
{
    sheet_clear(sheet);
}

const struct back_end plain_back_end = {
    .name = "text",
    .extensions = {"txt"},
    .state_size = sizeof(struct sheet),
    .draw = draw,
    .release = release,
};
