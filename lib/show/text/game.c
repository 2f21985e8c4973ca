/* A game's board in characters. As in tttplay, brackets mark a finished line and parentheses the
 * last move, so that both show without colour. A star marks a best move. */
#include <stdio.h>
#include <string.h>

#include "show/text/glyph_grid.h"

struct game_text {
    struct show_glyph_grid *grid;
    const struct show_game *game;
    enum show_text_style style;
    int cell_width, row_pitch;
    uint8_t line_ink;
};

enum { BACKGROUND = INK_GAME + GAME_BACKGROUND };

struct cell_text {
    char text[24];
};

uint16_t show_disc_character(enum ttt_side side)
{
    return side == TTT_X ? u'●' : u'○';
}

static struct cell_text free_cell_text(const struct show_analysis *analysis, unsigned cell)
{
    struct show_outcome outcome = {0};
    struct cell_text result;
    if (analysis->valued >> cell & 1)
        outcome = analysis->moves[cell];
    snprintf(result.text, sizeof result.text, outcome.plies ? "%s%s %d" : "%s%s",
             analysis->best >> cell & 1 ? "*" : "",
             outcome.value == VALUE_UNKNOWN ? "?" : show_value_name(outcome.value), outcome.plies);
    return result;
}

/* Plain text has cells of one letter, unless there is more to say. */
static int cell_width(const struct show_game *game, enum show_text_style style)
{
    const struct ttt_game *rules = &game->record.game;
    int width = style == STYLE_PLAIN && !rules->gravity && !game->analysis.valued ? 1 : 3;
    for (unsigned cell = 0; cell < rules->cells; cell++)
        width = MAX(width, (int)strlen(free_cell_text(&game->analysis, cell).text) | 1);
    return width;
}

static void write_grid_lines(const struct game_text *writer, int rows)
{
    static const uint16_t corners[3][3] = {
        {u'╭', u'┬', u'╮'}, {u'├', u'┼', u'┤'}, {u'╰', u'┴', u'╯'}};
    int columns = writer->grid->columns;
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++) {
            bool upright = x % (writer->cell_width + 1) == 0;
            bool level = y == 0 || y == rows - 1 || (writer->row_pitch == 2 && y % 2 == 0);
            uint16_t character = level ? '-' : '|';
            if (writer->style == STYLE_UNICODE && upright && level)
                character = corners[(y > 0) + (y == rows - 1)][(x > 0) + (x == columns - 1)];
            else if (writer->style == STYLE_UNICODE)
                character = level ? u'─' : u'│';
            if (upright || level)
                show_grid_put(writer->grid, x, y,
                              (struct show_glyph){character, writer->line_ink, BACKGROUND});
        }
}

static void write_stone(const struct game_text *writer, unsigned cell, int x, int y)
{
    const struct ttt_record *record = &writer->game->record;
    bool won = ttt_winning_cells(&record->game, record->board) >> cell & 1;
    bool last = record->last_move >> cell & 1, disc = record->game.gravity;
    char letter = ttt_cell_letter(record->board, cell);
    enum ttt_side side = letter == 'X' ? TTT_X : TTT_O;
    uint8_t paper = last ? INK_GAME + GAME_TILE : BACKGROUND;
    struct show_glyph stone = {(uint8_t)letter, INK_TEXT, paper};
    if (letter != '?')
        stone.ink = INK_GAME + (disc ? GAME_X_DISC : GAME_X) + side;
    if (letter != '?' && disc && writer->style == STYLE_UNICODE)
        stone.character = show_disc_character(side);
    if (writer->cell_width > 1)
        show_grid_write(writer->grid, x - 1, y,
                        won    ? "[ ]"
                        : last ? "( )"
                               : "   ",
                        won ? INK_GAME + GAME_WIN : INK_LABEL, paper);
    show_grid_put(writer->grid, x, y, stone);
}

static void write_cell(const struct game_text *writer, unsigned cell)
{
    const struct ttt_record *record = &writer->game->record;
    const struct show_analysis *analysis = &writer->game->analysis;
    int x =
        (int)(cell % record->game.width) * (writer->cell_width + 1) + 1 + writer->cell_width / 2;
    int y = (int)(cell / record->game.width) * writer->row_pitch + 1;
    if (ttt_occupied(record->board) >> cell & 1) {
        write_stone(writer, cell, x, y);
        return;
    }
    struct cell_text words = free_cell_text(analysis, cell);
    if (record->game.gravity && writer->style == STYLE_UNICODE) /* It has no lines between rows. */
        show_grid_put(writer->grid, x, y, (struct show_glyph){u'·', INK_LABEL, BACKGROUND});
    x -= (int)strlen(words.text) / 2;
    show_grid_write(writer->grid, x, y, words.text, show_value_ink(analysis->moves[cell].value),
                    BACKGROUND);
    if (analysis->best >> cell & 1)
        show_grid_write(writer->grid, x, y, "*", INK_GAME + GAME_WIN, BACKGROUND);
}

bool show_grid_game(struct show_glyph_grid *grid, const struct show_game *game,
                    enum show_text_style style, struct error *error)
{
    const struct ttt_game *rules = &game->record.game;
    struct game_text writer = {
        .grid = grid,
        .game = game,
        .style = style,
        .cell_width = cell_width(game, style),
        .row_pitch = rules->gravity ? 1 : 2,
        .line_ink = rules->gravity ? INK_WALKER : INK_LABEL,
    };
    int pitch = writer.cell_width + 1, rows = ((int)rules->height - 1) * writer.row_pitch + 3;
    if (!show_grid_reset(grid, (int)rules->width * pitch + 1, rows + rules->gravity,
                         (struct show_glyph){' ', INK_LABEL, BACKGROUND}, error))
        return false;
    write_grid_lines(&writer, rows);
    for (unsigned cell = 0; cell < rules->cells; cell++)
        write_cell(&writer, cell);
    for (int x = 0; rules->gravity && x < (int)rules->width; x++)
        show_grid_write(grid, x * pitch + pitch / 2 - (x >= 9), rows, decimal((unsigned)x + 1).text,
                        INK_TEXT, BACKGROUND);
    return true;
}
