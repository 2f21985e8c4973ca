/* Games written as lists of moves, such as 4453 or 6,11,7. hexboard(5) has the notation. */
#ifndef BOARDTOOLS_TTT_GAME_MOVE_LIST_H
#define BOARDTOOLS_TTT_GAME_MOVE_LIST_H

#include "ttt/game/rules.h"

/* Plays the list on `*board`, and leaves the last move's cell in `*last_move`, as a set. On failure
 * `*fault` points to the move at fault. */
bool ttt_move_list_play(const struct ttt_game *game, const char *text, size_t length,
                        struct ttt_board *board, uint64_t *last_move, const char **fault,
                        struct error *error);

#endif
