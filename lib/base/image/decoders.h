/* What image.c and the decoders of the two formats share. */
#ifndef BOARDTOOLS_BASE_IMAGE_DECODERS_H
#define BOARDTOOLS_BASE_IMAGE_DECODERS_H

#include "base/image/pixels.h"
#include "base/input_internal.h"
#include "base/memory.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

bool bt_png_read(struct bt_image *image, struct input *input, struct error *error);
bool bt_netpbm_read(struct bt_image *image, struct input *input, struct error *error);

/* Makes room for an image whose size is known. */
static inline bool bt_image_allocate(struct bt_image *image, struct error *error)
{
    size_t width = (size_t)image->width, height = (size_t)image->height;
    if (image->threshold)
        image->bits = bt_allocate((width + 63) / 64 * height, sizeof *image->bits, error);
    else
        image->pixels = bt_allocate(width * height, sizeof *image->pixels, error);
    return image->bits || image->pixels;
}

static inline void bt_image_put(struct bt_image *image, int x, int y, struct bt_pixel pixel)
{
    if (image->threshold)
        *bt_image_word(image, x, y) |= (uint64_t)image->threshold(pixel) << x % 64;
    else
        *bt_image_at(image, x, y) = pixel;
}

/* Makes a pixel of 1 to 4 samples from 0 to `most`: grey or three colours, and then perhaps alpha.
 */
static inline struct bt_pixel bt_pixel_from_samples(const unsigned *samples, int count,
                                                    unsigned most)
{
    uint8_t bytes[4] = {0};
    for (int i = 0; i < count; i++)
        bytes[i] =
            (uint8_t)(most == UINT8_MAX ? samples[i] : (samples[i] * UINT8_MAX + most / 2) / most);
    uint8_t alpha = count % 2 ? UINT8_MAX : bytes[count - 1];
    return count < 3 ? (struct bt_pixel){bytes[0], bytes[0], bytes[0], alpha}
                     : (struct bt_pixel){bytes[0], bytes[1], bytes[2], alpha};
}

#endif
