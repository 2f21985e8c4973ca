#include "show/palette.h"

#include <assert.h>
#include <limits.h>

#include "base/macros.h"

enum { THEME_COUNT = 3 };

static_assert((int)INK_COUNT <= PALETTE_SIZE, "an ink is a byte");
static_assert(sizeof(struct show_colour) == 3, "files take the colours as they lie in memory");

static const char *const names[THEME_COUNT] = {"dark", "light", "autumn"};

/* clang-format off */
static const uint32_t chosen[INK_RAMP][THEME_COUNT] = { /* The other inks are mixed from these. */
    [INK_DEAD]                   = {0x0E131B, 0xFCFBF7, 0xB8231A},
    [INK_LIVE]                   = {0x6FE8C4, 0x1B4B7A, 0xFFE433},
    [INK_GRID]                   = {0x18202C, 0xE9E6DC, 0xA61E17},
    [INK_PANEL]                  = {0x1D2634, 0xE9E5D9, 0x54140F},
    [INK_GUTTER]                 = {0x070A0F, 0xD8D3C4, 0x300B08},
    [INK_TEXT]                   = {0xEEF1F6, 0x26231E, 0xFFF5EA},
    [INK_LABEL]                  = {0x8E9BB0, 0x6E685B, 0xDDA296},

    [INK_AIR]                    = {0x0E131B, 0xE6F1F7, 0x2E0B09},
    [INK_TRAIL]                  = {0xB4C4DC, 0x4A5468, 0xF2DCC0},
    [INK_EARTH]                  = {0x7F5827, 0xC49A68, 0xB9701F},
    [INK_TURF]                   = {0x7DB553, 0x5A9A3C, 0xFFD23A},
    [INK_SAND]                   = {0xE6CB80, 0xF0D264, 0xF5E2B0},
    [INK_STEEL]                  = {0x6F7885, 0x8B97A8, 0x82808C},
    [INK_UNREACHED]              = {0xF0506A, 0xD6284B, 0xFF5C8A},
    [INK_OPENED]                 = {0xFFD54A, 0xE08A00, 0xFFFFFF},
    [INK_REACHED]                = {0x3FE0F0, 0x0A78D0, 0x4FD8E8},
    [INK_WATER]                  = {0x1F62B8, 0x3E93DE, 0x25639E},
    [INK_FIRE]                   = {0xF0501E, 0xE8431A, 0xF5401A},
    [INK_FIRE_LIGHT]             = {0xFFC83C, 0xFFB820, 0xFFEE9A},
    [INK_TRAP]                   = {0xE04FD0, 0xA82AA0, 0xE565D8},
    [INK_ENTRANCE]               = {0xD9C9A3, 0x6B5638, 0xF2DCC0},
    [INK_EXIT]                   = {0x4CF08C, 0x0E9A4C, 0x62EC92},

    [INK_SKIN]                   = {0xFFDDBB, 0xE5A877, 0xFFE2C6},
    [INK_EYE]                    = {0x1A1410, 0x1A1410, 0x1A1410},
    [INK_TOOL]                   = {0xDDE4EE, 0x39414E, 0xEDE6E2},
    [INK_WALKER]                 = {0x5CB2FF, 0x1660C8, 0x6DBBFF},
    [INK_CLIMBER]                = {0xA4EE4E, 0x3F8A0A, 0xA4EE4E},
    [INK_FLOATER]                = {0xFF9CCB, 0xDB3F8E, 0xFF9CCB},
    [INK_BOMBER]                 = {0xFF4B4B, 0xD81E1E, 0xFF5A50},
    [INK_BLOCKER]                = {0xFF9A36, 0xE86A00, 0xFF9A36},
    [INK_BUILDER]                = {0xFFE24D, 0xB58A00, 0xFFF07A},
    [INK_BASHER]                 = {0xB592FF, 0x6E3CD8, 0xBE9FFF},
    [INK_MINER]                  = {0xF4F4F4, 0x4A4A55, 0xF4F4F4},
    [INK_DIGGER]                 = {0x3DE0D0, 0x008C86, 0x3DE0D0},

    [INK_GAME + GAME_BACKGROUND] = {0x0E131B, 0xFCFBF7, 0x8E1B14},
    [INK_GAME + GAME_TILE]       = {0x232E40, 0xF0EAD6, 0xB3301F},
    [INK_GAME + GAME_GRID_LINE]  = {0x3A475C, 0xC9C3B2, 0x54140F},
    [INK_GAME + GAME_RACK]       = {0x1F4AA8, 0x2659C4, 0x300B08},
    [INK_GAME + GAME_X]          = {0xFF7A70, 0xD8453A, 0xFFE433},
    [INK_GAME + GAME_O]          = {0x5CC4FF, 0x1F6FB8, 0xFFD9C0},
    [INK_GAME + GAME_X_DISC]     = {0xF04A40, 0xE0352B, 0xF5501E},
    [INK_GAME + GAME_O_DISC]     = {0xFFD23C, 0xFFC91F, 0xFFE433},
    [INK_GAME + GAME_WIN]        = {0xFFE27A, 0xE8A400, 0xFFFFFF},
};
/* clang-format on */

const char *show_theme_name(size_t theme)
{
    return theme < THEME_COUNT ? names[theme] : NULL;
}

