/* What every format's writer works with. */
#ifndef BOARDTOOLS_LIFE_FORMAT_WRITING_H
#define BOARDTOOLS_LIFE_FORMAT_WRITING_H

#include "life/format/format.h"
#include "life/format/stream.h"

struct writing {
    const struct format *format;
    const struct board *board;
    struct output *output;
    struct error *error;
    bool crlf;
};

void write_line(const struct writing *writing, const char *text);
/* A line of `prefix` and two numbers. */
void write_pair(const struct writing *writing, const char *prefix, int64_t x, int64_t y);
/* The cells as pictures of '.' and '*', each under a line "#P x y", where y is `rise` less than the
 * first row's. */
bool write_pictures(const struct writing *writing, int rise);

/* For text built in place. Each returns the end of what it put at `at`. */
enum { NUMBER_ROOM = 20, LINE_END_ROOM = 2 };
char *put_number(char *at, int64_t value);

static inline char *put_line_end(const struct writing *writing, char *at)
{
    if (writing->crlf)
        *at++ = '\r';
    *at++ = '\n';
    return at;
}

#endif
