/* Changes to a whole board: merging two, and giving one another rule. */
#ifndef BOARDTOOLS_LIFE_BOARD_INTERNAL_H
#define BOARDTOOLS_LIFE_BOARD_INTERNAL_H

#include "life/board.h"
#include "life/cells/cells_internal.h"
#include "life/rule/rule_internal.h"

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

#endif
