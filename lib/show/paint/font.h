/* Small proportional lettering for captions. It has ASCII only: all else is drawn as '?'. */
#ifndef BOARDTOOLS_SHOW_PAINT_FONT_H
#define BOARDTOOLS_SHOW_PAINT_FONT_H

#include "show/paint/picture.h"

enum { FONT_HEIGHT = 9 }; /* in dots, of which two are below the line */

struct pen {
    int x, y; /* the top left of the next letter */
    int size; /* pixels a dot */
    uint8_t ink;
};

int show_font_width(const char *text, int size);
/* Moves the pen along. It stops before a letter that would pass the column `limit`. */
void show_font_write(struct picture *picture, struct pen *pen, const char *text, int limit);

#endif
