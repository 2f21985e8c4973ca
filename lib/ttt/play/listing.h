/* The whole state space of a game, as hex lines with values. */
#ifndef BOARDTOOLS_TTT_PLAY_LISTING_H
#define BOARDTOOLS_TTT_PLAY_LISTING_H

#include "base/output.h"
#include "ttt/play/player_internal.h"

/* Writes each position that play can reach when X begins, once, and after one that leads to it. */
bool ttt_list_positions(struct ttt_player *player, struct output *output, struct error *error);

#endif
