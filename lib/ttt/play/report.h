/* Hex lines that say what a board is worth, as hexboard(5) describes them. */
#ifndef BOARDTOOLS_TTT_PLAY_REPORT_H
#define BOARDTOOLS_TTT_PLAY_REPORT_H

#include "ttt/game/hex_text.h"
#include "ttt/play/player_internal.h"

enum ttt_detail { /* Each adds to the last. */
                  TTT_WITH_VALUE,
                  TTT_WITH_GUESS, /* the best move found, if time runs out */
                  TTT_WITH_BEST,
                  TTT_WITH_MOVES,
};

/* Writes a whole line, or on failure nothing. The caller starts the player's clock. */
bool ttt_report(struct ttt_player *player, const struct ttt_record *record, enum ttt_detail detail,
                struct output *output, struct error *error);

#endif
