#include "show/text/sheet.h"

#include <stdlib.h>

#include "base/memory.h"

enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, FULL_BLOCK = 0x2588, BRAILLE_BLANK = 0x2800 };

static bool is_background(uint8_t ink)
{
    return ink == INK_DEAD || ink == INK_AIR || ink == INK_PANEL;
}

/* Each of these makes a glyph of the pixels from `at` on, whose rows are `stride` apart. */

static struct glyph ascii(const uint8_t *at, ptrdiff_t stride)
{
    (void)stride;
    return (struct glyph){(uint16_t)show_ink_letter(*at), is_background(*at) ? INK_LABEL : *at,
                          *at >= INK_AIR     ? INK_AIR
                          : *at == INK_PANEL ? INK_PANEL
                                             : INK_DEAD};
}

static struct glyph tall_ascii(const uint8_t *at, ptrdiff_t stride)
{
    return ascii(at[stride] > *at ? at + stride : at, stride);
}

static struct glyph blocks(const uint8_t *at, ptrdiff_t stride)
{
    uint8_t upper = *at, lower = at[stride];
    if (upper == lower)
        return (struct glyph){is_background(upper) ? ' ' : FULL_BLOCK, upper, upper};
    if (is_background(upper))
        return (struct glyph){LOWER_HALF, lower, upper};
    return (struct glyph){UPPER_HALF, upper, lower};
}

static struct glyph mono_blocks(const uint8_t *at, ptrdiff_t stride)
{
    static const uint16_t halves[2][2] = {{' ', LOWER_HALF}, {UPPER_HALF, FULL_BLOCK}};
    return (struct glyph){halves[!is_background(*at)][!is_background(at[stride])], INK_NONE,
                          INK_NONE};
}

static struct glyph braille(const uint8_t *at, ptrdiff_t stride)
{
    static const uint8_t dots[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    struct glyph glyph = {BRAILLE_BLANK, INK_DEAD, ascii(at, stride).paper};
    for (int y = 0; y < 4; y++, at += stride)
        for (int x = 0; x < 2; x++)
            if (!is_background(at[x])) {
                glyph.character |= dots[y][x];
                glyph.ink = MAX(glyph.ink, at[x]);
            }
    if (glyph.character == BRAILLE_BLANK)
        glyph.character = ' ';
    return glyph;
}

static const struct {
    struct extent extent;
    struct glyph (*glyph)(const uint8_t *at, ptrdiff_t stride);
} letterings[LETTERING_COUNT] = {
    [LETTERING_ASCII] = {{1, 1}, ascii},     [LETTERING_TALL_ASCII] = {{1, 2}, tall_ascii},
    [LETTERING_BLOCKS] = {{1, 2}, blocks},   [LETTERING_MONO_BLOCKS] = {{1, 2}, mono_blocks},
    [LETTERING_BRAILLE] = {{2, 4}, braille},
};

struct extent show_lettering_extent(enum lettering lettering)
{
    return letterings[lettering].extent;
}

static void put_letter(struct sheet *sheet, int column, int row, char letter, uint8_t ink)
{
    if (column >= 0 && column < sheet->columns && row >= 0 && row < sheet->rows)
        sheet_row(sheet, row)[column] = (struct glyph){(uint16_t)letter, ink, INK_AIR};
}

/* An arrow, or a job's letter with the arrow before it, in the row above the floor. */
static void letter_lemming(struct sheet *sheet, const struct frame_lemming *lemming,
                           const struct camera *camera, struct extent extent)
{
    int x = camera_column(camera, lemming->x), y = camera_row(camera, lemming->y - 1);
    if (x < 0 || x == camera->columns || y < 0 || y == camera->rows)
        return;
    int column = x * camera->zoom.scale / extent.width;
    int row = MAX(camera_row(camera, lemming->y) * camera->zoom.scale / extent.height - 1, 0);
    char letter = show_lemming_letter(lemming), arrow = lemming->facing > 0 ? '>' : '<';
    if (letter)
        put_letter(sheet, column, row, letter, show_lemming_ink(lemming));
    if (lemming->state != STATE_BLOCK)
        put_letter(sheet, column + (letter ? lemming->facing : 0), row, arrow,
                   show_lemming_ink(lemming));
}

static void letter_lemmings(struct sheet *sheet, const struct frame *frame,
                            const struct camera *camera, struct extent extent)
{
    for (int working = 0; working <= 1; working++)
        for (size_t i = 0; i < frame->lemming_count; i++)
            if (show_lemming_is_working(&frame->lemmings[i]) == working)
                letter_lemming(sheet, &frame->lemmings[i], camera, extent);
}

bool show_sheet_draw(struct sheet *sheet, const struct scene *scene, const struct camera *camera,
                     enum lettering lettering, struct error *error)
{
    struct extent extent = show_lettering_extent(lettering);
    struct picture *pixels = &sheet->pixels;
    int scale = camera->zoom.scale;
    int columns = (camera->columns * scale + extent.width - 1) / extent.width;
    int rows = (camera->rows * scale + extent.height - 1) / extent.height;
    bool figures = lettering == LETTERING_BLOCKS && camera->zoom.shrink == 1;
    if (!show_paint_scene(&sheet->samples, scene, camera, figures ? FINISH_FULL : FINISH_FLAT,
                          error) ||
        !show_picture_resize(pixels, columns * extent.width, rows * extent.height, error) ||
        !RESERVE(sheet->glyphs, sheet->capacity, (size_t)columns * (size_t)rows, error))
        return false;
    show_picture_fill(pixels, picture_box(pixels), INK_PANEL);
    show_picture_magnify(pixels, &sheet->samples, scale, false);
    sheet->columns = columns;
    sheet->rows = rows;
    for (int row = 0; row < rows; row++) {
        const uint8_t *at = picture_row(pixels, (int64_t)row * extent.height);
        for (int column = 0; column < columns; column++, at += extent.width)
            sheet_row(sheet, row)[column] = letterings[lettering].glyph(at, pixels->width);
    }
    if (!figures)
        letter_lemmings(sheet, &scene->frame, camera, extent);
    return true;
}

void show_sheet_clear(struct sheet *sheet)
{
    free(sheet->glyphs);
    show_picture_clear(&sheet->samples);
    show_picture_clear(&sheet->pixels);
    *sheet = (struct sheet){0};
}
