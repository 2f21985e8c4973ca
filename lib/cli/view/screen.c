#include "cli/view/screen.h"

#define BEGIN_UPDATE "\033[?2026h" /* A terminal that knows these shows the change all at once. */
#define END_UPDATE "\033[?2026l"

bool screen_begin(struct view_screen *screen, struct show_size size, struct error *error)
{
    screen->known &= size.width == screen->shown.columns && size.height == screen->shown.rows;
    return show_grid_reset(&screen->next, size.width, size.height, BLANK_GLYPH, error) &&
           (screen->known ||
            show_grid_reset(&screen->shown, size.width, size.height, BLANK_GLYPH, error));
}

static bool look_alike(struct show_glyph a, struct show_glyph b)
{
    return a.character == b.character && a.ink == b.ink && a.paper == b.paper;
}

static void send_changes(struct view_screen *screen, struct show_ansi *ansi, int top)
{
    const struct show_glyph *next = screen->next.glyphs;
    struct show_glyph *shown = screen->shown.glyphs;
    for (int row = 0; row < screen->next.rows; row++)
        for (int column = 0, cursor = -1; column < screen->next.columns;
             column++, shown++, next++) {
            if (look_alike(*next, *shown))
                continue;
            if (cursor != column)
                bt_output_printf(ansi->output, "\033[%d;%dH", top + row + 1, column + 1);
            show_ansi_glyph(ansi, *shown = *next);
            cursor = column + 1;
        }
    show_ansi_reset(ansi);
}

void screen_show(struct view_screen *screen, struct show_ansi *ansi,
                 const struct show_caption *caption)
{
    output_text(ansi->output, screen->known ? BEGIN_UPDATE : BEGIN_UPDATE "\033[2J");
    screen->known = true;
    if (caption) {
        /* The last column stays empty, because erasing from there would take its character too. */
        output_text(ansi->output, "\033[H");
        show_ansi_caption(ansi, caption, screen->next.columns - 1);
        output_text(ansi->output, "\033[K");
    }
    send_changes(screen, ansi, caption != NULL);
    output_text(ansi->output, END_UPDATE);
}

void screen_clear(struct view_screen *screen)
{
    show_grid_clear(&screen->next);
    show_grid_clear(&screen->shown);
    screen->known = false;
}
