/* One PNG picture with a palette. Several scenes become a contact sheet, which is made and
 * compressed a row of tiles at a time. */
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "show/image/film.h"

enum { TILE_LIMIT = 1024, GUTTER = 8, CHUNK_ROOM = 1 << 15 };
enum { FILTER_NONE = 0, FILTER_UP = 2, COLOUR_TYPE_PALETTE = 3 };

struct png {
    struct film film;
    int across;           /* tiles in a row */
    int gutter;           /* around each */
    struct picture strip; /* a row of tiles and the gutter below them */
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

static void compress_bytes(struct stage *stage, const uint8_t *bytes, int size, int flush)
{
    struct png *png = stage->state;
    z_stream *stream = &png->stream;
    stream->next_in = bytes;
    stream->avail_in = (uInt)size;
    for (bool ended = false; flush == Z_FINISH ? !ended : stream->avail_in > 0;) {
        ended = deflate(stream, flush) == Z_STREAM_END;
        if (ended || !stream->avail_out) {
            write_chunk(stage->output, "IDAT", png->chunk, CHUNK_ROOM - stream->avail_out);
            stream->next_out = png->chunk;
            stream->avail_out = CHUNK_ROOM;
        }
    }
}

/* A row like the one above it goes as their difference, which is all zeros. */
static void write_rows(struct stage *stage, const struct picture *picture, int count)
{
    static const uint8_t zeros[PICTURE_SIDE_LIMIT + 1];
    for (int y = 0; y < count; y++) {
        const uint8_t *row = picture_row(picture, y);
        bool again = y > 0 && memcmp(row, row - picture->width, (size_t)picture->width) == 0;
        compress_bytes(stage, &(uint8_t){again ? FILTER_UP : FILTER_NONE}, 1, Z_NO_FLUSH);
        compress_bytes(stage, again ? zeros : row, picture->width, Z_NO_FLUSH);
    }
}

static void write_heading(struct stage *stage, int width, int height)
{
    uint8_t header[13] = {[8] = 8, [9] = COLOUR_TYPE_PALETTE};
    store_32(header, (uint32_t)width);
    store_32(header + 4, (uint32_t)height);
    output_text(stage->output, "\x89PNG\r\n\x1A\n");
    write_chunk(stage->output, "IHDR", header, sizeof header);
    write_chunk(stage->output, "PLTE", &stage->palette,
                sizeof(struct colour) << show_world_ink_bits(stage->survey.world));
}

static bool begin(struct stage *stage, struct error *error)
{
    struct png *png = stage->state;
    const struct picture *tile = &png->film.picture;
    int count = (int)stage->survey.count, across = 1;
    while (across * across < count)
        across++;
    int side = MAX(1440 / across, 160), down = (count + across - 1) / across;
    struct extent room = count == 1 ? (struct extent){1024, 768} : (struct extent){side, side};
    if (!show_film_plan(&png->film, stage->settings, &stage->survey, room, error))
        return false;
    png->across = across;
    png->gutter = count > 1 ? GUTTER : 0;
    int width = across * (tile->width + png->gutter) + png->gutter;
    int height = down * (tile->height + png->gutter) + png->gutter;
    if (count > 1 && (!show_picture_size_check(width, height, error) ||
                      !show_picture_resize(&png->strip, width, tile->height + GUTTER, error)))
        return false;
    png->stream = (z_stream){.next_out = png->chunk, .avail_out = CHUNK_ROOM};
    if (deflateInit(&png->stream, Z_DEFAULT_COMPRESSION) != Z_OK)
        return FAIL_MEMORY(error);
    write_heading(stage, width, height);
    show_picture_fill(&png->strip, picture_box(&png->strip), INK_GUTTER);
    write_rows(stage, &png->strip, png->gutter);
    return true;
}

static void add_tile(struct stage *stage)
{
    struct png *png = stage->state;
    const struct picture *tile = &png->film.picture;
    int place = (int)stage->drawn % png->across, x = GUTTER + place * (tile->width + GUTTER);
    for (int y = 0; y < tile->height; y++)
        memcpy(picture_row(&png->strip, y) + x, picture_row(tile, y), (size_t)tile->width);
    if (place + 1 == png->across || stage->drawn + 1 == stage->survey.count) {
        write_rows(stage, &png->strip, png->strip.height);
        show_picture_fill(&png->strip, picture_box(&png->strip), INK_GUTTER);
    }
}

static bool draw(struct stage *stage, struct scene *scene, struct error *error)
{
    struct png *png = stage->state;
    if ((!stage->drawn && !begin(stage, error)) || !show_film_shoot(&png->film, scene, error))
        return false;
    if (png->gutter)
        add_tile(stage);
    else
        write_rows(stage, &png->film.picture, png->film.picture.height);
    return true;
}

static void finish(struct stage *stage)
{
    compress_bytes(stage, NULL, 0, Z_FINISH);
    write_chunk(stage->output, "IEND", "", 0);
}

static void release(void *state)
{
    struct png *png = state;
    deflateEnd(&png->stream);
    show_film_clear(&png->film);
    show_picture_clear(&png->strip);
}

const struct back_end show_png_back_end = {
    .name = "png",
    .extensions = {"png"},
    .binary = true,
    .plans_ahead = true,
    .scene_limit = TILE_LIMIT,
    .state_size = sizeof(struct png),
    .draw = draw,
    .finish = finish,
    .release = release,
};
