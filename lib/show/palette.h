/* The colours of pictures. Everything is painted in indexed colour: an ink is an index into a
 * palette of 256, and a theme chooses the palette's colours. */
#ifndef BOARDTOOLS_SHOW_PALETTE_H
#define BOARDTOOLS_SHOW_PALETTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The flat colours of a game's picture. Its shapes are anti-aliased, so each pair of these has a
 * ramp of inks between them. */
enum show_game_colour {
    GAME_BACKGROUND,
    GAME_TILE,
    GAME_GRID_LINE,
    GAME_RACK, /* what holds the discs of a gravity game */
    GAME_X,
    GAME_O,
    GAME_X_DISC,
    GAME_O_DISC,
    GAME_WIN,
    GAME_COLOUR_COUNT
};

enum {
    SHADE_COUNT = 8,
    RAMP_STEPS = 6,
    RAMP_INKS = GAME_COLOUR_COUNT * (GAME_COLOUR_COUNT - 1) / 2 * (RAMP_STEPS - 1),
    PALETTE_SIZE = 256,
};

/* Life's come first, which keeps its GIF codes short. Where two of a level's inks compete for one
 * character, the later wins. */
enum show_ink {
    INK_DEAD,
    INK_LIVE,
    INK_GRID,
    INK_PANEL,  /* behind a caption, and beyond the grid or map */
    INK_GUTTER, /* around pictures */
    INK_TEXT,
    INK_LABEL,
    INK_NONE,  /* never painted: transparent in a GIF, the terminal's own colour in text */
    INK_SHADE, /* the first of SHADE_COUNT for a zoomed-out pixel, from sparse to full */

    /* A Life rule's own colours take the place of those from here on. */
    INK_FIRST_STATE = INK_SHADE + SHADE_COUNT,

    INK_AIR = INK_FIRST_STATE,
    INK_TRAIL,
    INK_EARTH,
    INK_EARTH_GRAIN,
    INK_EARTH_SHADOW,
    INK_TURF,
    INK_SAND,
    INK_SAND_GRAIN,
    INK_STEEL,
    INK_STEEL_LIGHT,
    INK_STEEL_SHADOW,
    INK_UNREACHED,
    INK_OPENED,
    INK_REACHED,
    INK_WATER,
    INK_WATER_LIGHT,
    INK_FIRE,
    INK_FIRE_LIGHT,
    INK_TRAP_BUSY,
    INK_TRAP,
    INK_ENTRANCE,
    INK_EXIT_GLOW,
    INK_EXIT,

    INK_SKIN,
    INK_EYE,
    INK_TOOL,
    INK_WALKER,
    INK_CLIMBER,
    INK_FLOATER,
    INK_BOMBER,
    INK_BLOCKER,
    INK_BUILDER,
    INK_BASHER,
    INK_MINER,
    INK_DIGGER,

    INK_GAME, /* the first of GAME_COLOUR_COUNT */
    INK_RAMP = INK_GAME + GAME_COLOUR_COUNT,
    INK_COUNT = INK_RAMP + RAMP_INKS,
};

/* The ink `step` of RAMP_STEPS of the way from one colour to another. */
uint8_t show_ramp_ink(enum show_game_colour from, enum show_game_colour to, int step);

char show_ink_letter(uint8_t ink); /* what stands for it in ASCII */

struct show_colour {
    uint8_t red, green, blue;
};

struct show_palette {
    struct show_colour colours[PALETTE_SIZE];
    int state_ink_count; /* from INK_FIRST_STATE on */
};

const char *show_theme_name(size_t theme); /* NULL past the last. The first is the default. */
void show_palette_init(struct show_palette *palette, size_t theme);

struct show_states {                /* The look of a Life rule that has colours of its own. */
    int count;                      /* 0 for a rule that takes the theme's */
    uint32_t colours[PALETTE_SIZE]; /* 0xRRGGBB */
    const char *const *names;       /* of all the states, or NULL */
    bool only_odd_live;             /* The even states are marks, as in History. */
    uint8_t inks[PALETTE_SIZE], grid_ink;
};

/* Gives the states their inks. Once the palette is full, a colour gets the nearest there is. */
void show_palette_add_states(struct show_palette *palette, struct show_states *states);

#endif
