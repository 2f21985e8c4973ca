/* A Life board or a frame as a rectangle of characters. */
#ifndef BOARDTOOLS_SHOW_TEXT_SHEET_H
#define BOARDTOOLS_SHOW_TEXT_SHEET_H

#include "show/paint/paint.h"

enum lettering {
    LETTERING_ASCII,
    LETTERING_TALL_ASCII, /* keeps a level's proportions */
    LETTERING_BLOCKS,     /* half blocks in two colours */
    LETTERING_MONO_BLOCKS,
    LETTERING_BRAILLE,
    LETTERING_COUNT
};

/* The pixels that one character stands for. */
struct extent show_lettering_extent(enum lettering lettering);

struct glyph {
    uint16_t character;
    uint8_t ink, paper;
};

struct sheet { /* A zeroed one is empty. */
    int columns, rows;
    struct glyph *glyphs;
    size_t capacity;
    struct picture samples, pixels; /* kept only for their memory */
};

bool show_sheet_draw(struct sheet *sheet, const struct scene *scene, const struct camera *camera,
                     enum lettering lettering, struct error *error);
void show_sheet_clear(struct sheet *sheet); /* Frees its memory. */

static inline struct glyph *sheet_row(const struct sheet *sheet, int row)
{
    return sheet->glyphs + (size_t)row * (size_t)sheet->columns;
}

#endif
