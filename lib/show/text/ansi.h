/* Writes glyphs and captions with a terminal's colours, as ANSI escape sequences. */
#ifndef BOARDTOOLS_SHOW_TEXT_ANSI_H
#define BOARDTOOLS_SHOW_TEXT_ANSI_H

#include "base/output_internal.h"
#include "show/settings.h"
#include "show/text/glyph_grid.h"

struct show_ansi {
    struct output *output;
    const struct show_palette *palette;
    bool colour, true_colour, unicode;
    uint8_t ink, paper; /* what the terminal is set to */
    struct show_ansi_code {
        struct show_colour colour; /* which the text was made for */
        char text[20];             /* what follows the 3 or 4 of an SGR parameter */
    } codes[PALETTE_SIZE];
};

/* Borrows the output and the palette, whose colours may change after any show_ansi_reset. */
void show_ansi_init(struct show_ansi *ansi, struct output *output,
                    const struct show_settings *settings, const struct show_palette *palette);
void show_ansi_glyph(struct show_ansi *ansi, struct show_glyph glyph);
void show_ansi_reset(struct show_ansi *ansi); /* to the terminal's own colours */
/* Writes the rows of a grid as lines, as far as `limit` goes. Returns how many. */
int show_ansi_lines(struct show_ansi *ansi, const struct show_glyph_grid *grid,
                    struct show_size limit);

/* These write one line of at most `columns`, and do not end it. */
void show_ansi_caption(struct show_ansi *ansi, const struct show_caption *caption, int columns);
void show_ansi_faint(struct show_ansi *ansi, const char *ascii, int columns);

static inline enum show_text_style show_ansi_style(const struct show_ansi *ansi)
{
    return ansi->unicode ? STYLE_UNICODE : STYLE_ASCII;
}

#endif
