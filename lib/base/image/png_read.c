/* Decodes PNG: every colour type and depth, with or without interlacing. Samples are taken as they
 * are stored, with no gamma or colour profile applied. */
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/image/decoders.h"
#include "base/memory.h"

enum { CHUNK_LIMIT = 1 << 30, PIECE = 1 << 16, TEXT_LIMIT = 64 << 20, PALETTE_LIMIT = 256 };
enum { GREY = 0, COLOUR = 2, INDEXED = 3, GREY_ALPHA = 4, COLOUR_ALPHA = 6 };
enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

struct png_pass {
    int x, y, x_step, y_step; /* A step of 0 ends a list. */
};

static const struct png_pass single_pass[] = {{0, 0, 1, 1}, {0}};
static const struct png_pass adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                        {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0}};

struct png_decoder {
    struct bt_image *image;
    struct input *input;
    struct error *error;

    char type[5]; /* of the chunk */
    uint8_t *data;
    size_t size, capacity;
    unsigned long long offset, next_offset; /* in the file */

    int depth, colour_type, channels;
    struct bt_pixel palette[PALETTE_LIMIT];
    unsigned palette_size;
    bool has_key;
    unsigned key[3]; /* the samples of the one colour that is transparent */

    z_stream stream;
    const struct png_pass *pass;
    int y;
    uint8_t *row, *above; /* Each starts with its filter type. */
    size_t row_size, filled;
};

static bool fail(const struct png_decoder *png, const char *why)
{
    return FAIL(png->error, "the PNG's %s chunk at byte %llu %s", png->type, png->offset, why);
}

static uint32_t load_32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool read_exactly(struct png_decoder *png, void *bytes, size_t size)
{
    size_t got = size;
    if (!bt_input_bytes(png->input, bytes, &got, png->error))
        return false;
    png->next_offset += got;
    return got == size ||
           FAIL(png->error, "the picture is cut short, at byte %llu", png->next_offset);
}

static bool read_chunk(struct png_decoder *png)
{
    uint8_t head[8], sum[4];
    png->offset = png->next_offset;
    if (!read_exactly(png, head, sizeof head))
        return false;
    for (int i = 0; i < 4; i++)
        png->type[i] = (char)((unsigned)(head[4 + i] | 0x20) - 'a' < 26 ? head[4 + i] : '?');
    size_t size = load_32(head);
    if (size > CHUNK_LIMIT)
        return fail(png, "is larger than 1 GiB");
    /* In pieces, so that a false length takes no more memory than the file fills. */
    png->size = 0;
    do {
        size_t piece = MIN(size - png->size, PIECE);
        if (!RESERVE(png->data, png->capacity, png->size + piece + 1, png->error) ||
            !read_exactly(png, png->data + png->size, piece))
            return false;
        png->size += piece;
    } while (png->size < size);
    png->data[size] = 0;
    return read_exactly(png, sum, sizeof sum) &&
           (load_32(sum) == crc32(crc32(0, head + 4, 4), png->data, (uInt)size) ||
            fail(png, "is damaged: its checksum is wrong"));
}

/* Pixels */

/* Moves on to the first pass that has pixels, if this one has none. */
static void begin_pass(struct png_decoder *png)
{
    const struct bt_image *image = png->image;
    while (png->pass->x_step && (png->pass->x >= image->width || png->pass->y >= image->height))
        png->pass++;
    if (!png->pass->x_step)
        return;
    int columns = (image->width - png->pass->x + png->pass->x_step - 1) / png->pass->x_step;
    png->y = png->pass->y;
    png->row_size = 1 + ((size_t)columns * (size_t)(png->channels * png->depth) + 7) / 8;
    memset(png->above, 0, png->row_size);
}

static int paeth(int left, int up, int corner)
{
    int to_left = abs(up - corner), to_up = abs(left - corner);
    int to_corner = abs(left + up - 2 * corner);
    return to_left <= to_up && to_left <= to_corner ? left : to_up <= to_corner ? up : corner;
}

