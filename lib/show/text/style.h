/* Text with a terminal's colours. */
#ifndef BOARDTOOLS_SHOW_TEXT_STYLE_H
#define BOARDTOOLS_SHOW_TEXT_STYLE_H

#include "show/show.h"
#include "show/text/sheet.h"

struct style {
    struct output *output;
    bool colour, unicode;
    uint8_t ink, paper;           /* what the terminal is set to */
    char codes[PALETTE_SIZE][20]; /* for each ink, what follows the 3 or 4 of its SGR parameter */
};

void show_style_start(struct style *style, struct output *output,
                      const struct show_settings *settings, const struct palette *palette);
void show_style_write_glyph(struct style *style, struct glyph glyph);
void show_style_reset(struct style *style); /* to the terminal's own colours */

/* These write one line of at most `columns`, and do not end it. */
void show_style_write_caption(struct style *style, const struct scene *scene, struct zoom zoom,
                              int columns);
void show_style_write_faint(struct style *style, const char *ascii, int columns);

void show_style_write_game(struct style *style, const struct ttt_record *game);

#endif
