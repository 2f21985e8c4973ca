#include "base/input_internal.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/encoding.h"
#include "base/memory.h"
#include "base/text.h"

enum { CONTROL_Z = 0x1A };

struct input {
    struct source *source;
    bool identified, ended, has_content;
    bool failed; /* A failure is reported again, so that looking ahead cannot swallow it. */
    struct error failure;

    char *buffer; /* holds the stream from `buffer_offset` on, and then INPUT_PADDING NULs */
    size_t size, capacity;
    unsigned long long buffer_offset;
    struct bt_input_mark next, last_line, outer_mark;
    unsigned marks;

    char *terminator; /* where a NUL ends the current line, in place of `saved_byte` */
    char saved_byte;

    char *decoded; /* the current line, if it is not ASCII */
    size_t decoded_capacity;
    char name[];
};

static struct input *wrap(const char *name, struct source *source, struct error *error)
{
    if (!source)
        return NULL;
    struct input *input = bt_allocate(1, sizeof *input + strlen(name) + 1, error);
    if (!input || !RESERVE(input->buffer, input->capacity, SOURCE_CHUNK + INPUT_PADDING, error)) {
        source->close(source);
        free(input);
        return NULL;
    }
    input->source = source;
    memset(input->buffer, 0, INPUT_PADDING);
    memcpy(input->name, name, strlen(name) + 1);
    return input;
}

struct input *input_open(const char *path, struct error *error)
{
    return wrap(strcmp(path, "-") == 0 ? "<stdin>" : path, bt_source_file(path, error), error);
}

struct input *input_from_memory(const char *name, const void *bytes, size_t size,
                                struct error *error)
{
    return wrap(name, bt_source_memory(bytes, size, error), error);
}

void input_close(struct input *input)
{
    if (!input)
        return;
    input->source->close(input->source);
    free(input->buffer);
    free(input->decoded);
    free(input);
}

const char *input_name(const struct input *input)
{
    return input->name;
}

void bt_input_set_waiter(struct input *input, struct input_waiter waiter)
{
    assert(!input->identified);
    input->source->waiter = waiter;
}

static size_t position(const struct input *input)
{
    return (size_t)(input->next.offset - input->buffer_offset);
}

static void restore_terminator(struct input *input)
{
    if (input->terminator)
        *input->terminator = input->saved_byte;
    input->terminator = NULL;
}

static bool read_source(struct input *input, struct error *error)
{
    unsigned char *end = (unsigned char *)input->buffer + input->size;
    size_t room = MIN(input->capacity - input->size - INPUT_PADDING, SOURCE_CHUNK);
    ssize_t size = input->source->read(input->source, end, room, error);
    input->ended = size == 0;
    input->size += (size_t)MAX(size, 0);
    memset(input->buffer + input->size, 0, INPUT_PADDING);
    return size >= 0;
}

/* Puts a decoder under the buffer if the stream starts with one of its two-byte signatures. */
static bool try_decoder(struct input *input, const char *signature, const char *other_signature,
                        __typeof__(bt_source_gunzip) *decoder, struct error *error)
{
    while (!input->ended && (input->size == 0 || (input->size == 1 && *input->buffer != '\n')))
        if (!read_source(input, error))
            return false;
    if (strncmp(input->buffer, signature, 2) != 0 &&
        strncmp(input->buffer, other_signature, 2) != 0)
        return true;
    struct source *source = decoder(input->source, input->buffer, input->size, error);
    if (!source)
        return false;
    input->source = source;
    input->size = 0;
    return read_source(input, error);
}

static bool make_room(struct input *input, struct error *error)
{
    size_t done =
        input->marks ? (size_t)(input->outer_mark.offset - input->buffer_offset) : position(input);
    if (done > 0) {
        input->size -= done;
        input->buffer_offset += done;
        memmove(input->buffer, input->buffer + done, input->size + INPUT_PADDING);
    }
    if (input->size > INPUT_LINE_LIMIT)
        return FAIL(error, "no line or heading ends within %d MiB", INPUT_LINE_LIMIT >> 20);
    return RESERVE(input->buffer, input->capacity, input->size + SOURCE_CHUNK / 2, error);
}

/* Adds to the buffer, or finds that the stream has ended. */
static bool fill(struct input *input, struct error *error)
{
    struct error *failure = &input->failure;
    if (!input->identified)
        input->failed = !try_decoder(input, "\x1F\x8B", "\x1F\x8B", bt_source_gunzip, failure) ||
                        !try_decoder(input, "\xFF\xFE", "\xFE\xFF", bt_source_utf16, failure);
    else if (!input->failed)
        input->failed = !make_room(input, failure) || !read_source(input, failure);
    input->identified = true;
    if (input->failed) {
        *error = *failure;
        bt_error_locate(error, input->name, input->next.line + (input->size > 0), 0);
    }
    return !input->failed;
}