static bool unfilter(struct png_decoder *png)
{
    uint8_t *row = png->row;
    const uint8_t *above = png->above;
    size_t back = (size_t)(png->channels * png->depth + 7) / 8;
    if (row[0] > FILTER_PAETH)
        return fail(png, "has a row with an unknown filter");
    for (size_t i = 1; row[0] != FILTER_NONE && i < png->row_size; i++) {
        int left = i > back ? row[i - back] : 0, corner = i > back ? above[i - back] : 0;
        switch (row[0]) {
        case FILTER_SUB: row[i] += left; break;
        case FILTER_UP: row[i] += above[i]; break;
        case FILTER_AVERAGE: row[i] += (left + above[i]) / 2; break;
        default: row[i] += paeth(left, above[i], corner); break;
        }
    }
    return true;
}

static unsigned sample_at(const uint8_t *bytes, size_t index, int depth)
{
    if (depth == 16)
        return (unsigned)bytes[2 * index] << 8 | bytes[2 * index + 1];
    size_t bit = index * (size_t)depth;
    return bytes[bit / 8] >> (8 - depth - (int)(bit % 8)) & ((1u << depth) - 1);
}

static bool store_row(struct png_decoder *png)
{
    size_t index = 0;
    for (int x = png->pass->x; x < png->image->width; x += png->pass->x_step) {
        struct bt_pixel pixel;
        unsigned samples[4] = {0};
        for (int i = 0; i < png->channels; i++)
            samples[i] = sample_at(png->row + 1, index++, png->depth);
        if (png->colour_type != INDEXED)
            pixel = bt_pixel_from_samples(samples, png->channels, (1u << png->depth) - 1);
        else if (samples[0] < png->palette_size)
            pixel = png->palette[samples[0]];
        else
            return fail(png, "has a pixel that is not in the palette");
        if (png->has_key && memcmp(samples, png->key, sizeof png->key) == 0)
            pixel.alpha = 0;
        bt_image_put(png->image, x, png->y, pixel);
    }
    return true;
}

static bool finish_row(struct png_decoder *png)
{
    if (!unfilter(png) || !store_row(png))
        return false;
    memcpy(png->above, png->row, png->row_size);
    png->filled = 0;
    png->y += png->pass->y_step;
    if (png->y >= png->image->height) {
        png->pass++;
        begin_pass(png);
    }
    return true;
}

static bool read_pixels(struct png_decoder *png)
{
    z_stream *stream = &png->stream;
    stream->next_in = png->data;
    stream->avail_in = (uInt)png->size;
    while (png->pass->x_step) {
        stream->next_out = png->row + png->filled;
        stream->avail_out = (uInt)(png->row_size - png->filled);
        int status = inflate(stream, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR)
            return FAIL_MEMORY(png->error);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            return fail(png, "cannot be decompressed");
        png->filled = png->row_size - stream->avail_out;
        if (stream->avail_out)
            break;
        if (!finish_row(png))
            return false;
    }
    return true;
}

/* The other chunks */

static bool read_header(struct png_decoder *png)
{
    static const struct {
        int channels;
        unsigned depths; /* the sum of those allowed, each a power of two */
    } types[] = {[GREY] = {1, 1 + 2 + 4 + 8 + 16},
                 [COLOUR] = {3, 8 + 16},
                 [INDEXED] = {1, 1 + 2 + 4 + 8},
                 [GREY_ALPHA] = {2, 8 + 16},
                 [COLOUR_ALPHA] = {4, 8 + 16}};
    struct bt_image *image = png->image;
    const uint8_t *data = png->data;
    if (strcmp(png->type, "IHDR") != 0 || png->size != 13)
        return fail(png, "is not the header, which must come first");
    uint32_t width = load_32(data), height = load_32(data + 4);
    if (!width || !height || MAX(width, height) > (uint32_t)image->side_limit)
        return FAIL(png->error, "the picture is %u x %u, and each side must be from 1 to %d", width,
                    height, image->side_limit);
    image->width = (int)width;
    image->height = (int)height;
    png->depth = data[8];
    png->colour_type = data[9];
    if (png->colour_type > COLOUR_ALPHA || png->depth & (png->depth - 1) ||
        !(types[png->colour_type].depths & (unsigned)png->depth))
        return fail(png, "has an unknown colour type or depth");
    if (data[10] || data[11] || data[12] > 1)
        return fail(png, "has an unknown method of compression, filtering or interlacing");
    png->channels = types[png->colour_type].channels;
    png->pass = data[12] ? adam7 : single_pass;
    if (!(png->row = bt_allocate(width + 1, 8, png->error)) ||
        !(png->above = bt_allocate(width + 1, 8, png->error)) ||
        !bt_image_allocate(image, png->error))
        return false;
    begin_pass(png);
    return true;
}

