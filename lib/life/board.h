/* A pattern with all that travels with it. */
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

PRINTF_LIKE(3)
bool board_add_comment(struct board *board, struct error *error, const char *format, ...);
/* Lays `more` over `board`, and takes its comments. A zeroed board takes all of it. The two must
 * have one rule. Either way, `more` is still to be cleared. */
bool life_board_merge(struct board *board, struct board *more, struct error *error);
/* Gives the board this rule. The marks of History, Super and Investigator are translated for a rule
 * that lacks them, as Golly's scripts do. Any other state that the rule lacks is an error. */
bool life_board_set_rule(struct board *board, const struct rule *rule, struct error *error);
/* Turns a board of those three families into the two-state one under it, and leaves others alone.
 */
bool life_board_drop_marks(struct board *board, struct error *error);
/* Whether it has marks that act on their neighbours, so that it runs differently without them. True
 * too if memory is short. */
bool life_board_has_walls(const struct board *board);
/* Frees what the board owns, and zeroes it. */
void board_clear(struct board *board);

#endif
