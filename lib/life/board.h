/* A pattern with its rule, generation, name, author and comments. */
#ifndef BOARDTOOLS_LIFE_BOARD_H
#define BOARDTOOLS_LIFE_BOARD_H

#include "life/cells/cells.h"
#include "life/rule/rule.h"

struct board { /* It owns all that it points to. A zeroed one can be cleared. */
    struct cells *cells;
    struct rule rule;
    uint64_t generation;
    bool in_series;      /* made as one of a series, so every format ends it with #End */
    char *name, *author; /* or NULL */
    char **comments;     /* one line each */
    size_t comment_count, comment_capacity;
};

__attribute__((format(printf, 3, 4))) bool
board_add_comment(struct board *board, struct error *error, const char *format, ...);
/* Frees what the board owns, and zeroes it. */
void board_clear(struct board *board);

#endif
