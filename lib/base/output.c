#include "base/output_internal.h"

#include <assert.h>
#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/atomic_file.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"

/* A gzip member may end once a buffer, so that buffer is large. */
enum { BUFFER_BYTES = 1 << 16, GZIP_BUFFER_BYTES = 1 << 20, PACKED_BYTES = 1 << 14 };

struct output {
    enum { TO_STANDARD_OUTPUT, TO_FILE, TO_MEMORY } kind;
    struct atomic_file file;
    bool compressed, terminal, regular;
    z_stream gzip;
    int failure; /* an errno value, or 0 */
    char *buffer;
    size_t size, capacity; /* One byte is always spare, for the NUL of output_contents. */

    /* Only for an atomic file: */
    _Atomic size_t record_end; /* in the buffer; 0 if no record ends there */
    off_t whole_bytes;         /* of the file, up to the end of its last record */
    void (*hold_signals)(bool hold);

    char name[];
};

static struct output *output_new(const char *name, size_t capacity, struct error *error)
{
    struct output *output = bt_allocate(1, sizeof *output + strlen(name) + 1, error);
    if (!output || !RESERVE(output->buffer, output->capacity, capacity + 1, error)) {
        free(output);
        return NULL;
    }
    output->file.descriptor = STDOUT_FILENO;
    memcpy(output->name, name, strlen(name) + 1);
    return output;
}

