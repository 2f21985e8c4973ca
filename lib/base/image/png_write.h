/* Writes a PNG that has a palette, a few rows at a time. */
#ifndef BOARDTOOLS_BASE_IMAGE_PNG_WRITE_H
#define BOARDTOOLS_BASE_IMAGE_PNG_WRITE_H

#include <stdint.h>

#include "base/output_internal.h"

struct bt_png_header {
    int width, height;
    const void *palette; /* three bytes a colour */
    size_t colours;
    bool first_is_transparent;
    const char *keyword, *text; /* UTF-8 to be stored beside the pixels, or both NULL */
};

struct bt_png_writer;

/* Writes all that comes before the pixels. Borrows `output`. NULL on failure. */
struct bt_png_writer *bt_png_writer_new(struct output *output, const struct bt_png_header *header,
                                        struct error *error);
/* `count` rows of indices into the palette, with no gaps between them. */
void bt_png_write_rows(struct bt_png_writer *writer, const uint8_t *rows, int count);
void bt_png_write_end(struct bt_png_writer *writer);
void bt_png_writer_free(struct bt_png_writer *writer); /* Accepts NULL. */

#endif
