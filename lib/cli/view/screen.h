/* Double buffering for a terminal: a frame is composed apart, and only the characters that differ
 * from what is shown are sent, so nothing flickers. */
#ifndef BOARDTOOLS_CLI_VIEW_SCREEN_H
#define BOARDTOOLS_CLI_VIEW_SCREEN_H

#include "show/text/ansi.h"

struct view_screen {             /* A zeroed one is empty. */
    struct show_glyph_grid next; /* for the caller to draw on */
    struct show_glyph_grid shown;
    bool known; /* The terminal still holds `shown`. Clear it to send all. */
};

/* Starts a frame: `next` becomes blank, and of this size. */
bool screen_begin(struct view_screen *screen, struct show_size size, struct error *error);
/* Shows `next`, below a line for the caption unless that is NULL. */
void screen_show(struct view_screen *screen, struct show_ansi *ansi,
                 const struct show_caption *caption);
void screen_clear(struct view_screen *screen); /* Frees its memory. */

#endif
