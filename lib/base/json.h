/* JSON, strictly as RFC 8259 has it, and with no key twice in an object. An input holds any number
 * of documents, one after another. Every value knows its place, for the messages of its user. */
#ifndef BOARDTOOLS_BASE_JSON_H
#define BOARDTOOLS_BASE_JSON_H

#include <stdint.h>

#include "base/input_internal.h"
#include "base/output_internal.h"

enum { JSON_DEPTH_LIMIT = 64, JSON_VALUE_LIMIT = 1 << 22 }; /* in one document */

enum json_type { JSON_NULL, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT };

struct json {
    enum json_type type;
    unsigned column; /* in bytes */
    unsigned long line;
    const char *file;
    /* A string as UTF-8, which may hold NULs; any other scalar as it was written. Ends in a NUL. */
    const char *text;
    size_t length;            /* of the text, or how many items or members there are */
    const struct json *first; /* item or member */
    const struct json *next;
    const struct json *key; /* A string, if this is a member. */
};

struct json_reader;

/* Borrows `input`. NULL on failure. */
struct json_reader *bt_json_reader_new(struct input *input, struct error *error);
/* The document lasts until the next call. Reads no further than the line that it ends on. */
enum read_result bt_json_read(struct json_reader *reader, const struct json **document,
                              struct error *error);
/* The same for a line that the caller has read from the reader's input, and that must hold exactly
 * one document. After a failure the reader can be given another line. */
bool bt_json_parse_line(struct json_reader *reader, const struct bt_line *line,
                        const struct json **document, struct error *error);
void bt_json_reader_free(struct json_reader *reader); /* Accepts NULL. */

/* Whether `value` is this very string. */
bool bt_json_is(const struct json *value, const char *text);
/* Whether `value` is exactly a whole number, such as 30, 30.0 or 3e1. A huge one saturates. */
bool bt_json_integer(const struct json *value, int64_t *integer);
/* The start of a scalar, for a message: whole characters, and '?' for a NUL. */
struct bt_json_excerpt {
    char text[41];
};
struct bt_json_excerpt bt_json_excerpt(const struct json *scalar);
/* "a number", "a list" and so on. */
const char *bt_json_type_name(enum json_type type);

/* Lays a value out for people: on one line if it is small and flat, else an item a line. */
void bt_json_write(const struct json *value, unsigned indent, struct output *output);

/* Writes `text` as a JSON string with its quotes. It is also safe inside an HTML script element. */
void bt_json_write_text(struct output *output, const char *text);

/* For `return FAIL_JSON(error, value, ...)`. */
#define FAIL_JSON(error, value, ...) \
    FAIL_AT(error, (value)->file, (value)->line, (value)->column, __VA_ARGS__)

#endif
