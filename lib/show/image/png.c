/* One PNG picture with a palette. Several scenes become a contact sheet, which is made and
 * compressed a row of tiles at a time. */
#include <string.h>

#include "base/image/png_write.h"
#include "show/image/raster.h"

enum { TILE_LIMIT = 1024, GUTTER = 8 };

struct png_sheet_writer {
    struct show_raster raster;
    int across;                /* tiles in a row */
    int gutter;                /* around each */
    struct show_picture strip; /* a row of tiles and the gutter below them */
    struct show_picture legend;
    struct bt_png_writer *writer;
};

static void write_rows(struct show_renderer *renderer, const struct show_picture *picture,
                       int count)
{
    const struct png_sheet_writer *png = renderer->state;
    bt_png_write_rows(png->writer, picture->inks, count);
}

static bool paint_sheet_legend(struct png_sheet_writer *png, const struct show_legend *legend,
                               int width, struct error *error)
{
    int font_scale = show_legend_font_scale(legend, width, show_font_scale_for_width(width));
    if (!show_picture_resize(&png->legend, width, show_legend_height(legend, width, font_scale),
                             error))
        return false;
    show_paint_legend(&png->legend, legend, font_scale);
    return true;
}

static bool begin(struct show_renderer *renderer, struct error *error)
{
    struct png_sheet_writer *png = renderer->state;
    const struct show_picture *tile = &png->raster.picture;
    int count = (int)renderer->summary.count, across = 1;
    while (across * across < count)
        across++;
    int side = MAX(1440 / across, 160), down = (count + across - 1) / across;
    struct show_size room =
        count == 1 ? (struct show_size){1024, 768} : (struct show_size){side, side};
    struct show_summary summary = renderer->summary;
    if (count > 1) /* A contact sheet has one legend for all its tiles. */
        summary.legend.count = 0;
    if (!show_raster_plan(&png->raster, renderer->settings, &summary, room, error))
        return false;
    png->across = across;
    png->gutter = count > 1 ? GUTTER : 0;
    int width = across * (tile->width + png->gutter) + png->gutter;
    int height = down * (tile->height + png->gutter) + png->gutter;
    if (count > 1 && (!paint_sheet_legend(png, &renderer->summary.legend, width, error) ||
                      !show_picture_size_check(width, height += png->legend.height, error) ||
                      !show_picture_resize(&png->strip, width, tile->height + GUTTER, error)))
        return false;
    const struct bt_png_header header = {.width = width,
                                         .height = height,
                                         .palette = renderer->palette.colours,
                                         .colours = (size_t)1 << show_ink_bits(renderer)};
    if (!(png->writer = bt_png_writer_new(renderer->output, &header, error)))
        return false;
    show_picture_fill(&png->strip, show_picture_box(&png->strip), INK_GUTTER);
    write_rows(renderer, &png->strip, png->gutter);
    return true;
}

static void add_tile(struct show_renderer *renderer)
{
    struct png_sheet_writer *png = renderer->state;
    const struct show_picture *tile = &png->raster.picture;
    int place = (int)renderer->drawn % png->across, x = GUTTER + place * (tile->width + GUTTER);
    for (int y = 0; y < tile->height; y++)
        memcpy(show_picture_row(&png->strip, y) + x, show_picture_row(tile, y),
               (size_t)tile->width);
    if (place + 1 == png->across || renderer->drawn + 1 == renderer->summary.count) {
        write_rows(renderer, &png->strip, png->strip.height);
        show_picture_fill(&png->strip, show_picture_box(&png->strip), INK_GUTTER);
    }
}

static bool draw(struct show_renderer *renderer, struct show_scene *scene, struct error *error)
{
    struct png_sheet_writer *png = renderer->state;
    if ((!renderer->drawn && !begin(renderer, error)) || !show_prepare(renderer, scene, error) ||
        !show_raster_draw(&png->raster, scene, error))
        return false;
    if (png->gutter)
        add_tile(renderer);
    else
        write_rows(renderer, &png->raster.picture, png->raster.picture.height);
    return true;
}

static void finish(struct show_renderer *renderer)
{
    struct png_sheet_writer *png = renderer->state;
    write_rows(renderer, &png->legend, png->legend.height);
    bt_png_write_end(png->writer);
}

static void release(void *state)
{
    struct png_sheet_writer *png = state;
    bt_png_writer_free(png->writer);
    show_raster_clear(&png->raster);
    show_picture_clear(&png->strip);
    show_picture_clear(&png->legend);
}

const struct show_back_end show_png_back_end = {
    .name = "png",
    .extensions = {"png"},
    .binary = true,
    .two_pass = true,
    .scene_limit = TILE_LIMIT,
    .state_size = sizeof(struct png_sheet_writer),
    .draw = draw,
    .finish = finish,
    .release = release,
};
