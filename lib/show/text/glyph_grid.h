/* A rectangle of coloured characters, and the drawing of each kind of scene on one. Plain text and
 * the terminal both show these. */
#ifndef BOARDTOOLS_SHOW_TEXT_GLYPH_GRID_H
#define BOARDTOOLS_SHOW_TEXT_GLYPH_GRID_H

#include "show/paint/legend.h"
#include "show/paint/paint.h"

struct show_glyph {
    uint16_t character;
    uint8_t ink, paper; /* the foreground and the background, as indices into the palette */
};

#define BLANK_GLYPH ((struct show_glyph){' ', INK_NONE, INK_NONE})

struct show_glyph_grid { /* A zeroed one is empty. */
    int columns, rows;
    struct show_glyph *glyphs;
    size_t capacity;
    struct show_picture samples, pixels; /* kept only for their memory */
};

bool show_grid_reset(struct show_glyph_grid *grid, int columns, int rows, struct show_glyph fill,
                     struct error *error);
void show_grid_clear(struct show_glyph_grid *grid); /* Frees its memory. */

static inline struct show_glyph *show_grid_row(const struct show_glyph_grid *grid, int row)
{
    return grid->glyphs + (size_t)row * (size_t)grid->columns;
}

/* These three leave out what falls outside the grid. */
void show_grid_put(struct show_glyph_grid *grid, int column, int row, struct show_glyph glyph);
/* Returns the column after the text. */
int show_grid_write(struct show_glyph_grid *grid, int column, int row, const char *ascii,
                    uint8_t ink, uint8_t paper);
void show_grid_paste(struct show_glyph_grid *grid, int column, int row,
                     const struct show_glyph_grid *piece);

enum show_glyph_mode { /* How characters stand for pixels. */
                       GLYPH_MODE_ASCII,
                       GLYPH_MODE_TALL_ASCII, /* keeps a level's proportions */
                       GLYPH_MODE_BLOCKS,     /* half blocks in two colours */
                       GLYPH_MODE_MONO_BLOCKS,
                       GLYPH_MODE_BRAILLE,
                       GLYPH_MODE_COUNT
};

/* The pixels that one character stands for. */
struct show_size show_glyph_size(enum show_glyph_mode mode);

struct show_character_map {
    uint8_t background;
    bool lettered_blocks; /* A block of one ink shows its letter, unless that is '*'. */
    char letters[PALETTE_SIZE];
};

/* Turns the grid's `pixels`, which must be whole characters, into glyphs from `corner` on. */
void show_grid_convert(struct show_glyph_grid *grid, struct show_point corner,
                       enum show_glyph_mode mode, const struct show_character_map *map);

/* Each of the rest gives the grid its size too. */

/* A Life board or a frame. */
bool show_grid_draw(struct show_glyph_grid *grid, const struct show_scene *scene,
                    const struct show_camera *camera, enum show_glyph_mode mode,
                    struct error *error);

enum show_text_style { STYLE_PLAIN, STYLE_ASCII, STYLE_UNICODE }; /* The last two: on a terminal. */

bool show_grid_game(struct show_glyph_grid *grid, const struct show_game *game,
                    enum show_text_style style, struct error *error);
bool show_grid_plot(struct show_glyph_grid *grid, const struct show_plot *plot,
                    struct show_size size, enum show_text_style style, struct error *error);
/* As many rows as the keys need, each as wide as `columns`. */
bool show_grid_legend(struct show_glyph_grid *grid, const struct show_legend *legend, int columns,
                      enum show_text_style style, struct error *error);

uint16_t show_disc_character(enum ttt_side side);

#endif
