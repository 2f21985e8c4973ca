/* The legend in characters: each key is its letter and its label. */
#include <string.h>

#include "show/text/glyph_grid.h"

enum { KEY_GAP = 2, LETTER_ROOM = 2 };

/* Scenery is a letter on its colour, as it is in half blocks. */
static struct show_glyph key_glyph(const struct show_legend_entry *key, enum show_text_style style)
{
    struct show_glyph glyph = {(uint8_t)key->letter, key->ink, INK_DEAD};
    if (key->icon == ICON_DISC && style == STYLE_UNICODE)
        glyph.character = show_disc_character((enum ttt_side)key->variant);
    if (key->icon == ICON_SWATCH && style == STYLE_UNICODE)
        glyph.character = u'█';
    if (key->icon >= ICON_EARTH && key->icon <= ICON_HATCH)
        return (struct show_glyph){glyph.character, INK_AIR, key->ink};
    if (key->icon >= ICON_LEMMING && key->icon <= ICON_DEATH)
        glyph.paper = INK_AIR;
    return glyph;
}

/* Returns the rows that it takes. A grid with none is left as it is. */
static int write_keys(struct show_glyph_grid *grid, const struct show_legend *legend,
                      enum show_text_style style)
{
    int rows = 0;
    for (int i = 0, column = 0; i < legend->count; i++) {
        const struct show_legend_entry *key = &legend->keys[i];
        int indent = key->icon == ICON_NONE ? 0 : LETTER_ROOM;
        if (key->icon == ICON_DISC && style != STYLE_UNICODE) /* The letters need no key. */
            continue;
        if (!rows || column + indent + (int)strlen(key->label) > grid->columns)
            column = 0, rows++;
        if (indent)
            show_grid_put(grid, column, rows - 1, key_glyph(key, style));
        column = KEY_GAP +
                 show_grid_write(grid, column + indent, rows - 1, key->label, INK_NONE, INK_NONE);
    }
    return rows;
}

bool show_grid_legend(struct show_glyph_grid *grid, const struct show_legend *legend, int columns,
                      enum show_text_style style, struct error *error)
{
    struct show_glyph_grid trial = {.columns = columns};
    if (!show_grid_reset(grid, columns, write_keys(&trial, legend, style), BLANK_GLYPH, error))
        return false;
    write_keys(grid, legend, style);
    return true;
}
