/* Text for a pipe or a file: plain ASCII, with each scene in a view of its own. */
#include <inttypes.h>

#include "base/text.h"
#include "show/back_end.h"
#include "show/text/sheet.h"
#include "ttt/game/grid.h"

/* A Life board is exact as long as a program might want it so; past that it is only for the eye. */
enum { EXACT_SIDE = 1024, LEGIBLE_SIDE = 120 };

static struct zoom fitting_zoom(const struct scene *scene, struct box view)
{
    if (scene->world == WORLD_LIFE && show_view_fits(view, LIFE_SIZE, EXACT_SIDE, EXACT_SIDE))
        return LIFE_SIZE;
    return show_zoom_to_fit(view, LIFE_SIZE, LEGIBLE_SIDE, LEGIBLE_SIDE);
}

static void write_caption(struct output *output, const struct caption *caption, struct box view,
                          struct zoom zoom)
{
    for (int i = 0; i < caption->counter_count; i++)
        bt_output_printf(output, "%s%s=%s", i ? " " : "", caption->counters[i].label,
                         caption->counters[i].value);
    if (view.width)
        bt_output_printf(output, " view=%" PRId64 ",%" PRId64 ",%" PRId64 "x%" PRId64, view.x,
                         view.y, view.width, view.height);
    if (zoom.scale > 1 || zoom.shrink > 1)
        bt_output_printf(output, " scale=%s", show_zoom_text(zoom).text);
    if (*caption->title) {
        char title[TITLE_ROOM];
        bt_text_make_plain(title, sizeof title, caption->title, true);
        bt_output_printf(output, " title=%s", title);
    }
    bt_output_char(output, '\n');
}

static void write_row(struct output *output, const struct glyph *glyphs, int count)
{
    while (count > 0 && glyphs[count - 1].character == ' ')
        count--;
    for (int done = 0; done < count; done += OUTPUT_RESERVE_LIMIT) {
        size_t size = (size_t)MIN(count - done, OUTPUT_RESERVE_LIMIT);
        char *text = bt_output_reserve(output, size);
        for (size_t i = 0; i < size; i++)
            text[i] = (char)glyphs++->character;
        bt_output_advance(output, size);
    }
    bt_output_char(output, '\n');
}

static bool draw(struct stage *stage, struct scene *scene, struct error *error)
{
    const struct show_settings *settings = stage->settings;
    struct sheet *sheet = stage->state;
    if (scene->world == WORLD_GAME) {
        ttt_grid_write(stage->output, &scene->game.game, scene->game.board);
        return true;
    }
    struct box view = settings->view.width ? settings->view : show_scene_subject(scene);
    struct zoom zoom = settings->zoom.scale ? settings->zoom : fitting_zoom(scene, view);
    bool tall = scene->world == WORLD_LEMMINGS && zoom.shrink > 1;
    struct camera camera;
    if (!show_camera_cover(&camera, view, zoom, error) ||
        !show_sheet_draw(sheet, scene, &camera, tall ? LETTERING_TALL_ASCII : LETTERING_ASCII,
                         error))
        return false;
    if (!settings->no_caption)
        write_caption(stage->output, &scene->caption, show_camera_view(&camera), zoom);
    for (int row = 0; row < sheet->rows; row++)
        write_row(stage->output, sheet_row(sheet, row), sheet->columns);
    return true;
}

static void release(void *sheet)
{
    show_sheet_clear(sheet);
}

const struct back_end show_plain_back_end = {
    .name = "text",
    .extensions = {"txt"},
    .state_size = sizeof(struct sheet),
    .draw = draw,
    .release = release,
};
