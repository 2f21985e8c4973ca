#include "base/image/png_write.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/image/decoders.h"
#include "base/memory.h"

enum { CHUNK_ROOM = 1 << 15, FILTER_NONE = 0, FILTER_UP = 2, COLOUR_TYPE_PALETTE = 3 };

struct bt_png_writer {
    struct output *output;
    size_t width;
    z_stream stream;
    uint8_t chunk[CHUNK_ROOM];
    uint8_t zeros[]; /* a row of them */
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

static bool write_text(struct output *output, const char *keyword, const char *text,
                       struct error *error)
{
    /* After the keyword's NUL: not compressed, no method, no language, no translated keyword. */
    size_t start = strlen(keyword) + 5, size = start + strlen(text);
    char *data = bt_allocate(size + 1, 1, error);
    if (!data)
        return false;
    memcpy(data, keyword, strlen(keyword) + 1);
    memcpy(data + start, text, strlen(text) + 1);
    write_chunk(output, "iTXt", data, size);
    free(data);
    return true;
}

static bool write_header(struct output *output, const struct bt_png_header *header,
                         struct error *error)
{
    uint8_t data[13] = {[8] = 8, [9] = COLOUR_TYPE_PALETTE};
    store_32(data, (uint32_t)header->width);
    store_32(data + 4, (uint32_t)header->height);
    output_text(output, PNG_SIGNATURE);
    write_chunk(output, "IHDR", data, sizeof data);
    write_chunk(output, "PLTE", header->palette, 3 * header->colours);
    if (header->first_is_transparent)
        write_chunk(output, "tRNS", "", 1);
    return !header->text || write_text(output, header->keyword, header->text, error);
}

struct bt_png_writer *bt_png_writer_new(struct output *output, const struct bt_png_header *header,
                                        struct error *error)
{
    struct bt_png_writer *writer = bt_allocate(1, sizeof *writer + (size_t)header->width, error);
    if (!writer)
        return NULL;
    writer->output = output;
    writer->width = (size_t)header->width;
    writer->stream = (z_stream){.next_out = writer->chunk, .avail_out = CHUNK_ROOM};
    if ((deflateInit(&writer->stream, Z_DEFAULT_COMPRESSION) == Z_OK || FAIL_MEMORY(error)) &&
        write_header(output, header, error))
        return writer;
    bt_png_writer_free(writer);
    return NULL;
}

static void compress_bytes(struct bt_png_writer *writer, const uint8_t *bytes, size_t size,
                           int flush)
{
    z_stream *stream = &writer->stream;
    stream->next_in = bytes;
    stream->avail_in = (uInt)size;
    for (bool ended = false; flush == Z_FINISH ? !ended : stream->avail_in > 0;) {
        ended = deflate(stream, flush) == Z_STREAM_END;
        if (ended || !stream->avail_out) {
            write_chunk(writer->output, "IDAT", writer->chunk, CHUNK_ROOM - stream->avail_out);
            stream->next_out = writer->chunk;
            stream->avail_out = CHUNK_ROOM;
        }
    }
}

/* A row like the one above it goes as their difference, which is all zeros. */
void bt_png_write_rows(struct bt_png_writer *writer, const uint8_t *rows, int count)
{
    for (int y = 0; y < count; y++) {
        const uint8_t *row = rows + (size_t)y * writer->width;
        bool again = y > 0 && memcmp(row, row - writer->width, writer->width) == 0;
        compress_bytes(writer, &(uint8_t){again ? FILTER_UP : FILTER_NONE}, 1, Z_NO_FLUSH);
        compress_bytes(writer, again ? writer->zeros : row, writer->width, Z_NO_FLUSH);
    }
}

void bt_png_write_end(struct bt_png_writer *writer)
{
    compress_bytes(writer, NULL, 0, Z_FINISH);
    write_chunk(writer->output, "IEND", "", 0);
}

void bt_png_writer_free(struct bt_png_writer *writer)
{
    if (writer)
        deflateEnd(&writer->stream);
    free(writer);
}
