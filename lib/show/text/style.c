#include "show/text/style.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { CUBE_START = 16, GREYS_START = 232, GAP = 2 };

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define NORMAL "\033[22m"

/* The fixed ones of xterm's 256 colours: a cube of six levels a side, then 24 greys. */
static struct colour xterm_colour(int number)
{
    static const uint8_t levels[] = {0, 95, 135, 175, 215, 255};
    int cube = number - CUBE_START;
    uint8_t grey = (uint8_t)(8 + 10 * (number - GREYS_START));
    if (number >= GREYS_START)
        return (struct colour){grey, grey, grey};
    return (struct colour){levels[cube / 36], levels[cube / 6 % 6], levels[cube % 6]};
}

/* Hue counts for more than lightness, or else every muted colour would turn grey. */
static int difference(struct colour a, struct colour b)
{
    int red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
    return abs(red + green + blue) / 2 + abs(red - green) + abs(green - blue) + abs(blue - red);
}

static int nearest_xterm_colour(struct colour colour)
{
    int best = CUBE_START;
    for (int number = CUBE_START; number < 256; number++)
        if (difference(colour, xterm_colour(number)) < difference(colour, xterm_colour(best)))
            best = number;
    return best;
}

void show_style_start(struct style *style, struct output *output,
                      const struct show_settings *settings, const struct palette *palette)
{
    *style = (struct style){
        .output = output,
        .colour = settings->colours != COLOURS_NONE,
        .unicode =
            settings->glyphs == GLYPHS_AUTO ? settings->utf8 : settings->glyphs != GLYPHS_ASCII,
        .ink = INK_NONE,
        .paper = INK_NONE,
    };
    for (int ink = 0; ink < INK_RAMP; ink++) {
        struct colour colour = palette->colours[ink];
        char *code = style->codes[ink];
        if (ink == INK_NONE)
            snprintf(code, sizeof *style->codes, "9");
        else if (settings->colours == COLOURS_TRUE)
            snprintf(code, sizeof *style->codes, "8;2;%d;%d;%d", colour.red, colour.green,
                     colour.blue);
        else
            snprintf(code, sizeof *style->codes, "8;5;%d", nearest_xterm_colour(colour));
    }
}

static void set_colour(struct style *style, const char *start, uint8_t *current, uint8_t wanted)
{
    if (!style->colour || *current == wanted)
        return;
    *current = wanted;
    output_text(style->output, start);
    output_text(style->output, style->codes[wanted]);
    bt_output_char(style->output, 'm');
}

void show_style_write_glyph(struct style *style, struct glyph glyph)
{
    set_colour(style, "\033[4", &style->paper, glyph.paper);
    if (glyph.character != ' ')
        set_colour(style, "\033[3", &style->ink, glyph.ink);
    bt_output_advance(style->output,
                      bt_utf8_encode(glyph.character, bt_output_reserve(style->output, UTF8_MAX)));
}

void show_style_reset(struct style *style)
{
    if (style->ink != INK_NONE || style->paper != INK_NONE)
        output_text(style->output, "\033[m");
    style->ink = style->paper = INK_NONE;
}

static void write_with(struct style *style, const char *weight, const char *text, int length)
{
    bt_output_printf(style->output, "%s%.*s%s", style->colour ? weight : "", length, text,
                     style->colour ? NORMAL : "");
}

void show_style_write_faint(struct style *style, const char *ascii, int columns)
{
    write_with(style, FAINT, ascii, columns);
}

/* Whole or not at all. Returns the columns that are left. */
static int write_counter(struct style *style, const struct counter *counter, int columns)
{
    int width = (int)(strlen(counter->label) + 1 + strlen(counter->value));
    if (width > columns)
        return columns;
    show_style_write_faint(style, counter->label, columns);
    bt_output_char(style->output, ' ');
    if (counter->ink)
        set_colour(style, "\033[3", &style->ink, counter->ink);
    output_text(style->output, counter->value);
    show_style_reset(style);
    bt_output_printf(style->output, "%*s", MIN(GAP, columns - width), "");
    return MAX(columns - width - GAP, 0);
}

/* Past the alphabets, any character may be two columns wide. */
static int bytes_that_fit(const char *text, int columns)
{
    enum { FIRST_WIDE = 0x1100 };
    const char *end = text;
    for (const char *next = text; *next; end = next)
        if ((columns -= bt_text_next(&next) < FIRST_WIDE ? 1 : 2) < 0)
            break;
    return (int)(end - text);
}

void show_style_write_caption(struct style *style, const struct scene *scene, struct zoom zoom,
                              int columns)
{
    struct caption caption = show_scene_caption(scene, zoom);
    char title[TITLE_ROOM];
    for (int i = 0; i < caption.counter_count; i++)
        columns = write_counter(style, &caption.counters[i], columns);
    bt_text_make_plain(title, sizeof title, caption.title, !style->unicode);
    if (*title)
        write_with(style, BOLD, title, bytes_that_fit(title, columns));
}
