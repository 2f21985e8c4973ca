/* The cells of an apgcode: what follows the underscore in xq4_153.
 *
 * The pattern is cut into strips five rows high, with 'z' between them. Each column of a strip is a
 * digit of base 32 with the top row in bit 0. 'w' stands for two empty columns, 'x' for three, and
 * 'y' with a digit of base 36 for 4 to 39. Of all its phases and orientations, an object is named
 * by the one with the shortest code, and then the first in ASCII order. */
#ifndef BOARDTOOLS_LIFE_FORMAT_APGCODE_H
#define BOARDTOOLS_LIFE_FORMAT_APGCODE_H

#include "life/cells/canvas_internal.h"
#include "life/cells/points.h"

enum { APGCODE_LIMIT = 1 << 22 }; /* on cells, on a side, and on characters */

struct apgcode { /* The best code so far. Start from a zeroed one, and free `text`. */
    char *text;
    size_t length;
};

/* Tries one phase, under each isometry of isometry.h whose bit is set in `orientations`. It must
 * have cells, and keep within the limit. */
bool life_apgcode_consider(struct apgcode *best, const struct points *cells, unsigned orientations,
                           struct error *error);

/* Draws a code with its top-left corner at (0,0). Returns the first character that is no part of
 * it. */
const char *life_apgcode_draw(const char *code, struct canvas *canvas);

#endif