/* `percent` of the way from one colour to another. */
static struct show_colour mix(struct show_colour from, struct show_colour to, int percent)
{
    return (struct show_colour){
        from.red + (to.red - from.red) * percent / 100,
        from.green + (to.green - from.green) * percent / 100,
        from.blue + (to.blue - from.blue) * percent / 100,
    };
}

static struct show_colour unpack(uint32_t rgb)
{
    return (struct show_colour){rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF};
}

static const struct show_colour black = {0, 0, 0}, white = {255, 255, 255};

static void mix_level(struct show_colour *colours)
{
    colours[INK_SAND_GRAIN] = mix(colours[INK_SAND], black, 25);
    colours[INK_EARTH_GRAIN] = mix(colours[INK_EARTH], black, 11);
    colours[INK_EARTH_SHADOW] = mix(colours[INK_EARTH], black, 30);
    colours[INK_STEEL_LIGHT] = mix(colours[INK_STEEL], white, 35);
    colours[INK_STEEL_SHADOW] = mix(colours[INK_STEEL], black, 35);
    colours[INK_WATER_LIGHT] = mix(colours[INK_WATER], white, 45);
    colours[INK_TRAP_BUSY] = mix(colours[INK_TRAP], colours[INK_AIR], 55);
    colours[INK_EXIT_GLOW] = mix(colours[INK_EXIT], colours[INK_AIR], 65);
}

uint8_t show_ramp_ink(enum show_game_colour from, enum show_game_colour to, int step)
{
    if (step <= 0 || step >= RAMP_STEPS || from == to)
        return INK_GAME + (step <= 0 ? from : to);
    if (from > to)
        return show_ramp_ink(to, from, RAMP_STEPS - step);
    return INK_RAMP + (to * (to - 1) / 2 + from) * (RAMP_STEPS - 1) + step - 1;
}

static void mix_ramps(struct show_colour *colours)
{
    for (enum show_game_colour over = 1; over < GAME_COLOUR_COUNT; over++)
        for (enum show_game_colour under = 0; under < over; under++)
            for (int step = 1; step < RAMP_STEPS; step++)
                colours[show_ramp_ink(under, over, step)] = mix(
                    colours[INK_GAME + under], colours[INK_GAME + over], 100 * step / RAMP_STEPS);
}

void show_palette_init(struct show_palette *palette, size_t theme)
{
    enum { FAINTEST = 44 }; /* so that one cell in a million still shows */
    struct show_colour *colours = palette->colours;
    *palette = (struct show_palette){0};
    for (size_t ink = 0; ink < COUNT_OF(chosen); ink++)
        colours[ink] = unpack(chosen[ink][theme]);
    for (int i = 0; i < SHADE_COUNT; i++)
        colours[INK_SHADE + i] = mix(colours[INK_DEAD], colours[INK_LIVE],
                                     FAINTEST + (100 - FAINTEST) * i / (SHADE_COUNT - 1));
    mix_level(colours);
    mix_ramps(colours);
}

static int distance(struct show_colour a, struct show_colour b)
{
    int red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
    return red * red + green * green + blue * blue;
}

/* The first `shared` of the states' inks may be used again. */
static uint8_t ink_for(struct show_palette *palette, int shared, struct show_colour colour)
{
    int unused = INK_FIRST_STATE + palette->state_ink_count, best = 0, least = INT_MAX;
    int end = unused < PALETTE_SIZE ? INK_FIRST_STATE + shared : PALETTE_SIZE;
    for (int ink = INK_FIRST_STATE; ink < end && least; ink++) {
        int here = distance(colour, palette->colours[ink]);
        if (here < least)
            best = ink, least = here;
    }
    if (!least || unused == PALETTE_SIZE)
        return (uint8_t)best;
    palette->colours[unused] = colour;
    palette->state_ink_count++;
    return (uint8_t)unused;
}

/* Two states of one rule get two inks even if they have one colour, so that text can tell them
 * apart. Every eighth state waits for a second pass, so that in a gradient too long for the
 * palette, each one that is left over has close neighbours. */
void show_palette_add_states(struct show_palette *palette, struct show_states *states)
{
    int shared = palette->state_ink_count;
    if (!states->count)
        return;
    states->grid_ink = ink_for(palette, shared, mix(unpack(states->colours[0]), white, 8));
    for (int pass = 0; pass < 2; pass++)
        for (int state = 0; state < states->count; state++)
            if ((state % 8 == 7) == pass)
                states->inks[state] = ink_for(palette, shared, unpack(states->colours[state]));
}

char show_ink_letter(uint8_t ink)
{
    static const char letters[PALETTE_SIZE] = {
        [INK_DEAD] = '.',      [INK_PANEL] = ' ',  [INK_AIR] = ' ',       [INK_STEEL] = '#',
        [INK_UNREACHED] = '!', [INK_OPENED] = '+', [INK_REACHED] = '=',   [INK_WATER] = '~',
        [INK_FIRE] = '^',      [INK_TRAP] = '%',   [INK_TRAP_BUSY] = ':', [INK_ENTRANCE] = 'V',
        [INK_EXIT] = 'E',      [INK_SAND] = ';',   [INK_TRAIL] = '.',
    };
    return (char)(letters[ink] ? letters[ink] : '*');
}
