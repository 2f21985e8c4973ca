/* One PNG picture with a palette. Several scenes become a contact sheet, which is made and
 * compressed a row of tiles at a time. */
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "show/image/raster.h"

enum { TILE_LIMIT = 1024, GUTTER = 8, CHUNK_ROOM = 1 << 15 };
enum { FILTER_NONE = 0, FILTER_UP = 2, COLOUR_TYPE_PALETTE = 3 };

struct png_sheet_writer {
    struct show_raster raster;
    int across;                /* tiles in a row */
    int gutter;                /* around each */
    struct show_picture strip; /* a row of tiles and the gutter below them */
    struct show_picture legend;
    z_stream stream;
    uint8_t chunk[CHUNK_ROOM];
};

static void store_32(uint8_t *bytes, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void write_chunk(struct output *output, const char *type, const void *data, size_t size)
{
    uint8_t length[4], sum[4];
    store_32(length, (uint32_t)size);
    store_32(sum, (uint32_t)crc32(crc32(0, (const Bytef *)type, 4), data, (uInt)size));
    output_write(output, length, sizeof length);
    output_text(output, type);
    output_write(output, data, size);
    output_write(output, sum, sizeof sum);
}

static void compress_bytes(struct show_renderer *renderer, const uint8_t *bytes, int size,
                           int flush)
{
    struct png_sheet_writer *png = renderer->state;
    z_stream *stream = &png->stream;
    stream->next_in = bytes;
    stream->avail_in = (uInt)size;
    for (bool ended = false; flush == Z_FINISH ? !ended : stream->avail_in > 0;) {
        ended = deflate(stream, flush) == Z_STREAM_END;
        if (ended || !stream->avail_out) {
            write_chunk(renderer->output, "IDAT", png->chunk, CHUNK_ROOM - stream->avail_out);
            stream->next_out = png->chunk;
            stream->avail_out = CHUNK_ROOM;
        }
    }
}

/* A row like the one above it goes as their difference, which is all zeros. */
static void write_rows(struct show_renderer *renderer, const struct show_picture *picture,
                       int count)
{
    static const uint8_t zeros[PICTURE_SIDE_LIMIT + 1];
    for (int y = 0; y < count; y++) {
        const uint8_t *row = show_picture_row(picture, y);
        bool again = y > 0 && memcmp(row, row - picture->width, (size_t)picture->width) == 0;
        compress_bytes(renderer, &(uint8_t){again ? FILTER_UP : FILTER_NONE}, 1, Z_NO_FLUSH);
        compress_bytes(renderer, again ? zeros : row, picture->width, Z_NO_FLUSH);
    }
}

static void write_heading(struct show_renderer *renderer, int width, int height)
{
    uint8_t header[13] = {[8] = 8, [9] = COLOUR_TYPE_PALETTE};
    store_32(header, (uint32_t)width);
    store_32(header + 4, (uint32_t)height);
    output_text(renderer->output, "\x89PNG\r\n\x1A\n");
    write_chunk(renderer->output, "IHDR", header, sizeof header);
    write_chunk(renderer->output, "PLTE", renderer->palette.colours,
                sizeof(struct show_colour) << show_ink_bits(renderer));
}

static bool paint_sheet_legend(struct png_sheet_writer *png, const struct show_legend *legend,
                               int width, struct error *error)
{
    int dot = show_legend_dot(legend, width, show_dot_for_width(width));
    if (!show_picture_resize(&png->legend, width, show_legend_height(legend, width, dot), error))
        return false;
    show_paint_legend(&png->legend, legend, dot);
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
    png->stream = (z_stream){.next_out = png->chunk, .avail_out = CHUNK_ROOM};
    if (deflateInit(&png->stream, Z_DEFAULT_COMPRESSION) != Z_OK)
        return FAIL_MEMORY(error);
    write_heading(renderer, width, height);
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
    compress_bytes(renderer, NULL, 0, Z_FINISH);
    write_chunk(renderer->output, "IEND", "", 0);
}

static void release(void *state)
{
    struct png_sheet_writer *png = state;
    deflateEnd(&png->stream);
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
