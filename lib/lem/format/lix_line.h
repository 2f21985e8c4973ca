/* The lines that Lix's levels and tile definitions are made of. */
#ifndef BOARDTOOLS_LEM_FORMAT_LIX_LINE_H
#define BOARDTOOLS_LEM_FORMAT_LIX_LINE_H

#include "base/input_internal.h"

enum { LIX_NUMBER_LIMIT = 1000000 }; /* either way */

/* "$KEY text", "#KEY number" or ":tile: x y flags". Valid until the next read of its input. */
struct lix_line {
    struct input *input;
    struct bt_line whole;
    char type;        /* the first character; NUL if the line is blank */
    char key[256];    /* or the tile's name */
    const char *rest; /* past the blanks after the key */
};

enum read_result lem_lix_line_read(struct lix_line *line, struct input *input, struct error *error);
/* Takes a number, and the blanks after it, from the rest. */
bool lem_lix_line_number(struct lix_line *line, int *number, struct error *error);

#define FAIL_LIX(error, line, ...) \
    FAIL_IN(error, (line)->input, &(line)->whole, (line)->rest, __VA_ARGS__)

#endif
