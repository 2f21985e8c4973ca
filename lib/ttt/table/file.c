#include "ttt/table/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/input_internal.h"
#include "base/memory.h"
#include "base/number_internal.h"
#include "ttt/table/bytes.h"

enum { STREAM_CHUNK = 1 << 16 };

static bool cut_short(struct ttt_file *file, struct error *error)
{
    file->damaged = true;
    return FAIL(error, "the table is cut short, or its end is damaged");
}

/* Not mmap: a file that shrinks under a map ends the process with a signal. */
static bool read_at(struct ttt_file *file, uint64_t offset, unsigned char *bytes, size_t size,
                    struct error *error)
{
    if (file->bytes) {
        memcpy(bytes, file->bytes + offset, size);
        return true;
    }
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(file->descriptor, bytes + done, size - done, (off_t)(offset + done));
        if (count == 0)
            return cut_short(file, error);
        if (count < 0 && errno != EINTR)
            return FAIL_ERRNO(error, NULL, "cannot read");
        done += (size_t)MAX(count, 0);
    }
    return true;
}

static bool read_frame(struct ttt_file *file, struct error *error)
{
    unsigned char bytes[TTT_HEADER_SIZE];
    size_t size = MIN(file->size, sizeof bytes);
    if (!read_at(file, 0, bytes, size, error) ||
        !ttt_header_decode(&file->header, bytes, size, &file->damaged, error) ||
        !read_at(file, file->size - TTT_TRAILER_SIZE, bytes, TTT_TRAILER_SIZE, error))
        return false;
    return ttt_get_64(bytes) == file->size || cut_short(file, error);
}

static bool read_stream(struct ttt_file *file, struct input *input, struct error *error)
{
    size_t capacity = 0;
    file->size = 0;
    for (size_t size = STREAM_CHUNK; size == STREAM_CHUNK; file->size += size) {
        if (!RESERVE(file->own_bytes, capacity, file->size + size, error) ||
            !bt_input_bytes(input, file->own_bytes + file->size, &size, error))
            return false;
        if (!file->size &&
            !ttt_header_decode(&file->header, file->own_bytes, size, &file->damaged, error))
            return false;
        if (file->size + size > TTT_STREAM_LIMIT)
            return FAIL(error, "a table of more than %s must be a plain file, not gzip or a pipe",
                        bt_byte_size(TTT_STREAM_LIMIT).text);
    }
    file->bytes = file->own_bytes;
    return true;
}

/* Whatever goes wrong here is met again, and reported, by the attempt to read a stream. */
static bool open_in_pieces(struct ttt_file *file, const char *path)
{
    struct stat status;
    unsigned char magic[2];
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    file->size = (uint64_t)status.st_size;
    return pread(file->descriptor, magic, 2, 0) == 2 && memcmp(magic, "\x1F\x8B", 2) != 0;
}

bool ttt_file_open(struct ttt_file *file, const char *path, struct error *error)
{
    *file = (struct ttt_file){.descriptor = -1};
    if (open_in_pieces(file, path))
        return read_frame(file, error);
    struct input *input = input_open(path, error);
    bool ok = input && read_stream(file, input, error) && read_frame(file, error);
    input_close(input);
    return ok;
}

bool ttt_file_borrow(struct ttt_file *file, const void *bytes, size_t size, struct error *error)
{
    *file = (struct ttt_file){.descriptor = -1, .bytes = bytes, .size = size};
    return read_frame(file, error);
}

void ttt_file_close(struct ttt_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    free(file->own_bytes);
}

bool ttt_file_holds(struct ttt_file *file, uint64_t block_count, struct error *error)
{
    return file->size >= TTT_HEADER_SIZE + block_count * TTT_ENTRY_SIZE + TTT_TRAILER_SIZE ||
           cut_short(file, error);
}

bool ttt_file_read_block(struct ttt_file *file, uint64_t number, uint64_t block_count,
                         unsigned char *bytes, size_t *size, struct error *error)
{
    uint64_t directory = file->size - TTT_TRAILER_SIZE - block_count * TTT_ENTRY_SIZE;
    unsigned char encoded[TTT_ENTRY_SIZE];
    if (!read_at(file, directory + number * TTT_ENTRY_SIZE, encoded, sizeof encoded, error))
        return false;
    struct ttt_entry entry = ttt_entry_decode(encoded);
    if (entry.size > *size || entry.offset > directory || entry.size > directory - entry.offset)
        return FAIL_DAMAGED(file, error, "the directory misplaces block %" PRIu64, number);
    *size = entry.size;
    if (!read_at(file, entry.offset, bytes, entry.size, error))
        return false;
    return ttt_block_checksum(&file->header, number, &entry, bytes) == entry.checksum ||
           FAIL_DAMAGED(file, error, "block %" PRIu64 " fails its checksum", number);
}
