/* Reading tic-tac-toe boards from text, one a line, as hexboard(5) describes them. */
#ifndef BOARDTOOLS_TTT_HEX_H
#define BOARDTOOLS_TTT_HEX_H

#include "base/input.h"
#include "ttt/board.h"

struct ttt_record {
    struct ttt_game game;
    struct ttt_board board;
    uint64_t last_move; /* the cell that `move=` names, as a set; else empty */
};

/* What a word of bare digits is. One with 0x, and a picture, are the same in every notation. */
enum ttt_notation {
    TTT_FROM_UNSTATED, /* hex, but an error if the digits fit another notation too */
    TTT_FROM_HEX,
    TTT_FROM_MOVES,
    TTT_FROM_BASE4,
};

struct ttt_defaults { /* for what a line leaves unsaid */
    struct ttt_game game;
    enum ttt_side first;
    enum ttt_notation notation;
};

/* Takes any board that fits the game's cells; ttt_board_check says whether it can arise. An error
 * has the place in `file`. */
bool ttt_hex_parse(const char *file, const struct bt_line *line,
                   const struct ttt_defaults *defaults, struct ttt_record *record,
                   struct error *error);

#endif
