/* What the terminal shows, so that only what changes is sent and nothing flickers. */
#ifndef BOARDTOOLS_SHOW_TEXT_SCREEN_H
#define BOARDTOOLS_SHOW_TEXT_SCREEN_H

#include "show/text/style.h"

struct screen { /* A zeroed one is empty. */
    int top;    /* the rows above it */
    struct extent size;
    struct glyph *glyphs;
    size_t capacity;
};

/* Blanks the whole terminal. */
bool show_screen_reset(struct screen *screen, struct style *style, int top, struct extent size,
                       struct error *error);
/* Shows the sheet in the middle. */
void show_screen_update(struct screen *screen, struct style *style, const struct sheet *sheet);
void show_screen_clear(struct screen *screen); /* Frees its memory. */

#endif
