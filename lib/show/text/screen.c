#include "show/text/screen.h"

#include <stdlib.h>

#include "base/memory.h"

static const struct glyph blank = {' ', INK_NONE, INK_NONE};

bool show_screen_reset(struct screen *screen, struct style *style, int top, struct extent size,
                       struct error *error)
{
    size_t area = (size_t)size.width * (size_t)size.height;
    if (!RESERVE(screen->glyphs, screen->capacity, area, error))
        return false;
    screen->top = top;
    screen->size = size;
    for (size_t i = 0; i < area; i++)
        screen->glyphs[i] = blank;
    output_text(style->output, "\033[2J");
    return true;
}

static struct glyph glyph_at(const struct sheet *sheet, int column, int row)
{
    bool inside = column >= 0 && column < sheet->columns && row >= 0 && row < sheet->rows;
    return inside ? sheet_row(sheet, row)[column] : blank;
}

static bool look_alike(struct glyph a, struct glyph b)
{
    return a.character == b.character && a.ink == b.ink && a.paper == b.paper;
}

void show_screen_update(struct screen *screen, struct style *style, const struct sheet *sheet)
{
    int left = (screen->size.width - sheet->columns) / 2;
    int top = (screen->size.height - sheet->rows) / 2;
    struct glyph *shown = screen->glyphs;
    for (int row = 0; row < screen->size.height; row++)
        for (int column = 0, cursor = -1; column < screen->size.width; column++, shown++) {
            struct glyph glyph = glyph_at(sheet, column - left, row - top);
            if (look_alike(glyph, *shown))
                continue;
            if (cursor != column)
                bt_output_printf(style->output, "\033[%d;%dH", screen->top + row + 1, column + 1);
            show_style_write_glyph(style, *shown = glyph);
            cursor = column + 1;
        }
    show_style_reset(style);
}

void show_screen_clear(struct screen *screen)
{
    free(screen->glyphs);
    *screen = (struct screen){0};
}
