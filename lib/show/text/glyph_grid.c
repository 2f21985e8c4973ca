#include "show/text/glyph_grid.h"

#include <stdlib.h>

#include "base/memory.h"

bool show_grid_reset(struct show_glyph_grid *grid, int columns, int rows, struct show_glyph fill,
                     struct error *error)
{
    size_t count = (size_t)columns * (size_t)rows;
    if (!RESERVE(grid->glyphs, grid->capacity, MAX(count, 1), error))
        return false;
    grid->columns = columns;
    grid->rows = rows;
    for (size_t i = 0; i < count; i++)
        grid->glyphs[i] = fill;
    return true;
}

void show_grid_clear(struct show_glyph_grid *grid)
{
    free(grid->glyphs);
    show_picture_clear(&grid->samples);
    show_picture_clear(&grid->pixels);
    *grid = (struct show_glyph_grid){0};
}

void show_grid_put(struct show_glyph_grid *grid, int column, int row, struct show_glyph glyph)
{
    if (column >= 0 && column < grid->columns && row >= 0 && row < grid->rows)
        show_grid_row(grid, row)[column] = glyph;
}

int show_grid_write(struct show_glyph_grid *grid, int column, int row, const char *ascii,
                    uint8_t ink, uint8_t paper)
{
    for (; *ascii; ascii++)
        show_grid_put(grid, column++, row, (struct show_glyph){(uint8_t)*ascii, ink, paper});
    return column;
}

void show_grid_paste(struct show_glyph_grid *grid, int column, int row,
                     const struct show_glyph_grid *piece)
{
    for (int y = 0; y < piece->rows; y++)
        for (int x = 0; x < piece->columns; x++)
            show_grid_put(grid, column + x, row + y, show_grid_row(piece, y)[x]);
}

/* From pixels to glyphs */

enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, FULL_BLOCK = 0x2588, BRAILLE_BLANK = 0x2800 };

/* Makes a glyph of the pixels from `at` on, whose rows are `stride` apart. */
typedef struct show_glyph converter(const struct show_character_map *map, const uint8_t *at,
                                    ptrdiff_t stride);

static bool is_background(const struct show_character_map *map, uint8_t ink)
{
    return ink == map->background || ink == INK_PANEL;
}

static struct show_glyph ascii(const struct show_character_map *map, const uint8_t *at,
                               ptrdiff_t stride)
{
    (void)stride;
    return (struct show_glyph){(uint8_t)map->letters[*at],
                               is_background(map, *at) ? INK_LABEL : *at,
                               *at == INK_PANEL ? INK_PANEL : map->background};
}

static struct show_glyph tall_ascii(const struct show_character_map *map, const uint8_t *at,
                                    ptrdiff_t stride)
{
    return ascii(map, at[stride] > *at ? at + stride : at, stride);
}

static struct show_glyph blocks(const struct show_character_map *map, const uint8_t *at,
                                ptrdiff_t stride)
{
    uint8_t upper = *at, lower = at[stride];
    if (is_background(map, upper))
        return (struct show_glyph){upper == lower ? ' ' : LOWER_HALF, lower, upper};
    if (upper != lower)
        return (struct show_glyph){UPPER_HALF, upper, lower};
    if (map->lettered_blocks && map->letters[upper] != '*')
        return (struct show_glyph){(uint8_t)map->letters[upper], map->background, upper};
    return (struct show_glyph){FULL_BLOCK, upper, upper};
}

static struct show_glyph mono_blocks(const struct show_character_map *map, const uint8_t *at,
                                     ptrdiff_t stride)
{
    static const uint16_t halves[2][2] = {{FULL_BLOCK, UPPER_HALF}, {LOWER_HALF, ' '}};
    return (struct show_glyph){halves[is_background(map, *at)][is_background(map, at[stride])],
                               INK_NONE, INK_NONE};
}

static struct show_glyph braille(const struct show_character_map *map, const uint8_t *at,
                                 ptrdiff_t stride)
{
    static const uint8_t dots[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    struct show_glyph glyph = {BRAILLE_BLANK, INK_DEAD, ascii(map, at, stride).paper};
    for (int y = 0; y < 4; y++, at += stride)
        for (int x = 0; x < 2; x++)
            if (!is_background(map, at[x])) {
                glyph.character |= dots[y][x];
                glyph.ink = MAX(glyph.ink, at[x]);
            }
    if (glyph.character == BRAILLE_BLANK)
        glyph.character = ' ';
    return glyph;
}

static const struct {
    struct show_size size;
    converter *convert;
} modes[GLYPH_MODE_COUNT] = {
    [GLYPH_MODE_ASCII] = {{1, 1}, ascii},     [GLYPH_MODE_TALL_ASCII] = {{1, 2}, tall_ascii},
    [GLYPH_MODE_BLOCKS] = {{1, 2}, blocks},   [GLYPH_MODE_MONO_BLOCKS] = {{1, 2}, mono_blocks},
    [GLYPH_MODE_BRAILLE] = {{2, 4}, braille},
};

struct show_size show_glyph_size(enum show_glyph_mode mode)
{
    return modes[mode].size;
}

void show_grid_convert(struct show_glyph_grid *grid, struct show_point corner,
                       enum show_glyph_mode mode, const struct show_character_map *map)
{
    const struct show_picture *pixels = &grid->pixels;
    struct show_size size = modes[mode].size;
    for (int y = 0; y < pixels->height; y += size.height) {
        struct show_glyph *glyph = show_grid_row(grid, corner.y++) + corner.x;
        const uint8_t *row = show_picture_row(pixels, y);
        for (int x = 0; x < pixels->width; x += size.width)
            *glyph++ = modes[mode].convert(map, row + x, pixels->width);
    }
}
