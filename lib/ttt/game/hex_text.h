/* Recognising and writing hex lines; ttt/hex.h reads them. */
#ifndef BOARDTOOLS_TTT_GAME_HEX_TEXT_H
#define BOARDTOOLS_TTT_GAME_HEX_TEXT_H

#include "base/output_internal.h"
#include "ttt/game/rules.h"
#include "ttt/hex.h"

enum ttt_likeness {
    TTT_NOT_HEX,
    TTT_MAYBE_HEX, /* a bare 165a9, or a picture with no x or slash, could be something else */
    TTT_SURELY_HEX,
};
enum ttt_likeness ttt_hex_sniff(const char *text);

/* Whether a line is blank or a # comment, which readers skip. */
bool ttt_hex_is_blank(const char *text);

struct ttt_hex_text {
    char text[sizeof "0x" + TTT_MAX_CELLS / 2];
};
struct ttt_hex_text ttt_hex_text(struct ttt_board board); /* such as 0x165A9 */

/* Writes the board with `game=`, `turn=` and any `move=`. The caller ends the line. */
void ttt_hex_write(struct output *output, const struct ttt_record *record);

#endif
