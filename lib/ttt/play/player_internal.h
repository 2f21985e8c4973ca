/* What the tools need of a player besides player.h: one that searches, and its clock. */
#ifndef BOARDTOOLS_TTT_PLAY_PLAYER_INTERNAL_H
#define BOARDTOOLS_TTT_PLAY_PLAYER_INTERNAL_H

#include "ttt/play/player.h"
#include "ttt/search/solver.h"

const char *ttt_level_name(size_t level); /* NULL past the last */

/* A player that needs no table. Its plies are always exact. NULL on failure. */
struct ttt_player *ttt_searching_player(const struct ttt_game *game,
                                        const struct ttt_player_settings *settings,
                                        const struct ttt_search_settings *search,
                                        struct error *error);
const struct ttt_game *ttt_player_game(const struct ttt_player *player);

/* Starts the clock for the questions about one position. When time runs out, a judgement holds only
 * what was proved, and a move that is chosen or called best is just the best one found. */
void ttt_player_start_clock(struct ttt_player *player);
bool ttt_player_timed_out(const struct ttt_player *player); /* since the clock started */

/* As ttt_player_analyse, but it leaves `best` empty, which is quicker. */
bool ttt_player_judge(struct ttt_player *player, struct ttt_board board,
                      struct ttt_judgement *judgement, struct error *error);

#endif
