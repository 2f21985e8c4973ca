/* Delta frames: what has changed from one picture to the next, compressed with LZW. It is a box,
 * with INK_NONE wherever the old ink stays. GIF files and pages both hold animations this way. */
#ifndef BOARDTOOLS_SHOW_IMAGE_DELTA_H
#define BOARDTOOLS_SHOW_IMAGE_DELTA_H

#include "show/image/lzw.h"
#include "show/paint/picture.h"

struct show_delta { /* A zeroed one is empty. */
    struct box box; /* never empty once made */
    struct show_lzw lzw;
    struct show_picture before, changes;
};

/* Covers the picture, and does not depend on the one before. The first must be of this kind. */
bool show_delta_key_frame(struct show_delta *delta, const struct show_picture *picture,
                          int ink_bits, struct error *error);
/* Outside `touched`, the picture must be as it was for the last delta. */
bool show_delta_next(struct show_delta *delta, const struct show_picture *picture,
                     struct box touched, int ink_bits, struct error *error);
void show_delta_clear(struct show_delta *delta); /* Frees its memory. */

#endif
