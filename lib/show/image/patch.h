/* What has changed from one picture to the next, compressed: a box, with INK_NONE wherever the old
 * ink stays. GIF files and pages both hold their films this way. */
#ifndef BOARDTOOLS_SHOW_IMAGE_PATCH_H
#define BOARDTOOLS_SHOW_IMAGE_PATCH_H

#include "show/image/lzw.h"
#include "show/paint/picture.h"

struct patch {      /* A zeroed one is empty. */
    struct box box; /* never empty once made */
    struct lzw lzw;
    struct picture before, changes;
};

/* Covers the picture, and owes nothing to the one before. The first must be of this kind. */
bool show_patch_make_whole(struct patch *patch, const struct picture *picture, int ink_bits,
                           struct error *error);
/* Outside `touched`, the picture must be as it was for the last patch. */
bool show_patch_make(struct patch *patch, const struct picture *picture, struct box touched,
                     int ink_bits, struct error *error);
void show_patch_clear(struct patch *patch); /* Frees its memory. */

#endif