/* The LF of a CRLF is skipped only now, because waiting for it would stall a pipe of bare CRs. */
static void skip_line_feed(struct input *input)
{
    if (input->next.after_return && position(input) < input->size) {
        input->next.offset += input->buffer[position(input)] == '\n';
        input->next.after_return = false;
    }
}

struct line_scan {
    size_t length;
    unsigned high_bits; /* 0 if the line is ASCII */
};

/* Goes on to the line's end, as strcspn(text, "\r\n") would, which is slow to start. */
static void scan_line(const char *text, struct line_scan *scan)
{
    for (;; scan->length += sizeof(bytes16)) {
        bytes16 bytes = bytes_load(text + scan->length);
        unsigned ends = bytes_mask((bytes == '\n') | (bytes == '\r') | (bytes == '\0'));
        scan->high_bits |= bytes_mask(bytes < 0) & (ends ^ (ends - 1));
        if (ends) {
            scan->length += (size_t)__builtin_ctz(ends);
            return;
        }
    }
}

/* Buffers the whole of the next line, and measures it. */
static bool find_line_end(struct input *input, struct line_scan *scan, struct error *error)
{
    for (*scan = (struct line_scan){0};;) {
        skip_line_feed(input);
        scan_line(input->buffer + position(input), scan);
        if (position(input) + scan->length < input->size || input->ended)
            return true;
        if (!fill(input, error))
            return false;
    }
}

/* The buffer keeps the raw bytes, because they may be read again as a binary format. */
static bool decode_line(struct input *input, char **start, char **end, struct error *error)
{
    size_t length = (size_t)(*end - *start);
    if (!RESERVE(input->decoded, input->decoded_capacity, 2 * length + INPUT_PADDING, error))
        return false;
    size_t size = bt_decode_text(*start, length, input->decoded);
    *start = input->decoded;
    *end = memset(input->decoded + size, 0, INPUT_PADDING);
    return true;
}

/* The marks stand at the ends of a file, which `cat` may have put anywhere in the stream. */
static void strip_file_marks(char **start, char **end)
{
    while (*start < *end && **start == CONTROL_Z)
        ++*start;
    if (*end - *start >= 3 && memcmp(*start, "\xEF\xBB\xBF", 3) == 0)
        *start += 3;
    for (;;) { /* Blanks after a mark do not hide it. */
        ptrdiff_t length = bt_text_trim_blanks(*start, *end) - *start;
        if (!length || (*start)[length - 1] != CONTROL_Z)
            return;
        *end = *start + length - 1;
    }
}

enum read_result input_line(struct input *input, struct bt_line *line, struct error *error)
{
    struct line_scan scan;
    restore_terminator(input);
    if (!find_line_end(input, &scan, error))
        return READ_ERROR;
    size_t length = scan.length;
    char *start = input->buffer + position(input), *end = start + length;
    bool terminated = end < input->buffer + input->size;
    if (terminated && *end == '\0') {
        bt_error_set_at(error, input->name, input->next.line + 1, length + 1,
                        "a NUL byte: this is binary data, not text");
        return READ_ERROR;
    }
    bool is_return = *end == '\r';
    if (scan.high_bits && !decode_line(input, &start, &end, error))
        return READ_ERROR;
    input->last_line = input->next;
    input->next.offset += length + terminated;
    input->next.after_return = is_return;
    strip_file_marks(&start, &end);
    if (!terminated && start == end)
        return READ_END;
    input->has_content = input->has_content || bt_text_trim_blanks(start, end) > start;
    input->terminator = end;
    input->saved_byte = *end;
    *end = '\0';
    *line = (struct bt_line){start, (size_t)(end - start), ++input->next.line};
    return READ_OK;
}

void bt_input_unread(struct input *input)
{
    assert(input->last_line.offset >= input->buffer_offset);
    input->next = input->last_line;
}

struct bt_input_mark bt_input_mark(struct input *input)
{
    if (input->marks++ == 0)
        input->outer_mark = input->next;
    return input->next;
}

void bt_input_rewind(struct input *input, struct bt_input_mark mark)
{
    assert(input->marks > 0);
    input->marks--;
    input->next = mark;
}

bool bt_input_bytes(struct input *input, void *bytes, size_t *size, struct error *error)
{
    size_t wanted = *size;
    restore_terminator(input);
    for (*size = 0;;) {
        skip_line_feed(input);
        size_t part = MIN(wanted - *size, input->size - position(input));
        const char *next = input->buffer + position(input);
        input->has_content = input->has_content || strspn(next, " \t\r\n") < part;
        memcpy((char *)bytes + *size, next, part);
        *size += part;
        input->next.offset += part;
        if (*size == wanted || input->ended)
            return true;
        if (!fill(input, error))
            return false;
    }
}

bool bt_input_is_blank(const struct input *input)
{
    return !input->has_content;
}

bool bt_input_ready(struct input *input)
{
    size_t next = position(input) + input->next.after_return;
    return next < input->size && strpbrk(input->buffer + next, "\r\n");
}
