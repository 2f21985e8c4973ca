/* Counting the complete games, which is to say the leaves of the game tree. */
#ifndef BOARDTOOLS_TTT_TABLE_GENERATOR_GAMES_H
#define BOARDTOOLS_TTT_TABLE_GENERATOR_GAMES_H

#include "base/number_internal.h"
#include "ttt/game/symmetry.h"

/* Counts the ways to play a game to its end, by enum ttt_result. 32! fits in 128 bits. */
bool ttt_count_games(const struct ttt_game *game, const struct ttt_symmetries *symmetries,
                     uint128 games[3], struct error *error);

#endif
