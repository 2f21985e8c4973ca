#include "ttt/game/grid.h"

#include <stdio.h>

#include "ttt/game/hex_text.h"

enum { CELL_ROOM = 24 };

static void write_rule(struct output *output, unsigned length)
{
    for (unsigned i = 0; i < length; i++)
        bt_output_char(output, '-');
    bt_output_char(output, '\n');
}

/* Each of `cells` takes up `cell_width` columns. */
static void write_grid(struct output *output, const struct ttt_game *game, char cells[][CELL_ROOM],
                       unsigned cell_width)
{
    unsigned length = game->width * (cell_width + 1) + 1;
    write_rule(output, length);
    for (unsigned y = 0; y < game->height; y++) {
        for (unsigned x = 0; x < game->width; x++) {
            bt_output_char(output, '|');
            output_text(output, cells[y * game->width + x]);
        }
        output_text(output, "|\n");
        write_rule(output, length);
    }
}

void ttt_grid_write(struct output *output, const struct ttt_game *game, struct ttt_board board)
{
    char cells[TTT_MAX_CELLS][CELL_ROOM] = {0};
    for (unsigned cell = 0; cell < game->cells; cell++)
        cells[cell][0] = ttt_cell_letter(board, cell);
    bt_output_printf(output, "board=%s\n", ttt_hex_text(board).text);
    write_grid(output, game, cells, 1);
}

static void describe_stone(char text[CELL_ROOM], char letter, const char *marks, bool colour)
{
    const char *on = letter == 'X' ? "\033[1;31m" : "\033[1;36m", *off = "\033[m";
    snprintf(text, CELL_ROOM, "%s%c%c%c%s", colour ? on : "", marks[0], letter, marks[1],
             colour ? off : "");
}

void ttt_grid_write_numbered(struct output *output, const struct ttt_game *game,
                             struct ttt_board board, uint64_t last_move, bool colour)
{
    char cells[TTT_MAX_CELLS][CELL_ROOM] = {0};
    uint64_t line = ttt_winning_cells(game, board);
    for (unsigned cell = 0; cell < game->cells; cell++) {
        const char *marks = line >> cell & 1 ? "[]" : !line && last_move >> cell & 1 ? "()" : "  ";
        if (ttt_occupied(board) >> cell & 1)
            describe_stone(cells[cell], ttt_cell_letter(board, cell), marks, colour);
        else if (game->gravity || line)
            snprintf(cells[cell], CELL_ROOM, "   ");
        else
            snprintf(cells[cell], CELL_ROOM, "%2u ", cell + 1);
    }
    write_grid(output, game, cells, 3);
    for (unsigned x = 1; game->gravity && x <= game->width; x++)
        bt_output_printf(output, "%3u%c", x, x < game->width ? ' ' : '\n');
}
