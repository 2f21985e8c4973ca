#include "base/output.h"

#include <assert.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/draft.h"
#include "base/memory.h"
#include "base/text.h"

enum { BUFFER_BYTES = 1 << 16 };

struct output {
    enum { TO_STANDARD_OUTPUT, TO_FILE, TO_MEMORY } kind;
    struct draft file;
    bool compressed, terminal, regular;
    z_stream gzip;
    int failure; /* an errno value, or 0 */
    char *buffer;
    size_t size, capacity; /* One byte is always spare, for the NUL of output_contents. */
    char name[];
};

static struct output *output_new(const char *name, size_t capacity, struct error *error)
{
    struct output *output = allocate(1, sizeof *output + strlen(name) + 1, error);
    if (!output || !RESERVE(output->buffer, output->capacity, capacity + 1, error)) {
        free(output);
        return NULL;
    }
    output->file.descriptor = STDOUT_FILENO;
    memcpy(output->name, name, strlen(name) + 1);
    return output;
}

static bool open_file(struct output *output, const char *path, struct error *error)
{
    if (!draft_open(&output->file, path, error))
        return false;
    output->kind = TO_FILE;
    if (!text_ends_with(path, ".gz"))
        return true;
    output->compressed = deflateInit2(&output->gzip, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                                      16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK;
    return output->compressed || FAIL_MEMORY(error);
}

struct output *output_open(const char *path, struct error *error)
{
    bool standard = !path || strcmp(path, "-") == 0;
    struct output *output = output_new(standard ? "<stdout>" : path, BUFFER_BYTES, error);
    if (output && !standard && !open_file(output, path, error)) {
        output_discard(output);
        return NULL;
    }
    if (output) {
        struct stat file;
        output->terminal = isatty(output->file.descriptor);
        output->regular = fstat(output->file.descriptor, &file) == 0 && S_ISREG(file.st_mode);
    }
    return output;
}

struct output *output_to_memory(struct error *error)
{
    struct output *output = output_new("", OUTPUT_RESERVE_LIMIT, error);
    if (output)
        output->kind = TO_MEMORY;
    return output;
}

static void write_all(struct output *output, const char *bytes, size_t size)
{
    while (size > 0 && !output->failure) {
        ssize_t written = write(output->file.descriptor, bytes, size);
        if (written < 0 && errno != EINTR)
            output->failure = errno;
        bytes += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
}

static void write_compressed(struct output *output, int mode)
{
    char packed[BUFFER_BYTES / 4];
    output->gzip.next_in = (Bytef *)output->buffer;
    output->gzip.avail_in = (uInt)output->size;
    do {
        output->gzip.next_out = (Bytef *)packed;
        output->gzip.avail_out = sizeof packed;
        deflate(&output->gzip, mode);
        write_all(output, packed, sizeof packed - output->gzip.avail_out);
    } while (output->gzip.avail_out == 0);
    output->gzip.next_out = NULL;
}

static void drain(struct output *output, int gzip_mode)
{
    if (output->kind == TO_MEMORY)
        return;
    if (output->compressed)
        write_compressed(output, gzip_mode);
    else
        write_all(output, output->buffer, output->size);
    output->size = 0;
}

char *output_reserve(struct output *output, size_t size)
{
    assert(size <= OUTPUT_RESERVE_LIMIT);
    struct error ignored;
    if (output->size + size >= output->capacity)
        drain(output, Z_NO_FLUSH);
    if (!RESERVE(output->buffer, output->capacity, output->size + size + 1, &ignored)) {
        output->failure = ENOMEM;
        output->size = 0;
    }
    return output->buffer + output->size;
}

void output_advance(struct output *output, size_t size)
{
    output->size += size;
}

void output_write(struct output *output, const void *bytes, size_t size)
{
    for (size_t done = 0, part; done < size; done += part) {
        part = MIN(size - done, OUTPUT_RESERVE_LIMIT);
        memcpy(output_reserve(output, part), (const char *)bytes + done, part);
        output->size += part;
    }
}

void output_text(struct output *output, const char *text)
{
    output_write(output, text, strlen(text));
}

void output_char(struct output *output, char c)
{
    *output_reserve(output, 1) = c;
    output->size++;
}

static void print_long(struct output *output, size_t length, const char *format, va_list values)
{
    char *text = malloc(length + 1);
    if (!text) {
        output->failure = ENOMEM;
        return;
    }
    vsnprintf(text, length + 1, format, values);
    output_write(output, text, length);
    free(text);
}

void output_printf(struct output *output, const char *format, ...)
{
    enum { USUAL_ROOM = 1024 };
    va_list values, again;
    va_start(values, format);
    va_copy(again, values);
    int length = vsnprintf(output_reserve(output, USUAL_ROOM), USUAL_ROOM, format, values);
    if (length < 0)
        output->failure = errno;
    else if (length < USUAL_ROOM)
        output->size += (size_t)length;
    else
        print_long(output, (size_t)length, format, again);
    va_end(again);
    va_end(values);
}

bool output_check(const struct output *output, struct error *error)
{
    if (output->failure == ENOMEM)
        return FAIL_MEMORY(error);
    errno = output->failure;
    return !output->failure || FAIL_ERRNO(error, output->name, "cannot write");
}

bool output_flush(struct output *output, struct error *error)
{
    if (!output->file.path) /* Nobody waits on a draft. */
        drain(output, Z_NO_FLUSH);
    return output_check(output, error);
}

static void output_free(struct output *output)
{
    if (output->compressed)
        deflateEnd(&output->gzip);
    free(output->buffer);
    free(output);
}

bool output_close(struct output *output, struct error *error)
{
    drain(output, Z_FINISH);
    if (!output_check(output, error)) {
        output_discard(output);
        return false;
    }
    bool done = output->kind != TO_FILE || draft_publish(&output->file, error);
    output_free(output);
    return done;
}

void output_discard(struct output *output)
{
    if (!output)
        return;
    if (output->kind == TO_FILE)
        draft_discard(&output->file);
    output_free(output);
}

const char *output_contents(struct output *output, size_t *size)
{
    assert(output->kind == TO_MEMORY);
    if (size)
        *size = output->size;
    output->buffer[output->size] = '\0';
    return output->buffer;
}

void output_clear(struct output *output)
{
    assert(output->kind == TO_MEMORY);
    output->size = 0;
}

bool output_is_terminal(const struct output *output)
{
    return output->terminal;
}

bool output_is_regular_file(const struct output *output)
{
    return output->regular;
}

const char *output_draft_path(const struct output *output)
{
    return output->file.path;
}
