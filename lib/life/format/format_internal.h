/* The table of formats. To add one, write its file and give it a row in format.c. */
#ifndef BOARDTOOLS_LIFE_FORMAT_FORMAT_INTERNAL_H
#define BOARDTOOLS_LIFE_FORMAT_FORMAT_INTERNAL_H

#include <stdbool.h>

#include "life/format/format.h"

struct life_parser;
struct life_printer;

struct format {
    const char *name;          /* as --from and --to take it */
    const char *extensions[3]; /* that make it the format of an -o file */
    /* Whether a line, after its indent, can only be the start of a board in this format. NULL if
     * the format has no such line. */
    bool (*is_header)(const char *text);
    bool (*read)(struct life_parser *parser);
    bool (*write)(struct life_printer *printer); /* or NULL */

    bool loses_rule;
    bool holds_states;
    bool embeds_rules; /* It can carry the text of a .rule file. */
    bool holds_one_board;
    bool one_line;            /* A board is whole at the end of its line, so it needs no #End. */
    bool always_ends;         /* with #End; other formats do in a series, or when not asked for */
    bool keeps_sharing;       /* The text does not grow with the population. */
    bool has_generation;      /* in a field of its own; other formats carry it in a comment */
    bool steps_while_reading; /* so the reader itself takes the generation from the comments */
};

extern const struct format *const life_formats[]; /* Ends with NULL. */

/* Each returns NULL if there is none. */
const struct format *life_format_with_header(const char *text);
const struct format *life_format_for_path(const char *path);

/* The format whose header comes next, after any comments; NULL if none does. */
const struct format *life_format_declared(struct life_parser *parser);
/* Tells the next board's format by looking ahead. NULL on failure. */
const struct format *life_format_detect(struct life_parser *parser);

#endif
