#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/source.h"

/* A bomb is told by its ratio: the most regular patterns pack 300 to 1, a bomb 1000 to 1. */
enum { BOMB_RATIO = 500, BOMB_GRACE_BYTES = 16 << 20 };

struct gunzip {
    struct source source, *from;
    z_stream stream;
    bool between_members;
    uint64_t packed_bytes, unpacked_bytes;
    unsigned char packed[SOURCE_CHUNK];
};

/* What tar, an editor or a mail program leaves after a member. */
static bool is_padding(unsigned char byte)
{
    return byte == '\0' || strchr(" \t\r\n\x1A", byte);
}

static bool inflate_some(struct gunzip *gunzip, struct error *error)
{
    z_stream *stream = &gunzip->stream;
    if (gunzip->between_members && is_padding(*stream->next_in)) {
        stream->next_in++;
        stream->avail_in--;
        return true;
    }
    if (gunzip->between_members)
        inflateReset(stream);
    unsigned packed = stream->avail_in, room = stream->avail_out;
    int status = inflate(stream, Z_SYNC_FLUSH);
    gunzip->between_members = status == Z_STREAM_END;
    gunzip->packed_bytes += packed - stream->avail_in;
    gunzip->unpacked_bytes += room - stream->avail_out;
    if (status == Z_MEM_ERROR)
        return FAIL_MEMORY(error);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        return FAIL(error, "damaged gzip data: %s", stream->msg ? stream->msg : "bad stream");
    if (gunzip->unpacked_bytes > MAX(BOMB_GRACE_BYTES, gunzip->packed_bytes * BOMB_RATIO))
        return FAIL(error, "gzip data unpacks to over %d times its size; use zcat if that is meant",
                    BOMB_RATIO);
    return true;
}

static ssize_t gunzip_read(struct source *source, unsigned char *bytes, size_t room,
                           struct error *error)
{
    struct gunzip *gunzip = (struct gunzip *)source;
    z_stream *stream = &gunzip->stream;
    stream->next_out = bytes;
    stream->avail_out = (uInt)MIN(room, SOURCE_CHUNK);
    for (;;) {
        if ((stream->avail_in > 0 || !gunzip->between_members) && !inflate_some(gunzip, error))
            return -1;
        if (stream->next_out > bytes)
            return stream->next_out - bytes;
        if (stream->avail_in > 0)
            continue;
        ssize_t size = gunzip->from->read(gunzip->from, gunzip->packed, SOURCE_CHUNK, error);
        if (size == 0 && !gunzip->between_members) {
            error_set(error, "gzip data is cut short");
            return -1;
        }
        if (size <= 0)
            return size;
        stream->next_in = gunzip->packed;
        stream->avail_in = (uInt)size;
    }
}

static void gunzip_close(struct source *source)
{
    struct gunzip *gunzip = (struct gunzip *)source;
    inflateEnd(&gunzip->stream);
    gunzip->from->close(gunzip->from);
    free(gunzip);
}

struct source *bt_source_gunzip(struct source *from, const void *head, size_t size,
                                struct error *error)
{
    struct gunzip *gunzip = bt_allocate(1, sizeof *gunzip, error);
    if (!gunzip || inflateInit2(&gunzip->stream, 16 + MAX_WBITS) != Z_OK) {
        bt_error_set_memory(error);
        free(gunzip);
        return NULL;
    }
    gunzip->source = (struct source){.read = gunzip_read, .close = gunzip_close};
    gunzip->from = from;
    gunzip->stream.next_in = memcpy(gunzip->packed, head, size);
    gunzip->stream.avail_in = (uInt)size;
    return &gunzip->source;
}
