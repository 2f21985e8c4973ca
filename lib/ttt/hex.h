/* Boards on the wire, one a line, as hexboard(5) describes them. */
#ifndef BOARDTOOLS_TTT_HEX_H
#define BOARDTOOLS_TTT_HEX_H

#include "base/input_internal.h"
#include "base/output_internal.h"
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

enum ttt_likeness {
    TTT_NOT_HEX,
    TTT_MAYBE_HEX, /* a bare 165a9, or a picture with no x or slash, could be something else */
    TTT_SURELY_HEX,
};
enum ttt_likeness ttt_hex_sniff(const char *text);

/* Whether a line is blank or a # comment, which readers skip. */
bool ttt_hex_is_blank(const char *text);

/* Takes any board that fits the game's cells; ttt_board_check says whether it can arise. An error
 * has the place in `file`. */
bool ttt_hex_parse(const char *file, const struct bt_line *line,
                   const struct ttt_defaults *defaults, struct ttt_record *record,
                   struct error *error);

struct ttt_hex_text {
    char text[sizeof "0x" + TTT_MAX_CELLS / 2];
};
struct ttt_hex_text ttt_hex_text(struct ttt_board board); /* such as 0x165A9 */

/* Writes the board with `game=`, `turn=` and any `move=`. The caller ends the line. */
void ttt_hex_write(struct output *output, const struct ttt_record *record);

#endif
