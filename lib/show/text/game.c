/* A tic-tac-toe board for a terminal. As in tttplay, brackets mark a finished line and parentheses
 * the last move, so that both show without colour. */
#include "show/text/style.h"

enum { GROUND = INK_LAYER + LAYER_GROUND };

struct ruling {
    uint16_t left, middle, right;
};

static void write_stroke(struct style *style, uint16_t character, char ascii)
{
    show_style_write_glyph(
        style, (struct glyph){style->unicode ? character : (uint16_t)ascii, INK_LABEL, GROUND});
}

static void end_line(struct style *style)
{
    show_style_reset(style);
    bt_output_char(style->output, '\n');
}

static void write_ruling(struct style *style, unsigned width, struct ruling ruling)
{
    for (unsigned x = 0; x < width; x++) {
        write_stroke(style, x ? ruling.middle : ruling.left, '+');
        for (int i = 0; i < 3; i++)
            write_stroke(style, u'─', '-');
    }
    write_stroke(style, ruling.right, '+');
    end_line(style);
}

static void write_cell(struct style *style, const struct ttt_record *game, unsigned cell)
{
    bool won = ttt_winning_cells(&game->game, game->board) >> cell & 1;
    bool last = game->last_move >> cell & 1;
    char letter = ttt_cell_letter(game->board, cell);
    const char *marks = won ? "[]" : last ? "()" : "  ";
    uint8_t ink = letter == '?' ? INK_TEXT : INK_LAYER + (letter == 'X' ? LAYER_X : LAYER_O);
    uint8_t mark_ink = won ? INK_LAYER + LAYER_WIN : INK_LABEL;
    uint8_t paper = last ? INK_LAYER + LAYER_TILE : GROUND;
    show_style_write_glyph(style, (struct glyph){(uint16_t)marks[0], mark_ink, paper});
    show_style_write_glyph(style, (struct glyph){(uint16_t)letter, ink, paper});
    show_style_write_glyph(style, (struct glyph){(uint16_t)marks[1], mark_ink, paper});
}

void show_style_write_game(struct style *style, const struct ttt_record *game)
{
    static const struct ruling top = {u'╭', u'┬', u'╮'}, between = {u'├', u'┼', u'┤'},
                               bottom = {u'╰', u'┴', u'╯'};
    unsigned width = game->game.width;
    for (unsigned y = 0; y < game->game.height; y++) {
        write_ruling(style, width, y ? between : top);
        for (unsigned x = 0; x < width; x++) {
            write_stroke(style, u'│', '|');
            write_cell(style, game, y * width + x);
        }
        write_stroke(style, u'│', '|');
        end_line(style);
    }
    write_ruling(style, width, bottom);
}
