/* Run-length text, as in 2bo$3o. RLE, MCell and XLife's #M all hold it. */
#ifndef BOARDTOOLS_LIFE_FORMAT_RUNS_H
#define BOARDTOOLS_LIFE_FORMAT_RUNS_H

#include "life/format/parser.h"
#include "life/format/printer.h"

enum run_dialect { RUNS_RLE, RUNS_MCELL };

/* A state above 0 is a capital letter, after a small one for each so many states before it. */
enum { STATES_PER_PREFIX = 24 };

static inline char first_prefix(enum run_dialect dialect)
{
    return dialect == RUNS_MCELL ? 'a' : 'p';
}

struct run_reader {
    enum run_dialect dialect;
    int64_t left, x, y;
    uint64_t count; /* A line end may cut it off from its tag. */
    bool counted;

    /* Counters that limit the input, so that an endless one is refused before memory runs out. */
    struct box declared; /* by a header, if there is one */
    uint64_t short_lines, undeclared_bytes, undeclared_leaves, leaves;
};

/* Draws the rest of a line, from `at`. Returns the first character that is no part of one, or NULL
 * on failure. */
const char *life_read_runs(struct life_parser *parser, struct run_reader *runs, const char *at);
/* The same, quickly, for as long as they are 'b' and 'o' with counts below 10. */
const char *life_draw_short_runs(struct life_parser *parser, struct run_reader *runs,
                                 const char *at);
/* Fails if a count was left without its tag. */
bool life_finish_runs(struct life_parser *parser, const struct run_reader *runs);

/* Writes the cells, from the top-left corner of `box`. */
bool life_write_runs(const struct life_printer *printer, enum run_dialect dialect, struct box box);

#endif
