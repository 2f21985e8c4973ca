/* Input as lines of UTF-8, however it was saved. gzip is unpacked; LF, CRLF and a bare CR all end a
 * line; byte order marks and DOS's Ctrl-Z are dropped. Reading never waits for more than the line
 * asked for, so a pipe is handled live. */
#ifndef BOARDTOOLS_BASE_INPUT_H
#define BOARDTOOLS_BASE_INPUT_H

#include <stddef.h>

#include "base/error.h"

struct input;

struct bt_line {      /* Valid until the next call on its input. */
    const char *text; /* without the line end; the only NUL is the one that ends it */
    size_t length;
    unsigned long number; /* from 1 */
};

/* "-" is standard input. NULL on failure. */
struct input *input_open(const char *path, struct error *error);
/* Borrows `bytes`. */
struct input *input_from_memory(const char *name, const void *bytes, size_t size,
                                struct error *error);
void input_close(struct input *input); /* Accepts NULL. */

/* The path, or "<stdin>". */
const char *input_name(const struct input *input);

/* A NUL byte is an error: this is not text. No line follows an error. */
enum read_result input_line(struct input *input, struct bt_line *line, struct error *error);

#endif
