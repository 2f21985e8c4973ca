/* The state of a format's writer, and what the writers share: lines, numbers and pictures. */
#ifndef BOARDTOOLS_LIFE_FORMAT_PRINTER_H
#define BOARDTOOLS_LIFE_FORMAT_PRINTER_H

#include "base/bytes.h"
#include "life/format/format_internal.h"
#include "life/format/stream_internal.h"

struct life_printer {
    const struct format *format;
    const struct board *board;
    struct output *output;
    struct error *error;
    bool crlf;
    bool ends;        /* with the line #End */
    bool embeds_rule; /* The rule's own file goes with it. */
    const char *lost; /* The writer may name something that it had no place for. */
};

/* Whether it is the rule that readers assume when a file names none. */
static inline bool rule_is_usual(const struct rule *rule)
{
    return life_rule_is_conway(rule) && !grid_is_bounded(&rule->grid);
}

void life_write_line(const struct life_printer *printer, const char *text);
/* For users' text, whose control characters a terminal would obey. */
void life_write_text(const struct life_printer *printer, const char *text, size_t length);
void life_write_labelled(const struct life_printer *printer, const char *label, const char *text);
/* The line #Whole, if the board is to end with #End. It belongs right after the format's first
 * line. */
void life_write_start_mark(const struct life_printer *printer);
/* The cells as lines "x y". */
bool life_write_coordinates(struct life_printer *printer);
/* The cells as pictures of '.' and '*', each under a line "#P x y". */
bool life_write_pictures(struct life_printer *printer);

/* For text built in place. Each returns the end of what it put at `at`. */
enum { NUMBER_ROOM = 20, LINE_END_ROOM = 2 };
char *life_put_number(char *at, int64_t value);

static inline char *put_line_end(const struct life_printer *printer, char *at)
{
    if (printer->crlf)
        *at++ = '\r';
    *at++ = '\n';
    return at;
}

/* As '.' and '*', which differ in a single bit. */
static inline char *put_eight_cells(char *at, uint8_t cells)
{
    uint64_t own_bit = cells * EACH_BYTE & UINT64_C(0x8040201008040201);
    uint64_t live = (own_bit + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
    uint64_t word = little_endian('.' * EACH_BYTE - 4 * live);
    memcpy(at, &word, sizeof word);
    return at + sizeof word;
}

#endif
