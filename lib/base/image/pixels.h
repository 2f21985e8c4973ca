/* A picture in memory, with red, green, blue and alpha of 8 bits each. */
#ifndef BOARDTOOLS_BASE_IMAGE_PIXELS_H
#define BOARDTOOLS_BASE_IMAGE_PIXELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct bt_pixel {
    uint8_t red, green, blue, alpha;
};

struct bt_image {
    /* Settings: */
    int side_limit;      /* A wider or taller picture is an error. */
    const char *keyword; /* of the PNG text to keep, or NULL */
    /* If set, only its answer for each pixel is kept: `bits` in place of `pixels`. */
    bool (*threshold)(struct bt_pixel pixel);

    int width, height;
    struct bt_pixel *pixels; /* row after row */
    uint64_t *bits;          /* the same, with each row in whole words, from their lowest bits */
    char *text;              /* NULL if the file has none with that keyword */
};

static inline struct bt_pixel *bt_image_at(const struct bt_image *image, int x, int y)
{
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

/* The word that holds a pixel's bit. */
static inline uint64_t *bt_image_word(const struct bt_image *image, int x, int y)
{
    return &image->bits[(size_t)y * (size_t)((image->width + 63) / 64) + (size_t)(x / 64)];
}

/* As 0xRRGGBB. */
static inline uint32_t bt_pixel_colour(struct bt_pixel pixel)
{
    return (uint32_t)pixel.red << 16 | (uint32_t)pixel.green << 8 | pixel.blue;
}

static inline bool bt_pixel_is_opaque(struct bt_pixel pixel)
{
    return pixel.alpha > UINT8_MAX / 2;
}

#endif
