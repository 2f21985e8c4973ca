/* A plot in characters: its curves are braille dots, or in ASCII a letter each. */
#include "show/paint/plot.h"

#include <string.h>

#include "show/text/glyph_grid.h"

enum { ROWS_ABOVE = 1, ROWS_BELOW = 3, LEAST_SIDE = 4 };

struct plot_text {
    struct show_glyph_grid *grid;
    struct show_plot_layout layout; /* in the pixels of the grid */
    struct show_size unit;          /* pixels a character */
    struct box inside;              /* the characters within the axes */
    bool unicode;
};

static void put_stroke(const struct plot_text *text, int64_t x, int64_t y, uint16_t character,
                       char ascii)
{
    show_grid_put(
        text->grid, (int)x, (int)y,
        (struct show_glyph){text->unicode ? character : (uint8_t)ascii, INK_LABEL, INK_DEAD});
}

static void write_y_axis(const struct plot_text *text)
{
    const struct show_axis *axis = &text->layout.axes.y;
    struct box inside = text->inside;
    for (int64_t y = 0; y < inside.height; y++)
        put_stroke(text, inside.x - 1, inside.y + y, u'│', '|');
    for (int i = 0; i < axis->tick_count; i++) {
        const struct show_tick *tick = &axis->ticks[i];
        struct show_plot_point at = {.population = tick->value};
        int row = (int)inside.y + show_plot_place(&text->layout, at).y / text->unit.height;
        put_stroke(text, inside.x - 1, row, u'┤', '+');
        show_grid_write(text->grid, axis->label_length - (int)strlen(tick->label.text), row,
                        tick->label.text, INK_TEXT, INK_DEAD);
    }
}

static void write_x_axis(const struct plot_text *text)
{
    const struct show_axis *axis = &text->layout.axes.x;
    struct box inside = text->inside;
    int row = (int)(inside.y + inside.height);
    put_stroke(text, inside.x - 1, row, u'└', '+');
    for (int64_t x = 0; x < inside.width; x++)
        put_stroke(text, inside.x + x, row, u'─', '-');
    for (int i = 0; i < axis->tick_count; i++) {
        const struct show_tick *tick = &axis->ticks[i];
        int length = (int)strlen(tick->label.text);
        int x = show_axis_place(axis, tick->value, (int)text->layout.frame.width);
        int column = (int)inside.x + x / text->unit.width;
        put_stroke(text, column, row, u'┬', '+');
        show_grid_write(text->grid, MAX(MIN(column - length / 2, text->grid->columns - length), 0),
                        row + 1, tick->label.text, INK_TEXT, INK_DEAD);
    }
    show_grid_write(text->grid, (int)(inside.x + (inside.width - (int)strlen("generation")) / 2),
                    row + 2, "generation", INK_LABEL, INK_DEAD);
}

bool show_grid_plot(struct show_glyph_grid *grid, const struct show_plot *plot,
                    struct show_size size, enum show_text_style style, struct error *error)
{
    enum show_glyph_mode mode = style == STYLE_UNICODE ? GLYPH_MODE_BRAILLE : GLYPH_MODE_ASCII;
    struct plot_text text = {
        .grid = grid, .unit = show_glyph_size(mode), .unicode = style == STYLE_UNICODE};
    struct show_character_map map = {.background = INK_DEAD, .letters[INK_DEAD] = ' '};
    int rows = MAX(size.height - ROWS_ABOVE - ROWS_BELOW, LEAST_SIDE);
    show_axis_fit_y(&text.layout.axes.y, plot, rows / 2);
    int left = text.layout.axes.y.label_length + 2, columns = MAX(size.width - left, LEAST_SIDE);
    show_axis_fit_x(&text.layout.axes.x, plot, columns);
    text.inside = (struct box){left, ROWS_ABOVE, columns, rows};
    if (!show_picture_resize(&grid->pixels, columns * text.unit.width, rows * text.unit.height,
                             error) ||
        !show_grid_reset(grid, left + columns, ROWS_ABOVE + rows + ROWS_BELOW,
                         (struct show_glyph){' ', INK_LABEL, INK_DEAD}, error))
        return false;
    text.layout.frame = show_picture_box(&grid->pixels);
    show_picture_fill(&grid->pixels, text.layout.frame, INK_DEAD);
    show_paint_curves(&grid->pixels, plot, &text.layout, 1);
    for (int curve = 0; curve < NAMED_CURVES; curve++)
        map.letters[show_curve_ink(curve)] = show_curve_letter(curve);
    show_grid_convert(grid, (struct show_point){left, ROWS_ABOVE}, mode, &map);
    show_grid_write(grid, 0, 0, show_plot_y_title(plot), INK_LABEL, INK_DEAD);
    write_y_axis(&text);
    write_x_axis(&text);
    return true;
}
