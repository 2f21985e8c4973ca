/* XLife's files are small programs: a part holds cells and includes other parts, each turned, moved
 * and perhaps held back for some generations. Reading has three passes.
 *
 * 1. xlife_parse.c turns a file into its parts.
 * 2. xlife_link.c finds the part that each include names, parsing more files as it needs them.
 * It also adds up what each part would expand to, so an exponential one is refused before any of it
 * is built.
 * 3. xlife_place.c expands the includes, and lays the parts down in order of time. */
#ifndef BOARDTOOLS_LIFE_FORMAT_XLIFE_H
#define BOARDTOOLS_LIFE_FORMAT_XLIFE_H

#include <limits.h>

#include "life/format/parser.h"

enum {
    XLIFE_BLOCK_LIMIT = 100000, /* in one file */
    XLIFE_FILE_LIMIT = 10000,
    XLIFE_DEPTH_LIMIT = 200,
    XLIFE_INCLUDE_LIMIT = 1000000, /* once expanded, as the next two are */
    XLIFE_CELL_LIMIT = 100000000,
    XLIFE_DELAY_LIMIT = 100000,
};

/* Where and when a part goes: first the orientation, then the offset. */
struct xlife_placement {
    struct xlife_part *part;
    unsigned orientation;
    int64_t x, y, time;
};

struct xlife_include {
    char *name; /* file, file:block or :block */
    unsigned long line;
    struct xlife_placement placement;
};

enum xlife_layer { XLIFE_RELATIVE, XLIFE_ABSOLUTE, XLIFE_LAYERS }; /* No offset moves the second. */

struct xlife_part {
    char *name; /* of a block */
    unsigned long line;
    struct cells *layers[XLIFE_LAYERS]; /* or NULL */
    struct xlife_include *includes;
    size_t include_count, include_capacity;

    enum { XLIFE_UNLINKED, XLIFE_LINKING, XLIFE_LINKED } state;
    struct { /* over all that it includes, however indirectly */
        uint128 cells;
        int64_t includes, delay, depth;
    } total;
};

struct xlife_file {
    struct xlife_part whole; /* what lies outside the blocks */
    struct xlife_part *blocks;
    size_t block_count, block_capacity;
    struct xlife_file *next; /* The first file owns all the others. */
    char path[];
};

/* NULL on failure. */
struct xlife_file *life_xlife_file_new(const char *path, struct error *error);
void life_xlife_file_free(struct xlife_file *file); /* Accepts NULL. */

bool life_xlife_parse(struct life_parser *parser, struct xlife_file *file);
bool life_xlife_link(struct xlife_file *file, const struct read_settings *settings,
                     struct error *error);
/* Gives the board its cells, and steps it under its rule up to the last include's time. */
bool life_xlife_place(struct xlife_part *whole, struct board *board, struct error *error);

/* Gives the real path of the file that `name` stands for in the file `from`. */
bool life_xlife_find_file(const char *name, const char *from, const struct read_settings *settings,
                          char found[PATH_MAX], struct error *error);

#endif
