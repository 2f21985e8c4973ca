/* Everything is painted in inks, which are small numbers; a theme gives them their colours. */
#ifndef BOARDTOOLS_SHOW_THEME_H
#define BOARDTOOLS_SHOW_THEME_H

#include <stddef.h>
#include <stdint.h>

/* The layers of a game's picture, from the bottom up. Their edges are smooth, so each has a ramp of
 * inks toward each one above it. */
enum layer { LAYER_GROUND, LAYER_TILE, LAYER_RULING, LAYER_X, LAYER_O, LAYER_WIN, LAYER_COUNT };

enum {
    SHADE_COUNT = 8,
    RAMP_STEPS = 8,
    RAMP_INKS = LAYER_COUNT * (LAYER_COUNT - 1) / 2 * (RAMP_STEPS - 1),
    PALETTE_SIZE = 256,
};

/* Life's come first, which keeps its GIF codes short. Where two of a level's inks compete for one
 * character, the later wins. */
enum ink {
    INK_DEAD,
    INK_LIVE,
    INK_GRID,
    INK_PANEL,  /* behind a caption, and beyond the ground */
    INK_GUTTER, /* around pictures */
    INK_TEXT,
    INK_LABEL,
    INK_NONE,  /* never painted: transparent in a GIF, the terminal's own colour in text */
    INK_SHADE, /* the first of SHADE_COUNT for a zoomed-out pixel, from sparse to full */

    INK_AIR = INK_SHADE + SHADE_COUNT,
    INK_EARTH,
    INK_EARTH_GRAIN,
    INK_EARTH_SHADOW,
    INK_TURF,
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

    INK_LAYER, /* the first of LAYER_COUNT */
    INK_RAMP = INK_LAYER + LAYER_COUNT,
    INK_COUNT = INK_RAMP + RAMP_INKS,
};

/* `step` goes from 0, all `under`, to RAMP_STEPS, all `over`, which is the higher layer. */
static inline uint8_t ramp_ink(enum layer under, enum layer over, int step)
{
    if (step <= 0 || step >= RAMP_STEPS)
        return INK_LAYER + (step <= 0 ? under : over);
    return INK_RAMP + (over * (over - 1) / 2 + under) * (RAMP_STEPS - 1) + step - 1;
}

char show_ink_letter(uint8_t ink); /* what stands for it in ASCII */

struct colour {
    uint8_t red, green, blue;
};

struct palette {
    struct colour colours[PALETTE_SIZE];
};

const char *show_theme_name(size_t theme); /* NULL past the last. The first is the default. */
void show_theme_palette(size_t theme, struct palette *palette);

#endif
