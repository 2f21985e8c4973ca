#include "ttt/game/move_list.h"

#include <inttypes.h>
#include <string.h>

#include "base/number_internal.h"
#include "base/text.h"

static bool scan_move(const char **text, bool has_commas, uint64_t *number, struct error *error)
{
    if (!text_is_digit(**text))
        return FAIL(error, "expected the number of a move, not %s", bt_character_name(**text).text);
    if (!has_commas)
        *number = (uint64_t)(*(*text)++ - '0');
    else if (!bt_scan_unsigned(text, number))
        return FAIL(error, "the number is too large for a move");
    if (**text == ',')
        *text = bt_text_skip_blanks(*text + 1);
    return true;
}

static bool find_move(const struct ttt_game *game, struct ttt_board board, uint64_t number,
                      uint64_t *move, struct error *error)
{
    uint64_t cells = ttt_numbered_cells(game, number), moves = ttt_moves(game, board);
    if (!cells)
        return FAIL(error, "%s has no %s %" PRIu64, ttt_game_name(game).text, ttt_move_noun(game),
                    number);
    if (!moves)
        return FAIL(error, "the game is over before this move");
    *move = cells & moves;
    return *move || FAIL(error, "%s %" PRIu64 " is %s", ttt_move_noun(game), number,
                         game->gravity ? "full" : "taken");
}

/* Whether a word without commas is the number of one move, from 10 up. */
static bool is_one_number(const struct ttt_game *game, const char *text, size_t length)
{
    uint64_t number;
    return length == 2 && *text != '0' && text_is_digit(text[1]) &&
           bt_scan_unsigned(&text, &number) && ttt_numbered_cells(game, number);
}

bool ttt_move_list_play(const struct ttt_game *game, const char *text, size_t length,
                        struct ttt_board *board, uint64_t *last_move, const char **fault,
                        struct error *error)
{
    bool one_number = is_one_number(game, text, length);
    bool has_commas = one_number || memchr(text, ',', length);
    *fault = text;
    if (!length)
        return FAIL(error, "expected a list of moves");
    if (one_number && text[1] != '0' && (game->gravity || text[0] != text[1]))
        return FAIL(error, "this could be one move or two; write '%.2s,' or '%c,%c'", text, text[0],
                    text[1]);
    for (const char *end = text + length; text < end;) {
        uint64_t number;
        *fault = text;
        if (!scan_move(&text, has_commas, &number, error) ||
            !find_move(game, *board, number, last_move, error))
            return false;
        *board = ttt_play(*board, ttt_first(*last_move));
    }
    return true;
}
