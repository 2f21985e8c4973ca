/* Hex lines that say what a board is worth, as hexboard(5) describes them. */
#ifndef BOARDTOOLS_TTT_PLAY_REPORT_H
#define BOARDTOOLS_TTT_PLAY_REPORT_H

#include "ttt/hex.h"
#include "ttt/play/player.h"

enum ttt_detail { TTT_WITH_VALUE, TTT_WITH_BEST, TTT_WITH_MOVES }; /* each adds to the last */

/* Writes a whole line, or on failure nothing. */
bool ttt_report(struct ttt_player *player, const struct ttt_record *record, enum ttt_detail detail,
                struct output *output, struct error *error);

#endif
