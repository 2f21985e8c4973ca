#include "show/text/ansi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { CUBE_START = 16, GREYS_START = 232, GAP = 2 };

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define NORMAL "\033[22m"

/* The fixed ones of xterm's 256 colours: a cube of six levels a side, then 24 greys. */
static struct show_colour xterm_colour(int number)
{
    static const uint8_t levels[] = {0, 95, 135, 175, 215, 255};
    int cube = number - CUBE_START;
    uint8_t grey = (uint8_t)(8 + 10 * (number - GREYS_START));
    if (number >= GREYS_START)
        return (struct show_colour){grey, grey, grey};
    return (struct show_colour){levels[cube / 36], levels[cube / 6 % 6], levels[cube % 6]};
}

/* Hue counts for more than lightness, or else every muted colour would turn grey. */
static int difference(struct show_colour a, struct show_colour b)
{
    int red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
    return abs(red + green + blue) / 2 + abs(red - green) + abs(green - blue) + abs(blue - red);
}

static int nearest_xterm_colour(struct show_colour colour)
{
    int best = CUBE_START;
    for (int number = CUBE_START; number < 256; number++)
        if (difference(colour, xterm_colour(number)) < difference(colour, xterm_colour(best)))
            best = number;
    return best;
}

void show_ansi_init(struct show_ansi *ansi, struct output *output,
                    const struct show_settings *settings, const struct show_palette *palette)
{
    *ansi = (struct show_ansi){
        .output = output,
        .palette = palette,
        .colour = settings->colours != COLOURS_NONE,
        .true_colour = settings->colours == COLOURS_TRUE,
        .unicode =
            settings->glyphs == GLYPHS_AUTO ? settings->utf8 : settings->glyphs != GLYPHS_ASCII,
        .ink = INK_NONE,
        .paper = INK_NONE,
    };
}

static const char *colour_code(struct show_ansi *ansi, uint8_t ink)
{
    struct show_ansi_code *code = &ansi->codes[ink];
    struct show_colour colour = ansi->palette->colours[ink];
    if (ink == INK_NONE)
        return "9";
    if (*code->text && memcmp(&code->colour, &colour, sizeof colour) == 0)
        return code->text;
    code->colour = colour;
    if (ansi->true_colour)
        snprintf(code->text, sizeof code->text, "8;2;%d;%d;%d", colour.red, colour.green,
                 colour.blue);
    else
        snprintf(code->text, sizeof code->text, "8;5;%d", nearest_xterm_colour(colour));
    return code->text;
}

static void set_colour(struct show_ansi *ansi, const char *start, uint8_t *current, uint8_t wanted)
{
    if (!ansi->colour || *current == wanted)
        return;
    *current = wanted;
    output_text(ansi->output, start);
    output_text(ansi->output, colour_code(ansi, wanted));
    bt_output_char(ansi->output, 'm');
}

void show_ansi_glyph(struct show_ansi *ansi, struct show_glyph glyph)
{
    set_colour(ansi, "\033[4", &ansi->paper, glyph.paper);
    if (glyph.character != ' ')
        set_colour(ansi, "\033[3", &ansi->ink, glyph.ink);
    bt_output_advance(ansi->output,
                      bt_utf8_encode(glyph.character, bt_output_reserve(ansi->output, UTF8_MAX)));
}

void show_ansi_reset(struct show_ansi *ansi)
{
    if (ansi->ink != INK_NONE || ansi->paper != INK_NONE)
        output_text(ansi->output, "\033[m");
    ansi->ink = ansi->paper = INK_NONE;
}

int show_ansi_lines(struct show_ansi *ansi, const struct show_glyph_grid *grid,
                    struct show_size limit)
{
    int rows = MIN(grid->rows, limit.height);
    for (int row = 0; row < rows; row++) {
        const struct show_glyph *glyphs = show_grid_row(grid, row);
        int end = MIN(grid->columns, limit.width);
        while (end && glyphs[end - 1].character == ' ' && glyphs[end - 1].paper == INK_NONE)
            end--;
        for (int column = 0; column < end; column++)
            show_ansi_glyph(ansi, glyphs[column]);
        show_ansi_reset(ansi);
        bt_output_char(ansi->output, '\n');
    }
    return rows;
}

static void write_with(struct show_ansi *ansi, const char *weight, const char *text, int length)
{
    bt_output_printf(ansi->output, "%s%.*s%s", ansi->colour ? weight : "", length, text,
                     ansi->colour ? NORMAL : "");
}

void show_ansi_faint(struct show_ansi *ansi, const char *ascii, int columns)
{
    write_with(ansi, FAINT, ascii, columns);
}

/* Whole or not at all. Returns the columns that are left. */
static int write_counter(struct show_ansi *ansi, const struct show_counter *counter, int columns)
{
    int width = (int)(strlen(counter->label) + 1 + strlen(counter->value));
    if (width > columns)
        return columns;
    show_ansi_faint(ansi, counter->label, columns);
    bt_output_char(ansi->output, ' ');
    output_text(ansi->output, counter->value);
    bt_output_printf(ansi->output, "%*s", MIN(GAP, columns - width), "");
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

void show_ansi_caption(struct show_ansi *ansi, const struct show_caption *caption, int columns)
{
    char title[TITLE_ROOM];
    for (int i = 0; i < caption->counter_count; i++)
        columns = write_counter(ansi, &caption->counters[i], columns);
    bt_text_make_plain(title, sizeof title, caption->title, !ansi->unicode);
    if (*title)
        write_with(ansi, BOLD, title, bytes_that_fit(title, columns));
}
