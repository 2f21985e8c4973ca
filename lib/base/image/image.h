/* Reads a picture, PNG or Netpbm, which is told by its content. */
#ifndef BOARDTOOLS_BASE_IMAGE_IMAGE_H
#define BOARDTOOLS_BASE_IMAGE_IMAGE_H

#include "base/image/pixels.h"
#include "base/input_internal.h"

/* Looks at the first bytes, and leaves them unread. */
bool bt_image_sniff(struct input *input);
/* Fills in an image that has only its settings. The caller must clear it, also on failure. */
bool bt_image_read(struct bt_image *image, struct input *input, struct error *error);
void bt_image_clear(struct bt_image *image);

#endif