static bool read_palette(struct png_decoder *png)
{
    if (png->size % 3 || png->size / 3 > PALETTE_LIMIT)
        return fail(png, "has the wrong length");
    png->palette_size = (unsigned)png->size / 3;
    for (size_t i = 0; i < png->palette_size; i++) {
        const uint8_t *entry = png->data + 3 * i;
        png->palette[i] = (struct bt_pixel){entry[0], entry[1], entry[2], UINT8_MAX};
    }
    return true;
}

static bool read_transparency(struct png_decoder *png)
{
    if (png->colour_type == INDEXED) {
        for (size_t i = 0; i < MIN(png->size, PALETTE_LIMIT); i++)
            png->palette[i].alpha = png->data[i];
    } else if (png->colour_type == GREY || png->colour_type == COLOUR) {
        if (png->size != 2 * (size_t)png->channels)
            return fail(png, "has the wrong length");
        for (int i = 0; i < png->channels; i++)
            png->key[i] = sample_at(png->data, (size_t)i, 16) & ((1u << png->depth) - 1);
        png->has_key = true;
    }
    return true;
}

static bool unpack_text(struct png_decoder *png, const uint8_t *bytes, size_t size)
{
    /* Zeroed pages cost nothing until they are filled. */
    uLongf room = TEXT_LIMIT;
    png->image->text = bt_allocate(room + 1, 1, png->error);
    return png->image->text && (uncompress((Bytef *)png->image->text, &room, bytes, size) == Z_OK ||
                                fail(png, "is damaged, or holds more than 64 MiB"));
}

/* A program that keeps a text may store it again in any of the three kinds of chunk. */
static bool read_text(struct png_decoder *png)
{
    const char *keyword = png->image->keyword;
    if (!keyword || png->image->text || strcmp((const char *)png->data, keyword) != 0)
        return true;
    size_t at = strlen(keyword) + 1;
    bool packed = png->type[0] == 'z';
    if (png->type[0] == 'i' && at < png->size) {
        packed = png->data[at];
        at += 2;
        for (int i = 0; i < 2 && at < png->size; i++) /* the language and the translated keyword */
            at += strlen((const char *)png->data + at) + 1;
    } else if (packed) {
        at++;
    }
    if (at > png->size)
        return fail(png, "ends before its text");
    if (packed)
        return unpack_text(png, png->data + at, png->size - at);
    return (png->image->text = strdup((const char *)png->data + at)) || FAIL_MEMORY(png->error);
}

static bool use_chunk(struct png_decoder *png)
{
    static const struct {
        const char *type;
        bool (*read)(struct png_decoder *png);
    } chunks[] = {{"IDAT", read_pixels}, {"PLTE", read_palette}, {"tRNS", read_transparency},
                  {"tEXt", read_text},   {"zTXt", read_text},    {"iTXt", read_text}};
    for (size_t i = 0; i < COUNT_OF(chunks); i++)
        if (strcmp(png->type, chunks[i].type) == 0)
            return chunks[i].read(png);
    bool is_optional = png->type[0] >= 'a';
    return is_optional || fail(png, "is unknown or out of place, and may not be skipped");
}

static bool read_file(struct png_decoder *png)
{
    char signature[sizeof PNG_SIGNATURE - 1];
    if (!read_exactly(png, signature, sizeof signature))
        return false;
    if (memcmp(signature, PNG_SIGNATURE, sizeof signature) != 0)
        return FAIL(png->error, "the PNG's signature is damaged, as by a change of line ends");
    if (!read_chunk(png) || !read_header(png))
        return false;
    while (read_chunk(png)) {
        if (strcmp(png->type, "IEND") == 0)
            return !png->pass->x_step || fail(png, "comes before the last row");
        if (!use_chunk(png))
            break;
    }
    return false;
}

bool bt_png_read(struct bt_image *image, struct input *input, struct error *error)
{
    struct png_decoder png = {.image = image, .input = input, .error = error};
    bool ok = (inflateInit(&png.stream) == Z_OK || FAIL_MEMORY(error)) && read_file(&png);
    inflateEnd(&png.stream);
    free(png.data);
    free(png.row);
    free(png.above);
    return ok;
}
