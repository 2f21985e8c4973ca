/* A small proportional bitmap font, for captions and labels. It has ASCII only: all else is drawn
 * as '?'. */
#ifndef BOARDTOOLS_SHOW_PAINT_FONT_H
#define BOARDTOOLS_SHOW_PAINT_FONT_H

#include "show/paint/picture.h"

enum { FONT_HEIGHT = 9, FONT_CAPITAL_HEIGHT = 7 }; /* in dots, the font's own pixels */

struct show_pen {
    int x, y; /* the top left of the next letter */
    int size; /* pixels a dot */
    uint8_t ink;
};

int show_font_width(const char *text, int size);
/* Moves the pen along. It stops before a letter that would pass the column `limit`. */
void show_font_write(struct show_picture *picture, struct show_pen *pen, const char *text,
                     int limit);

/* Writes with the middle of the capitals on `middle`. */
void show_font_centre(struct show_picture *picture, struct show_point middle, const char *text,
                      int size, uint8_t ink);

#endif