static bool open_file(struct output *output, const char *path, bool gzip, struct error *error)
{
    if (!bt_atomic_file_open(&output->file, path, error))
        return false;
    output->kind = TO_FILE;
    output->compressed = gzip && deflateInit2(&output->gzip, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                                              16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK;
    return output->compressed == gzip || FAIL_MEMORY(error);
}

struct output *output_open(const char *path, struct error *error)
{
    bool standard = !path || strcmp(path, "-") == 0;
    bool gzip = !standard && bt_text_ends_with(path, ".gz");
    struct output *output =
        output_new(standard ? "<stdout>" : path, gzip ? GZIP_BUFFER_BYTES : BUFFER_BYTES, error);
    if (output && !standard && !open_file(output, path, gzip, error)) {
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

static void write_plain(struct output *output, const char *bytes, size_t size)
{
    if (!output->failure && !write_all(output->file.descriptor, bytes, size))
        output->failure = errno;
}

static void write_compressed(struct output *output, char *bytes, size_t size, bool end_member)
{
    char packed[PACKED_BYTES];
    output->gzip.next_in = (Bytef *)bytes;
    output->gzip.avail_in = (uInt)size;
    do {
        output->gzip.next_out = (Bytef *)packed;
        output->gzip.avail_out = sizeof packed;
        deflate(&output->gzip, end_member ? Z_FINISH : Z_NO_FLUSH);
        write_plain(output, packed, sizeof packed - output->gzip.avail_out);
    } while (output->gzip.avail_out == 0);
    output->gzip.next_out = NULL;
    if (end_member)
        deflateReset(&output->gzip);
}

/* With `whole`, the file can be cut after these bytes and still be read. */
static void write_out(struct output *output, char *bytes, size_t size, bool whole)
{
    if (output->compressed)
        write_compressed(output, bytes, size, whole);
    else
        write_plain(output, bytes, size);
    if (whole && !output->failure && output->file.temporary)
        output->whole_bytes = lseek(output->file.descriptor, 0, SEEK_CUR);
}

/* Returns how many bytes of the buffer that was. */
static size_t write_records(struct output *output)
{
    size_t size = atomic_exchange(&output->record_end, 0);
    if (size)
        write_out(output, output->buffer, size, true);
    return size;
}

static void drain(struct output *output)
{
    if (output->kind == TO_MEMORY)
        return;
    if (output->hold_signals)
        output->hold_signals(true);
    size_t done = write_records(output);
    if (done < output->size)
        write_out(output, output->buffer + done, output->size - done, false);
    output->size = 0;
    if (output->hold_signals)
        output->hold_signals(false);
}

char *bt_output_reserve(struct output *output, size_t size)
{
    assert(size <= OUTPUT_RESERVE_LIMIT);
    struct error ignored;
    if (output->size + size >= output->capacity)
        drain(output);
    if (!RESERVE(output->buffer, output->capacity, output->size + size + 1, &ignored)) {
        output->failure = ENOMEM;
        output->size = 0;
    }
    return output->buffer + output->size;
}

void bt_output_advance(struct output *output, size_t size)
{
    output->size += size;
}

void output_write(struct output *output, const void *bytes, size_t size)
{
    for (size_t done = 0, part; done < size; done += part) {
        part = MIN(size - done, OUTPUT_RESERVE_LIMIT);
        memcpy(bt_output_reserve(output, part), (const char *)bytes + done, part);
        output->size += part;
    }
}

void output_text(struct output *output, const char *text)
{
    output_write(output, text, strlen(text));
}

void bt_output_char(struct output *output, char c)
{
    *bt_output_reserve(output, 1) = c;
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

void bt_output_printf(struct output *output, const char *format, ...)
{
    enum { USUAL_ROOM = 1024 };
    va_list values, again;
    va_start(values, format);
    va_copy(again, values);
    int length = vsnprintf(bt_output_reserve(output, USUAL_ROOM), USUAL_ROOM, format, values);
    if (length < 0)
        output->failure = errno;
    else if (length < USUAL_ROOM)
        output->size += (size_t)length;
    else
        print_long(output, (size_t)length, format, again);
    va_end(again);
    va_end(values);
}

bool bt_output_check(const struct output *output, struct error *error)
{
    if (output->failure == ENOMEM)
        return FAIL_MEMORY(error);
    errno = output->failure;
    return !output->failure || FAIL_ERRNO(error, output->name, "cannot write");
}

bool output_flush(struct output *output, struct error *error)
{
    if (!output->file.temporary) /* Nobody waits on an atomic file. */
        drain(output);
    return bt_output_check(output, error);
}

void bt_output_end_record(struct output *output)
{
    if (output->file.temporary)
        atomic_store_explicit(&output->record_end, output->size, memory_order_release);
}

off_t bt_output_keep_records(struct output *output)
{
    write_records(output);
    output->size = 0;
    return ftruncate(output->file.descriptor, output->whole_bytes) == 0 ? output->whole_bytes : 0;
}

bool bt_output_finish(struct output *output, struct error *error)
{
    if (output->kind == TO_MEMORY)
        return bt_output_check(output, error);
    output->record_end = 0;
    if (output->size || output->gzip.total_in || !output->whole_bytes)
        write_out(output, output->buffer, output->size, true);
    output->size = 0;
    return bt_output_check(output, error) &&
           (output->kind != TO_FILE || bt_atomic_file_commit(&output->file, error));
}

bool output_close(struct output *output, struct error *error)
{
    bool done = bt_output_finish(output, error);
    output_discard(output);
    return done;
}

void output_discard(struct output *output)
{
    if (!output)
        return;
    if (output->kind == TO_FILE)
        bt_atomic_file_close(&output->file);
    if (output->compressed)
        deflateEnd(&output->gzip);
    free(output->buffer);
    free(output);
}

const char *output_contents(struct output *output, size_t *size)
{
    assert(output->kind == TO_MEMORY);
    if (size)
        *size = output->size;
    output->buffer[output->size] = '\0';
    return output->buffer;
}

void bt_output_clear(struct output *output)
{
    assert(output->kind == TO_MEMORY);
    output->size = 0;
}

bool bt_output_is_terminal(const struct output *output)
{
    return output->terminal;
}

bool bt_output_is_regular_file(const struct output *output)
{
    return output->regular;
}

bool bt_output_is_empty(const struct output *output)
{
    return !output->size && !output->gzip.total_in &&
           lseek(output->file.descriptor, 0, SEEK_CUR) == 0;
}

const struct atomic_file *bt_output_file(const struct output *output)
{
    return &output->file;
}

void bt_output_guard(struct output *output, void (*hold_signals)(bool hold))
{
    output->hold_signals = hold_signals;
}
