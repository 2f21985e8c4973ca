/* Text for a pipe or a file: plain ASCII, with each scene in a view of its own. */
#include <inttypes.h>

#include "base/text.h"
#include "show/back_end.h"
#include "show/text/glyph_grid.h"

/* A Life board is exact as long as a program might want it so; past that it is only for the eye. */
enum { EXACT_SIDE = 1024, LEGIBLE_SIDE = 120, PAGE_WIDTH = 79, PLOT_HEIGHT = 25 };

static struct show_zoom fitting_zoom(const struct show_scene *scene, struct box view)
{
    if (scene->world == WORLD_LIFE && show_view_fits(view, ACTUAL_SIZE, EXACT_SIDE, EXACT_SIDE))
        return ACTUAL_SIZE;
    return show_zoom_to_fit(view, ACTUAL_SIZE, LEGIBLE_SIDE, LEGIBLE_SIDE);
}

static void write_caption(struct output *output, const struct show_caption *caption,
                          struct box view, struct show_zoom zoom)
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

static void write_row(struct output *output, const struct show_glyph *glyphs, int count)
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

static void write_rows(struct output *output, const struct show_glyph_grid *grid)
{
    for (int row = 0; row < grid->rows; row++)
        write_row(output, show_grid_row(grid, row), grid->columns);
}

static bool draw_cells(struct show_renderer *renderer, const struct show_scene *scene,
                       struct error *error)
{
    const struct show_settings *settings = renderer->settings;
    struct box view = settings->view.width ? settings->view : show_scene_bounds(scene);
    struct show_zoom zoom = settings->zoom.scale ? settings->zoom : fitting_zoom(scene, view);
    bool tall = scene->world == WORLD_LEMMINGS && zoom.shrink > 1;
    struct show_camera camera;
    if (!show_camera_cover(&camera, view, zoom, error) ||
        !show_grid_draw(renderer->state, scene, &camera,
                        tall ? GLYPH_MODE_TALL_ASCII : GLYPH_MODE_ASCII, error))
        return false;
    if (!settings->no_caption)
        write_caption(renderer->output, &scene->caption, show_camera_view(&camera), zoom);
    return true;
}

static bool draw_diagram(struct show_renderer *renderer, const struct show_scene *scene,
                         struct error *error)
{
    if (scene->game) {
        bt_output_printf(renderer->output, "board=%s\n",
                         ttt_hex_text(scene->game->record.board).text);
        return show_grid_game(renderer->state, scene->game, STYLE_PLAIN, error);
    }
    if (!renderer->settings->no_caption)
        write_caption(renderer->output, &scene->caption, (struct box){0}, ACTUAL_SIZE);
    return show_grid_plot(renderer->state, &scene->plot,
                          (struct show_size){PAGE_WIDTH, PLOT_HEIGHT}, STYLE_PLAIN, error);
}

/* Programs read the bare rows of boards and frames, so those get a legend only on request. */
static bool draw_legend(struct show_renderer *renderer, const struct show_scene *scene,
                        struct error *error)
{
    if (!renderer->settings->legend && !scene->unplayed && !scene->ids && !scene->trails &&
        scene->world != WORLD_PLOT)
        return true;
    struct show_legend legend = {0};
    show_legend_add(&legend, scene, renderer->settings, false);
    if (!show_grid_legend(renderer->state, &legend, PAGE_WIDTH, STYLE_PLAIN, error))
        return false;
    write_rows(renderer->output, renderer->state);
    return true;
}

static bool draw(struct show_renderer *renderer, struct show_scene *scene, struct error *error)
{
    if (!show_prepare(renderer, scene, error) ||
        !(show_world_has_cells(scene->world) ? draw_cells : draw_diagram)(renderer, scene, error))
        return false;
    write_rows(renderer->output, renderer->state);
    return draw_legend(renderer, scene, error);
}

static void release(void *grid)
{
    show_grid_clear(grid);
}

const struct show_back_end show_plain_back_end = {
    .name = "text",
    .extensions = {"txt"},
    .state_size = sizeof(struct show_glyph_grid),
    .draw = draw,
    .release = release,
};
