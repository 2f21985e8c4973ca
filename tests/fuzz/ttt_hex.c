/* Any line gives a placed error, or a board that is read back the same once it is written. */
#include <string.h>

#include "check.h"
#include "ttt/game/grid.h"
#include "ttt/game/hex_text.h"

static void try_line(const struct bt_line *line, struct output *output)
{
    struct error error;
    struct ttt_defaults defaults = {ttt_game_default(), line->number % 2 ? TTT_X : TTT_O,
                                    (enum ttt_notation)(line->number / 2 % 4)};
    struct ttt_record record, again;
    ttt_hex_sniff(line->text);
    if (ttt_hex_is_blank(line->text))
        return;
    if (!ttt_hex_parse("fuzz", line, &defaults, &record, &error)) {
        CHECK(error.line == line->number && error.column >= 1 && error.column <= line->length + 1);
        return;
    }
    ttt_board_check(&record.game, record.board, &error);
    ttt_grid_write(output, &record.game, record.board);
    ttt_grid_write_numbered(output, &record.game, record.board, record.last_move, true);

    struct bt_line written = {.number = 1};
    bt_output_clear(output);
    ttt_hex_write(output, &record);
    written.text = output_contents(output, &written.length);
    CHECK(ttt_hex_sniff(written.text) == TTT_SURELY_HEX);
    CHECK(ttt_hex_parse("fuzz", &written, &defaults, &again, &error));
    CHECK(ttt_game_equal(&record.game, &again.game) && record.last_move == again.last_move);
    CHECK(record.board.turn == again.board.turn &&
          memcmp(record.board.stones, again.board.stones, sizeof record.board.stones) == 0);
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    struct bt_line line;
    struct input *input = input_from_memory("fuzz", data, size, &error);
    struct output *output = output_to_memory(&error);
    while (input && output && input_line(input, &line, &error) == READ_OK)
        try_line(&line, output);
    output_discard(output);
    input_close(input);
    return 0;
}
